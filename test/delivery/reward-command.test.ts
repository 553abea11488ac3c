import { describe, expect, test } from 'vitest'
import { formatLedgerView } from '../../src/cli/ledger-text.ts'
import { DataPackFixture } from '../datapack/fixture.ts'
import { createCommandReward } from '../support/rewards.ts'
import { countItems } from '../support/server-fixture.ts'

async function openFixture(options) {
  const fixture = (await DataPackFixture.open(options)).disposeAfterTest()
  fixture.runCommand('gamerule send_command_feedback false')
  fixture.runCommand('scoreboard objectives add points dummy')
  const alex = await fixture.joinPlayer('Alex')
  /** Delivers one command, and returns the state and the reason of its delivery. */
  async function deliverCommand(command, source) {
    await fixture.giveRewards('Alex', createCommandReward(command, source))
    const { state, reason } = fixture.ledger.sql.get('SELECT state, reason FROM deliveries ORDER BY id DESC')
    return reason === null ? state : `${state}: ${reason}`
  }
  return { fixture, alex, deliverCommand }
}

describe.each(['witness', 'datapack', 'rcon'])('with the %s observer and feedback off', (observer) => {
  test('a vanilla command is checked by its result', { timeout: 60_000 }, async () => {
    const { fixture, alex, deliverCommand } = await openFixture({ observer, profile: 'vanilla' })
    for (const [command, source, expected] of [
      ['give <player> diamond_sword 101', 'console', /^uncertain: .*Can't give more than 100 of/],
      ['give @s diamond_sword 101', 'player', /^uncertain: .*Can't give more than 100 of/],
      ['scoreboard players add <player> absent 1', 'console', /^uncertain: .*Unknown scoreboard objective 'absent'/],
      ['scoreboard players add @s absent 1', 'player', /^uncertain: .* failed: The server reports no reason/],
      ['function absent:reward', 'player', /^uncertain/],
      ['give @s caek', 'player', /^uncertain: .*Unknown item 'minecraft:caek'/],
      ['execute if entity @s[tag=vip] run give @s cake', 'player', /^delivered$/],
      ['scoreboard players set <player> points 0', 'console', /^delivered$/],
      ['tellraw @a {"text":"<player> won","color":"red"}', 'console', /^delivered$/],
      ['give @s cake', 'player', /^delivered$/],
    ])
      expect(await deliverCommand(command, source), command).toMatch(expected)
    expect(['cake', 'diamond_sword'].map((id) => countItems(alex, id))).toEqual([1, 0])
    expect(fixture.log.text).toMatch(/Delivery 1 to Alex is uncertain.*Can't give more/)
  })

  test("a plugin's command is delivered as unconfirmed, and listed by the ledger command", async () => {
    const { fixture, alex, deliverCommand } = await openFixture({ observer })
    expect(await deliverCommand('heal <player>')).toMatch(/^delivered: .*unconfirmed: a plugin's/)
    expect(await deliverCommand('give <player> bread 2')).toMatch(/^delivered: .*a plugin may have replaced/)
    expect(await deliverCommand('minecraft:give <player> bread 1')).toBe('delivered')
    expect(await deliverCommand('minecraft:give <player> bow 101')).toMatch(/^uncertain/)
    expect(countItems(alex, 'bread')).toBe(3)

    const listDeliveries = (state) => fixture.ledger.queries.listDeliveries(state, {}, 10)
    const states = ['parked', 'uncertain', 'rolledBack', 'unconfirmed']
    const lists = Object.fromEntries(states.map((state) => [state, listDeliveries(state)]))
    expect(formatLedgerView({ history: [], pending: listDeliveries('open'), ...lists })).toMatch(
      /unconfirmed \(2\):\n.*\/heal <player>\n.*was run but is unconfirmed/,
    )
  })
})

test('a command that fits the limit only without the result check is still sent', async () => {
  const { alex, deliverCommand } = await openFixture()
  const formatGive = (target, item, padding) =>
    `minecraft:give ${target} ${item}[custom_data={a:${'x'.repeat(padding)}}]`
  expect(await deliverCommand(formatGive('<player>', 'cake', 200))).toBe('delivered')
  expect(await deliverCommand(`${formatGive('<player>', 'bow', 200)} 101`)).toMatch(/^uncertain: .*Can't give more/)
  expect(await deliverCommand(formatGive('@s', 'cake', 135), 'player')).toMatch(/^delivered: .*command limit/)
  expect(countItems(alex, 'cake')).toBe(2)
})
