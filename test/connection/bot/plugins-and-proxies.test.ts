import { EventEmitter, once } from 'node:events'
import minecraftProtocol from 'minecraft-protocol'
import { expect, test } from 'vitest'
import { attachToBot } from '../../../src/connection/bot/attach-to-bot.ts'
import { createKickError } from '../../../src/connection/bot/errors.ts'
import { resolveConfiguredVersion, resolveAdvertisedVersion } from '../../../src/connection/bot/negotiate-version.ts'
import { ScoreSubscriptions } from '../../../src/connection/bot/score-subscriptions.ts'
import { skipUnusedPackets } from '../../../src/connection/bot/skip-unused-packets.ts'
import { WorldView } from '../../../src/witness/observer/world-view.ts'

// The sandbox does not simulate these behaviours of plugins and proxies, so the tests emit the packets directly.

async function simulateLogin(client) {
  client.socket = Object.assign(new EventEmitter(), { cork() {}, uncork() {} })
  client.write = (_name, { command }) => client.emit('system_chat', { content: command.replace('tellraw @s ', '') })
  const connection = new AbortController()
  const attaching = attachToBot({ _client: client, version: '1.21.4', game: {} }, { abortController: connection })
  client.emit('login', { entityId: 1, worldState: { name: 'minecraft:overworld' } })
  client.emit('entity_status', { entityId: 1, entityStatus: 28 })
  client.emit('declare_commands', { nodes: [], rootIndex: 0 })
  client.emit('update_health', { health: 20 })
  return attaching
}

test('disconnects when a proxy moves the bot to another server, which lacks the receipts', async () => {
  const client = new EventEmitter()
  const { channel } = await simulateLogin(client)
  client.emit('start_configuration')
  expect(channel.signal.reason).toMatchObject({ code: 'moved', isFinal: false })
})

test('distinguishes an NPC from the player with the same name', async () => {
  const client = new EventEmitter()
  const view = new WorldView(client)
  const connection = await simulateLogin(client)
  const alex = { uuid: '00000000-0000-4000-8000-000000000000', name: 'Alex' }
  const npcUuid = '00000000-0000-2000-8000-000000000000'
  client.emit('player_info', {
    data: [npcUuid, alex.uuid].map((uuid) => ({ uuid, player: { name: 'Alex' } })),
  })
  expect([connection.onlinePlayers.players, view.getPlayerByName('Alex')]).toEqual([[alex], alex])
  connection.close()
})

test('releases a sidebar slot when a team uses its color, and skips slots that are in use', () => {
  const client = new EventEmitter()
  const subscriptions = new ScoreSubscriptions(client)
  const sentCommands = []
  client.emit('teams', { team: 'staff', formatting: 0 })
  client.emit('scoreboard_display_objective', { position: 5, name: 'theirs' })
  subscriptions.watch(
    'ours',
    () => {},
    (command) => sentCommands.push(command),
  )
  for (const formatting of [1, 1, 2]) client.emit('teams', { team: 'rank', formatting })
  expect(sentCommands).toEqual([
    'scoreboard objectives setdisplay sidebar.team.dark_blue ours',
    'scoreboard objectives setdisplay sidebar.team.dark_blue',
  ])
})

test('keeps decoding packets after an item that the library cannot decode', async () => {
  const client = new minecraftProtocol.Client(false, '1.21.4', undefined, true)
  skipUnusedPackets(client)
  client.state = 'play'
  client.on('entity_equipment', () => expect.unreachable())
  const cameraPacket = once(client, 'camera')
  // Entity 1 holds, in its main hand, one of item 1 with 2^28 - 1 components.
  client.deserializer.write(Buffer.from('60' + '0100' + '0101' + 'ffffff7f00', 'hex'))
  client.deserializer.write(Buffer.from('57' + '07', 'hex'))
  expect((await cameraPacket)[0]).toEqual({ cameraId: 7 })
})

test('treats a maintenance notice and a stale proxy connection as retryable', () => {
  expect(() => resolveAdvertisedVersion({ name: 'Maintenance', protocol: 1 })).toThrow(
    expect.objectContaining({ code: 'unknown-version', isFinal: false }),
  )
  expect(createKickError('You are already connected to this proxy!', 'Bot').isFinal).toBe(false)
})

test('selects the protocol of a configured version, and rejects an unsupported version', () => {
  expect(resolveConfiguredVersion('1.21.2')).toEqual({ protocolVersion: '1.21.3', minecraftVersion: '1.21.2' })
  for (const release of ['1.20.4', '26.3', '1.22'])
    expect(() => resolveConfiguredVersion(release)).toThrow(expect.objectContaining({ code: 'unsupported-version' }))
})
