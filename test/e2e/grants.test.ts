import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { audit } from '../../src/audit/audit.ts'
import { MAX_PAGES } from '../../src/datapack/names.ts'
import { writeFiles } from '../config/fixtures.ts'
import { DataPackFixture } from '../datapack/fixture.ts'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture, createFixtureWithPlayer } from '../support/controller-fixture.ts'
import { countItems } from '../support/server-fixture.ts'
import { createFakeChatClient } from '../ui/fake-chat-client.ts'

const CLI_FILE = join(import.meta.dirname, '../../dist/cli/main.js')
const RULES = {
  modifiers: [{ name: 'VIP', rank: 'vip', multiplier: 2 }],
  sources: [{ kill: 'cow', chance: 0.5, pack: 'starter-pack' }],
  grants: {
    vote: [{ item: 'apple', amount: 4 }, { coins: 1 }],
    'vip-month': [{ rank: 'vip', days: 30 }],
    'vip-refund': [{ 'remove-rank': 'vip' }],
  },
}

function openFixture(options = {}) {
  return DataPackFixture.open({ overrides: { 'rules.yml': RULES }, ...options })
}

function sendGrant(fixture, player, reward, id = '') {
  fixture.runCommand(`function dropwright:grant {player:"${player}",reward:"${reward}",id:"${id}"}`)
}

/** Each `vote` credits one coin, and no rollback of the server changes a balance. */
function countPaidVotes({ ledger }, name) {
  return ledger.coins.getBalance(ledger.players.require(name).uuid)
}

test.concurrent.each([
  ['datapack', 'paper', '1.21.4'],
  ['rcon', 'vanilla', undefined],
])('with %s on %s, each id pays once, and each empty id pays', async (observer, profile, version) => {
  await using fixture = await openFixture({ observer, profile, ...(version && { version }) })
  const alex = await fixture.joinPlayer('Alex')
  const delivered = fixture.waitForEvent('delivered')
  sendGrant(fixture, 'aLEX', 'Vote', 'tbx-1')
  await delivered
  for (const id of ['tbx-1', '', '', 'tbx-2', 'tbx-2']) sendGrant(fixture, 'Alex', 'vote', id)
  sendGrant(fixture, alex.player.uuid.replaceAll('-', ''), 'vote', 'tbx-3')
  sendGrant(fixture, 'Sam', 'vote', 'tbx-1')
  await fixture.waitUntilIdle()
  expect(countItems(alex, 'apple')).toBe(5 * 4)
  expect(fixture.log.text).toContain('"vote" for Sam is ignored, because grant 1 had the same id, "tbx-1"')
  expect(fixture.log.text).not.toContain('incomplete event')
  expect(fixture.ledger.grants.listPending()).toEqual([])
  expect(() => fixture.runCommand('data get storage dropwright:inbox grants[0]')).toThrow(/no elements/i)
  expect(audit(fixture.ledger).passed).toBe(true)
})

test.concurrent('grants for a new player survive a stopped controller and a full event queue', async () => {
  await using fixture = await openFixture({ profile: 'vanilla' })
  const alex = await fixture.joinPlayer('Alex')
  await fixture.environment.stopController()
  for (let pageIndex = 0; pageIndex < MAX_PAGES; pageIndex++) {
    alex.kill('bat')
    fixture.runCommand('function dropwright:queue/seal')
  }
  for (let index = 0; index < 150; index++) sendGrant(fixture, 'newcomer', 'vote', `tbx-${index}`)
  expect(fixture.runCommand('function dropwright:uninstall').join()).toMatch(/returned 0/)
  await fixture.environment.startController()
  await fixture.waitUntilIdle()
  expect(fixture.ledger.grants.listPending()).toHaveLength(150)
  await fixture.joinPlayer('NewComer')
  expect(countPaidVotes(fixture, 'NewComer')).toBe(150)
})

test.concurrent('a crash that restores paid grants to the inbox does not pay them again', async () => {
  await using fixture = await openFixture()
  await fixture.joinPlayer('Alex')
  for (const id of ['tbx-1', '']) sendGrant(fixture, 'Alex', 'vote', id)
  const save = fixture.sandbox.save()
  await fixture.waitUntilIdle()
  expect(countPaidVotes(fixture, 'Alex')).toBe(2)
  await fixture.crashServer(() => save)
  sendGrant(fixture, 'Alex', 'vote')
  await fixture.waitUntilIdle()
  expect(fixture.log.text).toContain('had the same id, "tbx-1"')
  expect(countPaidVotes(fixture, 'Alex')).toBe(3)
})

test.concurrent('a grant whose read was interrupted pays once after the reconnection', async () => {
  await using fixture = await openFixture()
  await fixture.joinPlayer('Alex')
  fixture.disconnectAfterCommand(/grants\[]\.batch/)
  sendGrant(fixture, 'Alex', 'vote')
  await fixture.waitForEvent('disconnected')
  await fixture.waitUntilIdle()
  expect(countPaidVotes(fixture, 'Alex')).toBe(1)
})

test.concurrent('without the pack, an appended entry pays, and an invalid one is logged', async () => {
  await using fixture = await openFixture({ observer: 'witness' })
  const alex = await fixture.joinPlayer('Alex')
  const entries = [
    '{player:"Alex",reward:"vote"}',
    '{player:"@a",reward:"vote",id:"1"}',
    `{player:'Alex "the" Great',reward:"vote",id:"2"}`,
    '{reward:"vote",id:"3"}',
    '{player:"Alex",reward:"vote",id:4}',
  ]
  for (const entry of entries) fixture.runCommand(`data modify storage dropwright:inbox grants append value ${entry}`)
  await fixture.waitUntilIdle()
  expect(countItems(alex, 'apple')).toBe(4)
  expect(fixture.log.text.match(/A grant is discarded/g)).toHaveLength(4)
})

test.concurrent('a ledger rank joins the tag ranks in events and on the Odds page until it is removed', async () => {
  const modifiers = [...RULES.modifiers, { rank: 'staff', multiplier: 1 }]
  await using fixture = await openFixture({ version: '1.21.4', overrides: { 'rules.yml': { ...RULES, modifiers } } })
  const alex = await fixture.joinPlayer('Alex')
  const grantAndKill = async (reward) => {
    sendGrant(fixture, 'Alex', reward)
    await fixture.waitUntilIdle()
    alex.kill('cow')
    await fixture.waitUntilIdle()
  }
  fixture.runCommand('tag Alex add dropwright.rank.staff')
  await grantAndKill('vip-month')

  const engine = { runAsPlayer: (_player, command) => fixture.runCommand(`execute as Alex run ${command}`) }
  const client = createFakeChatClient({ join: () => alex.player, engine }, 'Alex', () => {})
  await client.sendCommand('trigger dropwright')
  await client.waitForMessage('[Odds]')
  await client.sendCommand(client.findButton('[Odds]'))
  await client.waitForMessage('VIP: × 2')

  await grantAndKill('vip-refund')
  expect(fixture.listRecordedEvents().map(({ ranks }) => ranks)).toEqual([['staff', 'vip'], ['staff']])
  expect(audit(fixture.ledger).passed).toBe(true)
})

test('the witness records ledger ranks with a kill and with a replaced break', async () => {
  const { fixture, controller, alex } = await createFixtureWithPlayer()
  controller.ledger.ranks.applyChange(alex.player.uuid, { rank: 'vip', days: 1 }, Date.now())
  const ranksByKind = {}
  controller.on('rolled', ({ event }) => (ranksByKind[event.kind] = event.ranks))
  alex.kill('zombie')
  await fixture.waitUntilIdle(controller)
  alex.mine('diamond_ore')
  await fixture.waitUntilIdle(controller)
  expect(ranksByKind).toMatchObject({ kill: ['vip'], break: ['vip'] })
})

test('an unknown reward and a gift for a new player are listed until they are paid or cancelled', async () => {
  const fixture = await createControllerFixture()
  fixture.installDataPacks(buildDefaultDataPack(fixture.sandbox.version))
  const controller = await fixture.connectController()
  const runCli = async (...args) => {
    const argv = [CLI_FILE, ...args, '--config', fixture.directory, '--ledger', fixture.ledgerFile]
    return (await promisify(execFile)(process.execPath, argv)).stdout
  }
  const players = [await fixture.joinPlayer('Alex', controller), await fixture.joinPlayer('Robin', controller)]
  sendGrant(fixture, 'Alex', 'supporter', 'tbx-1')
  await fixture.waitUntilIdle(controller)
  expect(fixture.log.getLines('warn')).toEqual([expect.stringContaining('rules.yml has no reward "supporter"')])
  expect(await runCli('give', 'sam', 'item', 'apple', '2')).toContain('has not joined yet')
  await runCli('give', 'Sam', 'item', 'apple', '16')
  await runCli('grants', '--cancel', '3')
  await runCli('give', '@a', 'item', 'apple')
  expect((await runCli('grants')).trim().split('\n')).toEqual([
    expect.stringMatching(/^Grant 1 .* Alex {2}"supporter" {2}rules.yml has no reward/),
    expect.stringMatching(/^Grant 2 .* sam {2}2 × apple {2}The player has not joined yet/),
  ])

  writeFiles(fixture.directory, { 'rules.yml': 'grants:\n  supporter: { rank: vip, days: 30 }\n' })
  expect(controller.reload()).toBe(true)
  await fixture.waitUntilIdle(controller)
  expect(await runCli('player', 'Alex')).toMatch(/Ranks +vip until \d{4}-/)
  expect(await runCli('ledger', '--player', 'Alex')).toMatch(
    /supporter, with the id "tbx-1"\s+Grant +the rank vip for 30 days/,
  )
  players.push(await fixture.joinPlayer('Sam', controller))
  expect(players.map((player) => countItems(player, 'apple'))).toEqual([1, 1, 2])
  expect(controller.ledger.grants.listPending()).toEqual([])
})
