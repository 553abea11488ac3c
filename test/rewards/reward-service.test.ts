import { describe, expect, test } from 'vitest'
import type { ConfigOverrides } from '../../src/config/load.ts'
import type { KillEvent } from '../../src/engine/events.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'
import { createCardRewards, loadConfig, createKill, listPendingRewards } from './helpers.ts'

const alex = { uuid: '00000000-0000-0000-0000-000000000001', name: 'Alex' }
const sam = { uuid: '00000000-0000-0000-0000-000000000002', name: 'Sam' }
const LOW_FARM_LIMIT = { 'rules.yml': { 'farm-limit': { kills: 5, radius: 8, seconds: 60 } } }
const COMPLETION_REWARD = {
  'trading-cards/data/rarities.yml': { rarities: { legendary: { rewards: ['say %player% did it'] } } },
}

function createFixture(overrides?: ConfigOverrides) {
  const ledger = Ledger.open(':memory:', { secret: 'reward-service' })
  const rewardService = new RewardService(ledger, loadConfig(overrides).rules)
  const rollIsLimited = (fields: Partial<KillEvent> = {}): boolean =>
    (rewardService.rollEvent(createKill(alex, { at: 0, ...fields })).event as KillEvent).paused === 'farm-limit'
  const runAndRollBack = (callback: () => void): void =>
    expect(() =>
      ledger.transaction(() => {
        callback()
        throw new Error('disk full')
      }),
    ).toThrow('disk full')
  return { ledger, rewardService, rollIsLimited, runAndRollBack }
}

describe('crediting', () => {
  test('splits rewards into deliveries of one stack or one command', () => {
    const { ledger, rewardService } = createFixture()
    rewardService.grantRewards(alex, 'gift', [
      { kind: 'item', item: 'ender_pearl', count: 33 },
      { kind: 'item', item: 'bow', count: 2 },
      { kind: 'command', source: 'console', commands: ['say one', 'say two'] },
      ...createCardRewards(rewardService, 'common', 65).slice(0, 1),
    ])
    const deliverySizes = listPendingRewards(ledger, alex).map((reward) =>
      reward.kind === 'command' ? reward.commands : reward.count,
    )
    expect(deliverySizes).toEqual([16, 16, 1, 1, 1, ['say one'], ['say two'], 64, 1])
  })

  test('credits a held roll once if it is paid, and never after it is voided', () => {
    const { ledger, rewardService } = createFixture()
    const holdUpgrade = () =>
      rewardService.holdRoll({ kind: 'upgrade', upgrade: 'common-to-uncommon', player: alex, at: 0 }).id
    const [paidId, unpaidId] = [holdUpgrade(), holdUpgrade()]
    expect(listPendingRewards(ledger, alex)).toEqual([])
    rewardService.finalizeRoll(unpaidId, false)
    for (const id of [paidId, paidId, unpaidId]) rewardService.finalizeRoll(id, true)
    expect(listPendingRewards(ledger, alex)).toMatchObject([{ rarity: 'uncommon', count: 1 }])
  })

  test('a rolled-back transaction stores nothing and emits no event', () => {
    const { ledger, rewardService, runAndRollBack } = createFixture({
      'rules.yml': { pity: { rare: { hard: 10 } } },
    })
    const emitted: unknown[] = []
    rewardService.on('rolled', (roll) => emitted.push(roll)).on('discovered', (player) => emitted.push(player))
    runAndRollBack(() => ['zombie', 'wither'].forEach((mob) => rewardService.rollEvent(createKill(alex, { mob }))))
    const { uuid } = alex
    expect(
      [emitted, listPendingRewards(ledger, alex), ledger.album.listEntries(uuid), ledger.unopened.list(uuid)].flat(),
    ).toEqual([])
    expect(ledger.profiles.get(uuid).droughts).toEqual({})
  })

  test('disabling card drops affects only that player, and not their lucky drops', () => {
    const { ledger, rewardService } = createFixture()
    ledger.profiles.setPreference(alex.uuid, 'cardsOn', false)
    const rollRewardKinds = (player: typeof alex) =>
      rewardService.rollEvent(createKill(player, { mob: 'wither' })).outcome.rewards.map(({ kind }) => kind)
    expect([rollRewardKinds(alex), rollRewardKinds(sam)]).toEqual([['lucky'], ['card', 'lucky']])
  })

  test('hard pity counts each player’s kills across restarts', () => {
    const { ledger, rewardService } = createFixture({ 'rules.yml': { pity: { legendary: { hard: 4 } } } })
    const hasLegendary = Array.from({ length: 8 }, () => {
      rewardService.rollEvent(createKill(sam))
      const { rewards } = new RewardService(ledger, rewardService.engine.rules).rollEvent(createKill(alex)).outcome
      return rewards.some((reward) => reward.kind === 'card' && reward.rarity === 'legendary')
    })
    expect(hasLegendary).toEqual([false, false, false, true, false, false, false, true])
  })
})

describe('album', () => {
  const listPendingCommands = (ledger: Ledger) =>
    listPendingRewards(ledger, alex).filter(({ kind }) => kind === 'command')

  test('grants the completion reward of a rarity once', () => {
    const { ledger, rewardService } = createFixture(COMPLETION_REWARD)
    const cards = createCardRewards(rewardService, 'legendary')
    const shinyCards = cards.map((card) => ({ ...card, shiny: true }))
    rewardService.grantRewards(alex, 'gift', [...cards.slice(1), ...shinyCards.slice(1)])
    expect(listPendingCommands(ledger)).toEqual([])
    rewardService.grantRewards(alex, 'gift', cards)
    expect(listPendingCommands(ledger)).toMatchObject([{ commands: ['say <player> did it'] }])
    rewardService.grantRewards(alex, 'gift', shinyCards)
    rewardService.completions.grantPendingRewards(alex)
    expect(listPendingCommands(ledger)).toHaveLength(1)
  })

  test('grants a completion reward that was configured after the player completed the rarity', () => {
    const { ledger, rewardService } = createFixture()
    rewardService.grantRewards(alex, 'gift', createCardRewards(rewardService, 'legendary'))
    rewardService.setRules(loadConfig(COMPLETION_REWARD).rules)
    rewardService.completions.grantPendingRewards(alex)
    rewardService.completions.grantPendingRewards(alex)
    expect(listPendingCommands(ledger)).toHaveLength(1)
  })

  test('an import credits each copy once, even after it was withdrawn', () => {
    const { ledger, rewardService } = createFixture()
    const card = createCardRewards(rewardService, 'rare', 3)[0]!
    const importCopies = (total: number) => ledger.album.import(alex.uuid, card, false, total)
    expect(importCopies(3)).toBe(3)
    ledger.album.remove(alex.uuid, card)
    expect([importCopies(3), importCopies(1), importCopies(3), importCopies(5)]).toEqual([0, 0, 0, 2])
    expect(ledger.album.listEntries(alex.uuid)).toMatchObject([{ found: 5, stored: 2 }])
  })
})

describe('farm limit', () => {
  test('pauses drops for as long as kills continue, and only within the radius', () => {
    const { rollIsLimited } = createFixture(LOW_FARM_LIMIT)
    const paused = Array.from({ length: 200 }, (_, second) => rollIsLimited({ at: second * 1000 }))
    expect([paused.indexOf(true), paused.lastIndexOf(false)]).toEqual([5, 4])
    const { place: position } = createKill(alex)
    const offsets = [{ x: 9 }, { y: 55 }, { dimension: 'minecraft:the_nether' }]
    for (const offset of offsets) expect(rollIsLimited({ at: 200_000, place: { ...position, ...offset } })).toBe(false)
    expect(rollIsLimited({ at: 200_000, player: sam })).toBe(false)
    expect(rollIsLimited({ at: 200_000 })).toBe(true)
    expect(rollIsLimited({ at: 261_000 })).toBe(false)
  })

  test('a kill over the limit yields no rewards', () => {
    const { rewardService } = createFixture({
      ...LOW_FARM_LIMIT,
      'trading-cards/settings/chances.yml': { 'hostile-chance': 100_000 },
    })
    const hasRewards = Array.from(
      { length: 7 },
      () => rewardService.rollEvent(createKill(alex)).outcome.rewards.length > 0,
    )
    expect(hasRewards).toEqual([true, true, true, true, true, false, false])
  })

  test('bosses are neither limited nor counted, also after a reload', () => {
    const overrides = { 'rules.yml': { ...LOW_FARM_LIMIT['rules.yml'], 'mob-groups': { boss: ['warden'] } } }
    const { rewardService, rollIsLimited } = createFixture(overrides)
    const rollKills = (mob: string) => Array.from({ length: 6 }, () => rollIsLimited({ mob }))
    expect(rollKills('wither')).not.toContain(true)
    rewardService.setRules(loadConfig(overrides).rules)
    expect(rollKills('chicken').indexOf(true)).toBe(5)
    expect(['wither', 'ender_dragon', 'warden'].flatMap(rollKills)).not.toContain(true)
  })

  test('four players who each kill every 20 seconds in one area never reach the default limit', () => {
    const { rollIsLimited } = createFixture()
    const players = [1, 2, 3, 4].map((index) => ({ uuid: `uuid-${index}`, name: `Player${index}` }))
    const results = Array.from({ length: 720 }, (_, index) =>
      rollIsLimited({ player: players[index % 4], at: index * 5000 }),
    )
    expect(results).not.toContain(true)
  })

  test.each([false, true])('ignores kills from before the clock was set back (reload: %s)', (shouldReload) => {
    const { rewardService, rollIsLimited } = createFixture(LOW_FARM_LIMIT)
    const rollKills = (length: number, at: number) => Array.from({ length }, () => rollIsLimited({ at }))
    rollKills(5, 3_600_000)
    // An observer may report a kill slightly out of order.
    expect(rollKills(1, 3_599_000)).toEqual([true])
    if (shouldReload) rewardService.setRules(loadConfig(LOW_FARM_LIMIT).rules)
    expect(rollKills(6, 0).indexOf(true)).toBe(5)
    expect(rollKills(1, 3_600_000)).toEqual([false])
  })

  test('ignores rolled-back kills, and keeps its count across a reload', () => {
    const { rewardService, rollIsLimited, runAndRollBack } = createFixture(LOW_FARM_LIMIT)
    const rollKills = (length: number) => Array.from({ length }, () => rollIsLimited())
    rollKills(3)
    runAndRollBack(() => rollKills(20))
    expect(rollKills(1)).toEqual([false])
    rewardService.setRules(loadConfig(LOW_FARM_LIMIT).rules)
    expect(rollKills(2)).toEqual([false, true])
  })

  test('restores the kills within the time window after a restart', () => {
    const { ledger, rewardService, rollIsLimited } = createFixture(LOW_FARM_LIMIT)
    for (const at of [0, 1, 2, 3, 4]) rollIsLimited({ at })
    const rollAfterRestart = (fields: Partial<KillEvent>) =>
      (new RewardService(ledger, rewardService.engine.rules).rollEvent(createKill(alex, fields)).event as KillEvent)
        .paused
    const otherPosition = { ...createKill(alex).place, z: 9 }
    expect([{ at: 5 }, { at: 6, place: otherPosition }, { at: 60_001 }].map(rollAfterRestart)).toEqual([
      'farm-limit',
      undefined,
      undefined,
    ])
  })
})

describe('spend', () => {
  const event = { player: alex, at: 0 }
  const drop = { start: 'common', tier: 'common', taps: 0 }

  test.each([
    [
      { kind: 'pack', pack: 'starter-pack' },
      { kind: 'pack', pack: 'starter-pack', ...event },
    ],
    [
      { kind: 'lucky', drop },
      { kind: 'tap', drop, ...event },
    ],
  ] as const)('throws and rolls nothing if the player does not own the $kind cost', (cost, purchase) => {
    const { ledger, rewardService } = createFixture()
    expect(() => rewardService.spend(cost, purchase)).toThrow(`Alex has no unopened ${cost.kind}`)
    expect(ledger.events.getNextId()).toBe(1)
  })
})
