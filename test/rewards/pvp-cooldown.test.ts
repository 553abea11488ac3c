import { expect, test } from 'vitest'
import type { KillEvent } from '../../src/engine/events.ts'
import { Random } from '../../src/engine/random.ts'
import type { Rules } from '../../src/engine/rules.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'
import { createKill, loadConfig } from './helpers.ts'

const DAY_MS = 86_400_000
const ALEX = { uuid: 'uuid-alex', name: 'Alex' }
const PLAYER_CARD = { 'display-name': 'Player', series: 'player' }
const config = loadConfig({
  'trading-cards/cards/players.yml': { cards: { rare: { sam: PLAYER_CARD, samuel: PLAYER_CARD, kim: PLAYER_CARD } } },
  'trading-cards/lists/world-blacklist.yml': { worlds: ['world_nether'] },
})
const rules: Rules = {
  ...config.rules,
  sources: [{ on: 'kill', targets: ['player'], chance: 1, reward: { kind: 'lucky', tier: 'common', count: 1 } }],
}

/** `rollKill` uses a new RewardService, as after a restart, and returns the pause reason or the kinds of rewards. */
function createFixture() {
  const ledger = Ledger.open(':memory:')
  function rollKill(fields: Partial<KillEvent> = {}): string {
    const rewardService = new RewardService(ledger, rules)
    const { id } = rewardService.rollEvent(
      createKill(ALEX, { mob: 'player', mobName: 'Sam', victim: 'uuid-sam', at: 0, ...fields }),
    )
    const { event, outcome } = ledger.events.get(id)
    expect(rewardService.engine.roll(event, new Random(ledger.getSeed(id)))).toEqual(outcome)
    return [(event as KillEvent).paused ?? [], outcome.rewards.map(({ kind }) => kind)].flat().join()
  }
  return { ledger, rollKill }
}

test('a victim gives the same killer one roll a day', () => {
  const { rollKill } = createFixture()
  expect([0, 1, DAY_MS - 1, DAY_MS, DAY_MS + 1].map((at) => rollKill({ at }))).toEqual([
    'card,lucky',
    'pvp-cooldown',
    'pvp-cooldown',
    'card,lucky',
    'pvp-cooldown',
  ])
})

test('the cooldown is keyed by the UUIDs of the killer and the victim', () => {
  const { rollKill } = createFixture()
  rollKill()
  expect(rollKill({ mobName: 'Samuel' })).toBe('pvp-cooldown')
  expect(rollKill({ player: { ...ALEX, name: 'Alexa' } })).toBe('pvp-cooldown')
  expect(rollKill({ mobName: 'Kim', victim: 'uuid-kim' })).toBe('card,lucky')
  expect(rollKill({ player: { uuid: 'uuid-lee', name: 'Lee' } })).toBe('card,lucky')
})

test('an unidentified victim gives nothing', () => {
  expect(createFixture().rollKill({ mobName: undefined, victim: undefined })).toBe('unknown-victim')
})

test('a kill starts the cooldown only if it can win a reward', () => {
  const { ledger, rollKill } = createFixture()
  expect(rollKill({ place: { dimension: 'minecraft:the_nether', x: 0, y: 0, z: 0 } })).toBe('')
  ledger.profiles.setPreference(ALEX.uuid, 'cardsOn', false)
  expect([rollKill(), rollKill()]).toEqual(['toggle,lucky', 'pvp-cooldown'])
})

test('a cooldown from before the clock was set back does not apply', () => {
  const { rollKill } = createFixture()
  expect([365 * DAY_MS, 0, 1].map((at) => rollKill({ at }))).toEqual(['card,lucky', 'card,lucky', 'pvp-cooldown'])
})
