import protocol from 'minecraft-protocol'
import { describe, expect, test } from 'vitest'
import { TESTED_VERSIONS } from '../../src/minecraft/versions.ts'
import type { Packet } from '../../src/sandbox/world/player.ts'
import { CommandFixture } from './command-fixture.ts'

describe('players as senders', () => {
  test('a non-operator can use an enabled trigger once, and no privileged command', () => {
    const fixture = new CommandFixture()
    fixture.run('scoreboard objectives add t trigger', 'scoreboard players enable Steve t')
    for (const command of ['trigger t set 5', 'trigger t set 6', 'give @s paper'])
      fixture.engine.runAsPlayer(fixture.steve, command)
    expect(fixture.getScore('Steve', 't')).toBe(5)
    expect(fixture.takeMessages().slice(1, 3)).toMatchObject([
      { color: 'red', extra: [{ translate: 'commands.trigger.failed.unprimed' }] },
      { color: 'red', extra: [{ translate: 'command.unknown.command' }] },
    ])
  })

  test('give is broadcast to operators unless feedback is off, which does not affect failures or tellraw', () => {
    const fixture = new CommandFixture()
    const alex = fixture.join('Alex')
    fixture.run('op Steve', 'op Alex')
    fixture.takePackets(alex)
    fixture.engine.runAsPlayer(fixture.steve, 'give @s paper')
    expect(fixture.takeChatLines(alex)).toEqual(['[Steve: Gave 1 [Paper] to Steve]'])
    fixture.run('gamerule send_command_feedback false')
    fixture.takePackets()
    for (const command of ['give @s paper', 'give Nobody paper', 'tellraw @s "hi"'])
      fixture.engine.runAsPlayer(fixture.steve, command)
    expect([fixture.takeChatLines(), fixture.takeChatLines(alex)]).toEqual([['No player was found', 'hi'], []])
  })
})

test('on Paper a plugin overrides /give, even after execute, but not in functions or with the prefix', () => {
  const fixture = new CommandFixture('1.21.11', { profile: 'paper' })
  fixture.run('execute as Steve store result score #d n run give @s paper')
  expect([fixture.getScore('#d'), fixture.steve.inventory.held]).toEqual([1, undefined])
  fixture.install({ 'a/function/give.mcfunction': 'give @a paper' })
  fixture.run('minecraft:execute as Steve run minecraft:give @s paper', 'function a:give')
  expect(fixture.steve.inventory.held?.count).toBe(2)
  expect(() => new CommandFixture().run('minecraft:give Steve paper')).toThrow(/Unknown/)
})

test.each(TESTED_VERSIONS)('command packets conform to the protocol of %s', (version) => {
  const fixture = new CommandFixture(version, { profile: 'paper' })
  const packets: Packet[] = [{ name: 'declare_commands', params: fixture.engine.createCommandTree(fixture.steve) }]
  fixture.world.on('scoreboardPacket', (packet) => packets.push(packet))
  fixture.run(
    'op Steve',
    'scoreboard players set #a n -1',
    'scoreboard objectives setdisplay sidebar n',
    'scoreboard players reset #a',
    'scoreboard objectives remove n',
    'title Steve actionbar ["a",{"text":"b","bold":true},"c"]',
    'title Steve title "a"',
    'title Steve subtitle "a"',
    'title Steve times 1 2s 3',
    'title Steve reset',
    'playsound entity.player.levelup player Steve ~ ~ ~ 1 1.5',
    'particle happy_villager ~ ~1 ~ 0.5 0.5 0.5 0 20 force Steve',
  )
  const options = { state: protocol.states.PLAY, version, customPackets: {} }
  const serializer = protocol.createSerializer({ ...options, isServer: true })
  const parser = protocol.createDeserializer({ ...options, isServer: false })
  const read = [...packets, ...fixture.takePackets()].map((packet) => {
    const bytes = serializer.createPacketBuffer(packet)
    const { data, metadata } = parser.parsePacketBuffer(bytes)
    expect([data.name, metadata.size]).toEqual([packet.name, bytes.length])
    return data.params
  })
  expect(read).toContainEqual(expect.objectContaining({ soundCategory: 'player', pitch: 1.5 }))
  expect(read).toContainEqual(expect.objectContaining({ amount: 20, particle: { type: 'happy_villager' } }))
})
