import { once } from 'node:events'
import { Vec3 } from 'vec3'
import { describe, it } from 'vitest'
import { TESTED_VERSIONS } from '../../src/minecraft/versions.ts'
import type { SandboxOptions } from '../../src/sandbox/types.ts'
import {
  connectClient,
  joinBot,
  joinClient,
  recordPackets,
  startTestSandbox,
  waitForKick,
  waitUntil,
} from './server-fixture.ts'

describe.concurrent('gameplay over the network', () => {
  it.for(TESTED_VERSIONS)(
    "sends the packets of a kill and a break in vanilla's order on %s",
    async (version, context) => {
      const { expect } = context
      const sandbox = await startTestSandbox(context, { version })
      for (const [slot, criterion] of Object.entries({
        red: 'totalKillCount',
        blue: 'minecraft.mined:minecraft.stone',
      })) {
        sandbox.console(`scoreboard objectives add ${slot} ${criterion}`)
        sandbox.console(`scoreboard objectives setdisplay sidebar.team.${slot} ${slot}`)
      }
      const [watcher, alice] = await Promise.all([joinClient(sandbox, 'Watcher'), joinBot(sandbox, 'Alice')])
      watcher.write('chat_command', { command: 'gamemode spectator' })
      watcher.write('chat_command', { command: 'give Alice diamond_pickaxe[custom_data={mine:1}]' })
      sandbox.console('summon sheep 2 64 0 {Health:0.1f}')
      sandbox.console('setblock -1 64 0 stone')
      const sheep = () => alice.nearestEntity(({ name }) => name === 'sheep')
      const stone = () => alice.blockAt(new Vec3(-1, 64, 0))
      await waitUntil(sandbox, () => sheep() && stone()?.name === 'stone' && alice.heldItem && alice.entity.onGround)
      await waitUntil(sandbox, () => !alice.players['Watcher']?.entity)
      expect(alice.heldItem).toMatchObject({ name: 'diamond_pickaxe', components: [{ type: 'custom_data' }] })

      const kill = recordPackets(watcher, ['damage_event', 'sound_effect', 'scoreboard_score', 'entity_status'])
      alice.attack(sheep()!)
      await waitUntil(sandbox, () => kill.includes('entity_status'))
      expect(kill).toEqual(['damage_event', 'sound_effect', 'scoreboard_score', 'entity_status'])

      const order = ['block_break_animation', 'world_event', 'scoreboard_score', 'spawn_entity', 'block_change']
      const dig = recordPackets(watcher, order)
      await alice.dig(stone()!, true)
      await waitUntil(sandbox, () => dig.includes('block_change'))
      expect([...new Set(dig)]).toEqual(order)
    },
  )

  it('lets a bot shoot, place, toss, chat and change dimension', async (context) => {
    const { expect } = context
    const sandbox = await startTestSandbox(context)
    const [alice, watcher] = await Promise.all([joinBot(sandbox, 'Alice'), joinClient(sandbox, 'Watcher')])
    sandbox.console('tp Watcher -8 64 0')
    for (const item of ['bow', 'arrow']) sandbox.console(`give Alice ${item}`)
    sandbox.console('item replace entity Alice container.20 with dirt 3')
    sandbox.console('summon zombie 4.5 64 0.5 {Health:1f}')
    await waitUntil(sandbox, () => alice.inventory.items().length === 3)

    await alice.lookAt(new Vec3(4.5, 65.8, 0.5), true)
    alice.activateItem()
    await waitUntil(sandbox, () => sandbox.world.findPlayer('Alice')?.usingSince)
    await sandbox.ticks(10)
    alice.deactivateItem()
    const [hit] = await once(watcher, 'damage_event')
    expect(hit.sourceCauseId).toBe(alice.entity.id + 1)
    expect(hit.sourceDirectId).toBeGreaterThan(hit.entityId + 1)

    await alice.equip(alice.inventory.slots[20]!, 'hand')
    await alice.placeBlock(alice.blockAt(new Vec3(2, 63, 0))!, new Vec3(0, 1, 0))
    await waitUntil(sandbox, () => alice.heldItem?.count === 2)
    await alice.tossStack(alice.heldItem!)
    alice.chat('hello')
    expect((await once(watcher, 'player_chat'))[0].plainMessage).toBe('hello')
    expect(sandbox.console('execute if entity @e[nbt={Item:{id:"minecraft:dirt",count:2}}]')).toHaveLength(1)

    sandbox.console('execute in minecraft:the_nether run tp Alice 10000 64 0')
    await waitUntil(sandbox, () => alice.blockAt(new Vec3(10_000, 63, 0)))
    expect([alice.game.dimension, alice.blockAt(new Vec3(10_000, 63, 0))?.name]).toEqual(['the_nether', 'netherrack'])
  })

  it('synchronizes filled blocks, walking mobs and its own death to a bot', async (context) => {
    const { expect } = context
    const sandbox = await startTestSandbox(context, { quirks: { sidebarPlugin: true } })
    const alice = await joinBot(sandbox, 'Alice')
    const scores = recordPackets(alice._client, ['scoreboard_objective', 'scoreboard_score'])
    sandbox.console('scoreboard objectives add deaths deathCount')
    sandbox.console('scoreboard objectives setdisplay sidebar deaths')
    sandbox.console('fill -3 64 -3 -2 65 -2 gold_block')
    sandbox.addWanderingMobs(1)
    await once(alice, 'entityMoved')
    expect(alice.blockAt(new Vec3(-2, 65, -3))?.name).toBe('gold_block')

    sandbox.simulatePlayer('Bob')
    const messages: string[] = []
    alice.on('messagestr', (message) => messages.push(message))
    sandbox.console('damage Alice 100 minecraft:player_attack by Bob')
    await once(alice, 'spawn')
    expect(messages).toContain('Alice was slain by Bob')
    expect([alice.health, scores]).toEqual([20, []])
  })

  it('resends a block whose delayed break a plugin cancels', async (context) => {
    const sandbox = await startTestSandbox(context)
    const client = await joinClient(sandbox, 'Alice')
    const location = { x: 1, y: 63, z: 0 }
    sandbox.addPlugin({ blockBreak: (event) => (event.cancelled = true) })
    sandbox.console('give Alice wooden_shovel')
    sandbox.console('tp Alice 0 64 0')
    for (const status of [0, 2]) client.write('block_dig', { status, location, face: 1, sequence: status })
    const [change] = await once(client, 'block_change')
    context.expect(change).toEqual({ location, type: sandbox.world.blocks.get('grass_block').stateId })
  })

  it("updates a spectator's visible entities as its target moves, without sending its position", async (context) => {
    const sandbox = await startTestSandbox(context)
    const watcher = await joinClient(sandbox, 'Watcher')
    const bob = sandbox.simulatePlayer('Bob')
    sandbox.console('gamemode spectator Watcher')
    sandbox.console('spectate Bob Watcher')
    await once(watcher, 'camera')
    const seen = recordPackets(watcher, ['position', 'world_event'])
    sandbox.console('tp Bob 5000 64 0')
    bob.mine('dirt')
    await sandbox.ticks(1)
    bob.mine('dirt')
    await once(watcher, 'block_change')
    context.expect(seen).toEqual(['world_event'])
  })
})

describe.concurrent('kicks', () => {
  it.for([
    ['illegal_characters', 'vanilla', 'Watcher', 'say §', 1],
    ['disconnect.spam', 'vanilla', 'Alice', 'list', 30],
    ['DecoderException', 'paper', 'Watcher', `say ${'a'.repeat(253)}`, 1],
    ['exceeded_packet_rate', 'paper', 'Watcher', 'x', 3501],
  ] as const)('with %s on %s', async ([reason, profile, name, command, times], context) => {
    const client = await joinClient(await startTestSandbox(context, { profile }), name)
    for (let sent = 0; sent < times; sent++) client.write('chat_command', { command })
    context.expect(await waitForKick(client)).toContain(reason)
  })

  it.for<SandboxOptions>([{}, { profile: 'paper', commandLength: 2000 }])(
    'does not kick an operator who sends many long commands with %j',
    async (options, context) => {
      const sandbox = await startTestSandbox(context, options)
      const client = await joinClient(sandbox, 'Watcher')
      const replies = recordPackets(client, ['system_chat', 'kick_disconnect'])
      for (let sent = 0; sent < 30; sent++) client.write('chat_command', { command: `tellraw @s "${'a'.repeat(999)}"` })
      await waitUntil(sandbox, () => replies.length >= 30 || client.ended)
      context.expect(replies).not.toContain('kick_disconnect')
    },
  )

  it.for<[string, SandboxOptions]>([
    ['not_whitelisted', { whitelist: ['Bob'] }],
    ['server_full', { maxPlayers: 0 }],
    ['idling', { idleTimeoutSeconds: 0.1 }],
    ['incompatible', { quirks: { oldVersion: '1.20.4' } }],
  ])('with %s', async ([reason, options], context) => {
    const client = connectClient(await startTestSandbox(context, options), 'Alice')
    context.expect(await waitForKick(client)).toContain(`multiplayer.disconnect.${reason}`)
  })

  it('a client that does not answer a keep-alive before the next one', async (context) => {
    const sandbox = await startTestSandbox(context)
    const client = connectClient(sandbox, 'Alice', false)
    await once(client, 'update_health')
    const skipToNext = (event: Promise<unknown>) => {
      sandbox.world.findPlayer('Alice')!.ticksLived = 297
      return event
    }
    const [packet] = (await skipToNext(once(client, 'keep_alive'))) as [object]
    client.write('keep_alive', packet)
    client.write('client_command', { actionId: 'request_stats' })
    await once(client, 'statistics')
    await skipToNext(once(client, 'keep_alive'))
    context.expect(await skipToNext(waitForKick(client))).toContain('disconnect.timeout')
  })

  it.for([
    ['duplicate_login', false],
    ['Connection throttled', true],
  ] as const)('a second login with %s', async ([reason, connectionThrottle], context) => {
    const sandbox = await startTestSandbox(context, { connectionThrottle })
    const first = connectClient(sandbox, 'Alice')
    await once(first, 'connect')
    const [firstKick, secondKick] = [first, connectClient(sandbox, 'Alice')].map(waitForKick)
    context.expect(await Promise.race([firstKick, secondKick])).toContain(reason)
  })
})
