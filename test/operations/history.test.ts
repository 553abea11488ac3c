import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Ledger } from '../../src/ledger/ledger.ts'
import { giveRewards } from '../../src/operations/give.ts'
import { explainHistory, getLedgerView } from '../../src/operations/history.ts'
import { searchPlayers } from '../../src/operations/players.ts'
import { groupUncertainDeliveries, resolveDeliveries } from '../../src/operations/uncertain-deliveries.ts'
import { createKill, loadConfig } from '../rewards/helpers.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'
import { ALEX, createContext } from './fixture.ts'

const directory = createTempDirectory()
const APPLE = { kind: 'item', item: 'apple', count: 1 }
const SPAWN_RULES = {
  regions: { spawn: { from: [-9, -9], to: [9, 9] } },
  modifiers: [{ region: 'spawn', multiplier: 0 }],
}

test.each([
  ['modifier', { 'rules.yml': SPAWN_RULES }, {}],
  ['world-list', { 'trading-cards/lists/world-blacklist.yml': { worlds: ['world'] } }, {}],
  ['wolf', { 'rules.yml': { 'wolf-kills': false } }, { byWolf: true }],
  ['spawner', { 'trading-cards/settings/general.yml': { 'spawner-block': true } }, { fromSpawner: true }],
  ['unknown-victim', {}, { mob: 'player' }],
  ['self-kill', {}, { mob: 'player', mobName: 'Alex', victim: ALEX.uuid }],
  ['no-loot', {}, { mob: 'player', mobName: 'Sam', victim: 'sam' }],
])('a kill that cannot win has the reason %s', (code, overrides, fields) => {
  const { rewardService, explainEvent } = createContext(overrides)
  const { id } = rewardService.rollEvent(createKill(ALEX, { mob: 'wither', ...fields }))
  expect(explainEvent(id)).toMatchObject({ rewards: [], chances: [], reasons: [{ code }] })
})

test('the toggle and the player list remove the card chance only', () => {
  const { ledger, rewardService, explainEvent } = createContext({
    'trading-cards/lists/player-blacklist.yml': { players: ['Alex'] },
  })
  for (const code of ['player-list', 'toggle']) {
    const { id } = rewardService.rollEvent(createKill(ALEX, { mob: 'wither' }))
    expect(explainEvent(id)).toMatchObject({ chances: [{ target: { tier: 'epic' }, chance: 1 }], reasons: [{ code }] })
    ledger.profiles.setPreference(ALEX.uuid, 'cardsOn', false)
  }
})

test('the kill that exceeds the farm limit names it', () => {
  const { rewardService, explainEvent } = createContext({ 'rules.yml': { 'farm-limit': { kills: 1 } } })
  const [first, second] = [1, 2].map(() => explainEvent(rewardService.rollEvent(createKill(ALEX)).id))
  expect([first.chances.length, second.chances.length, second.reasons[0].code]).toEqual([2, 0, 'farm-limit'])
})

test('an event is explained under its own config', () => {
  const { ledger, rewardService } = createContext({ 'rules.yml': { modifiers: [{ name: 'Half', multiplier: 0.5 }] } })
  rewardService.rollEvent(createKill(ALEX))
  rewardService.setRules(loadConfig().rules)
  rewardService.rollEvent(createKill(ALEX))
  const [halved, plain] = explainHistory(ledger, { player: ALEX.uuid }, { limit: 10 })
  expect([halved.modifiers, plain.modifiers]).toMatchObject([[{ name: 'Half', multiplier: 0.5 }], []])
  expect(halved.chances[0].chance).toBeCloseTo(plain.chances[0].chance / 2, 12)
  expect([halved.chances[1].chance, plain.chances[1].chance]).toEqual([0.005, 0.01])
})

test('a void trade is explained, and is no win', () => {
  const { ledger, rewardService } = createContext()
  const { id } = rewardService.holdRoll({ kind: 'pack', pack: 'starter-pack', paid: 'inventory', player: ALEX, at: 0 })
  rewardService.finalizeRoll(id, false)
  expect(getLedgerView(ledger, { player: ALEX.uuid }, { limit: 10 })).toMatchObject({
    history: [],
    events: [{ rewards: [], reasons: [{ code: 'void' }] }],
  })
})

test('uncertain deliveries are grouped by cause, and a group is resolved as a recorded action', () => {
  const context = createContext()
  const { ledger, explainEvent } = context
  const crashId = ledger.serverRuns.recordCrash(1).id
  for (const cause of [{ crashId, reason: 'a' }, { crashId, reason: 'b' }, { reason: 'a' }, {}])
    ledger.deliveries.setState(giveRewards(context, 'alex', [APPLE], 'library').event, 'uncertain', cause)
  const groups = groupUncertainDeliveries(ledger, 1)
  expect(groups.map(({ filter, total }) => [filter, total])).toEqual([
    [{ crash: 1 }, 2],
    [{ reason: 'a' }, 1],
    [{ reason: '' }, 1],
  ])
  expect(resolveDeliveries(ledger, { action: 'replay', filter: groups[1].filter }, 'web-console').total).toBe(1)
  expect(explainEvent(3)).toMatchObject({
    deliveries: { lines: [{ state: 'pending', reason: 'No controller is running.' }] },
    actions: [
      { action: 'give', origin: 'library' },
      { action: 'replay', origin: 'web-console' },
    ],
  })
  expect(ledger.deliveries.countUncertain()).toBe(3)
})

test('a search ranks prefixes first, and has no wildcards', () => {
  const { ledger } = createContext()
  for (const name of ['xAle', 'Al_e']) ledger.players.upsert({ uuid: name.toLowerCase(), name }, 0)
  const searchNames = (text) => searchPlayers(ledger, text, 10).map(({ name }) => name)
  expect(['ale', '_', ALEX.uuid].map(searchNames)).toEqual([['Alex', 'xAle'], ['Al_e'], ['Alex']])
})

test('every event of a released ledger is explained without converting it', () => {
  const file = join(directory, 'ledger.db')
  copyFileSync(new URL('../fixtures/format-1/ledger.sqlite', import.meta.url), file)
  using ledger = Ledger.open(file, { access: 'read' })
  const kills = explainHistory(ledger, {}, { limit: 10_000 }).filter(({ kind }) => kind === 'kill')
  expect(kills.length).toBeGreaterThan(0)
  for (const { rewards, chances, reasons } of kills) expect(rewards.length > 0 ? chances : reasons).not.toEqual([])
})

test('creative events win nothing, also with the toggle off, and do not count toward the farm limit', () => {
  const { ledger, rewardService, explainEvent } = createContext({ 'rules.yml': { 'farm-limit': { kills: 1 } } })
  ledger.profiles.setPreference(ALEX.uuid, 'cardsOn', false)
  const { id } = rewardService.rollEvent(createKill(ALEX, { paused: 'creative' }))
  expect(explainEvent(id)).toMatchObject({ chances: [], reasons: [{ code: 'creative' }] })
  expect(rewardService.rollEvent(createKill(ALEX)).event.paused).toBe('toggle')
})
