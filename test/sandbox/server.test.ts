import { spawnSync } from 'node:child_process'
import { on, once } from 'node:events'
import { connect as connectSocket } from 'node:net'
import minecraftProtocol from 'minecraft-protocol'
import { describe, it, vi } from 'vitest'
import { EntityTracker } from '../../src/sandbox/network/entity-tracker.ts'
import type { Session } from '../../src/sandbox/network/session.ts'
import { Living } from '../../src/sandbox/world/living.ts'
import { Player } from '../../src/sandbox/world/player.ts'
import { getOfflineUuid } from '../../src/sandbox/world/uuid.ts'
import { World } from '../../src/sandbox/world/world.ts'
import { joinClient, startTestSandbox } from './server-fixture.ts'

const encodeRconRequest = (type: number, body: string) =>
  Buffer.concat([Buffer.from(Int32Array.of(body.length + 10, 7, type).buffer), Buffer.from(`${body}\0\0`)])

describe.concurrent('the server', () => {
  it('reports its brand and players in the server list', async (context) => {
    const sandbox = await startTestSandbox(context, { quirks: { folia: true } })
    const { port, version } = sandbox
    const { uuid: id } = sandbox.simulatePlayer('Alice').player
    const status = await minecraftProtocol.ping({ host: '127.0.0.1', port, version })
    context.expect(status).toMatchObject({
      version: { name: 'Folia 26.1', protocol: 775 },
      players: { online: 1, sample: [{ name: 'Alice', id }] },
    })
  })

  it("writes an emoji in NBT as Java's DataOutput does", async (context) => {
    const sandbox = await startTestSandbox(context)
    const client = await joinClient(sandbox, 'Alice')
    sandbox.console('tellraw Alice "é😀"')
    const [packet] = (await once(client, 'raw.system_chat')) as [Buffer]
    context.expect(packet.toString('hex')).toContain('0008c3a9eda0bdedb880')
  })

  it('loses unsaved state in a crash, and saves a player at logout', async (context) => {
    const first = await startTestSandbox(context)
    const alice = first.simulatePlayer('Alice', { x: 9, y: 64, z: 9, dimension: 'the_end' })
    first.console('scoreboard objectives add receipts dummy')
    first.console('scoreboard players set #last receipts 1')
    first.console('forceload add 0 0')
    first.console('setblock 3 64 3 gold_block')
    first.console('summon cow 5 64 5 {Tags:["kept"]}')
    first.save()
    first.console('scoreboard players set #last receipts 2')
    first.console('give Alice paper')
    alice.leave()

    const second = await startTestSandbox(context, { save: await first.crash() })
    const { player } = second.simulatePlayer('Alice')
    context.expect([player.level.id, player.inventory.held?.id]).toEqual(['minecraft:the_end', 'paper'])
    const check = 'execute if score #last receipts matches 1 if block 3 64 3 gold_block if entity @e[tag=kept]'
    context.expect(second.console(check)).toHaveLength(1)
  })

  it('runs no RCON command after the final save of a stop', async (context) => {
    const sandbox = await startTestSandbox(context, { rcon: { password: 'secret' } })
    const socket = connectSocket(sandbox.rconPort!, '127.0.0.1').on('error', () => {})
    const commands: string[] = []
    sandbox.on('command', (command) => commands.push(command))
    socket.write(encodeRconRequest(3, 'secret'))
    await once(socket, 'data')
    socket.write(encodeRconRequest(2, 'list'))
    await sandbox.stop()
    context.expect(commands).toEqual([])
  })

  it('splits RCON replies at 4,096 characters, and disconnects on two requests in one read', async (context) => {
    const { expect } = context
    const sandbox = await startTestSandbox(context, { rcon: { password: 'secret' } })
    const socket = connectSocket(sandbox.rconPort!, '127.0.0.1')
    const sendRequest = async (type: number, body: string) => {
      socket.write(encodeRconRequest(type, body))
      const [reply] = (await once(socket, 'data')) as [Buffer]
      return [reply.readInt32LE(4), reply.toString('utf8', 12, reply.length - 2)]
    }
    expect(await sendRequest(3, 'wrong')).toEqual([-1, ''])
    expect(await sendRequest(2, 'list')).toEqual([-1, ''])
    expect(await sendRequest(3, 'secret')).toEqual([7, ''])
    expect(await sendRequest(2, 'scoreboard objectives list')).toEqual([7, 'There are no objectives'])

    sandbox.console(`data merge storage a:b {v:"${'a'.repeat(4096)}"}`)
    socket.write(encodeRconRequest(2, 'data get storage a:b v'))
    let bytes = Buffer.alloc(0)
    for await (const [chunk] of on(socket, 'data')) {
      bytes = Buffer.concat([bytes, chunk])
      if (bytes.toString().endsWith('"\0\0')) break
    }
    const [whole = ''] = sandbox.console('data get storage a:b v')
    expect(bytes).toEqual(
      Buffer.concat([encodeRconRequest(0, whole.slice(0, 4096)), encodeRconRequest(0, whole.slice(4096))]),
    )

    socket.write(Buffer.concat([encodeRconRequest(2, 'list'), encodeRconRequest(2, 'list')]))
    await once(socket, 'close')
  })
})

it.for([
  ['vanilla', 32, 'zombie', 128],
  ['vanilla', 32, 'cow', 160],
  ['vanilla', 32, 'cod', 64],
  ['vanilla', 4, 'cow', 64],
  ['paper', 32, 'cow', 96],
] as const)(
  'on %s, a view of %i chunks shows a %s as far as %i blocks, at any height',
  ([profile, distance, type, range], { expect }) => {
    const { overworld, spawnPoint } = new World({ version: '26.1', profile })
    const player = new Player(overworld, spawnPoint, 'Alice', getOfflineUuid('Alice'))
    const session = { player, chunkView: { distance, hasChunk: () => true }, write() {}, writeEncoded() {} }
    const tracker = new EntityTracker(new Set([session as unknown as Session]))
    const mob = new Living(overworld, type, spawnPoint)
    tracker.add(mob)
    const viewers = [range, range + 0.1].map((x) => {
      mob.moveTo(spawnPoint.offset(x, 200, 0))
      tracker.tick()
      return [...tracker.getViewers(mob)].length
    })
    expect(viewers).toEqual([1, 0])
  },
)

it('autosaves after exactly 6,000 ticks', async (context) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] })
  context.onTestFinished(() => void vi.useRealTimers())
  const options = { pauseWhenEmptySeconds: Infinity }
  const [early, late] = await Promise.all([startTestSandbox(context, options), startTestSandbox(context, options)])
  vi.advanceTimersByTime(5999 * 50)
  context.expect((await early.crash()).world).toBeUndefined()
  vi.advanceTimersByTime(2 * 50)
  context.expect((await late.crash()).world).toMatchObject({ gameTime: 6000 })
})

it('runs console input according to the profile, until /stop', ({ expect }) => {
  const { status, stdout } = spawnSync(
    process.execPath,
    ['dist/cli/main.js', 'sandbox', '--port', '0', '--profile', 'paper', '--minecraft', '1.21.4'],
    { input: 'giev\n\n/say a   b\n/stop\n', encoding: 'utf8', timeout: 30_000 },
  )
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Unknown.*\[Server] a b\n$/s)])
})
