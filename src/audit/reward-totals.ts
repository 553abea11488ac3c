import { formatNumber } from '../common/format.ts'
import { Distribution } from '../engine/distribution.ts'
import type { Engine } from '../engine/engine.ts'
import { getTotalDistribution } from '../engine/loot.ts'
import { createOddsModel } from '../engine/odds/odds-model.ts'
import { getPrizeLootDistribution } from '../engine/odds/opened-loot.ts'
import type { Subject } from '../engine/odds/subject.ts'
import { type CardReward, createItemCounter, type Reward } from '../engine/rewards.ts'
import { DEFAULT_FALSE_ALARM_RATE } from './statistics/goodness-of-fit.ts'
import { computeSumTails, getTwoSidedPValue } from './statistics/tail-probabilities.ts'

export interface RewardTotalsResult {
  passed: boolean
  /** One message for each total that fails the test. */
  findings: string[]
}

interface RewardTotal {
  name: string
  measure: (reward: Reward) => number
  /** Set when pity can add cards to this total, so that only a shortfall fails the test. */
  mayExceed?: boolean
}

function createCardCounter(matches: (card: CardReward) => boolean): RewardTotal['measure'] {
  return (reward) => (reward.kind === 'card' && matches(reward) ? reward.count : 0)
}

/**
 * Tests whether the `received` rewards are consistent with `trials` rolls of `subject`. It checks the total of each
 * item that the subject can give and, except for a break, of the cards of each rarity. Other items, such as a mob's own
 * drops, are ignored.
 */
export function testRewardTotals(
  engine: Engine,
  subject: Subject,
  trials: number,
  received: readonly Reward[],
  options: { falseAlarmRate?: number; at?: number } = {},
): RewardTotalsResult {
  const { falseAlarmRate = DEFAULT_FALSE_ALARM_RATE, at = Date.now() } = options
  const { loot, tables, pities } = createOddsModel(engine, subject, at)
  const lootDistribution =
    subject.kind === 'lucky' ? getPrizeLootDistribution(engine, subject.tier, at) : Distribution.certain(loot)
  const entries = lootDistribution.values.flat().flatMap((pool) => pool.entries.values)
  const items =
    subject.kind === 'break'
      ? tables.map(({ name }) => name)
      : entries.flatMap((entry) => (entry?.kind === 'item' ? entry.item : []))

  const totals: RewardTotal[] = [...new Set(items)].map((item) => ({
    name: item,
    measure: createItemCounter(item),
  }))
  if (subject.kind !== 'break' && engine.rules.cards) {
    totals.push(
      { name: 'cards', measure: createCardCounter(() => true), mayExceed: pities.length > 0 },
      { name: 'shiny cards', measure: createCardCounter((card) => card.shiny), mayExceed: pities.length > 0 },
      ...engine.rules.cards.rarities.map(({ id }) => ({
        name: `${id} cards`,
        measure: createCardCounter((card) => card.rarity === id),
        mayExceed: pities.some(({ rarity }) => rarity === id),
      })),
    )
  }

  const findings = totals.flatMap(({ name, measure, mayExceed }) => {
    const perTrial = lootDistribution.flatMap((trialLoot) => getTotalDistribution(trialLoot, measure))
    const total = received.reduce((sum, reward) => sum + measure(reward), 0)
    const tails = computeSumTails(perTrial, trials, total)
    const pValue = mayExceed ? tails.lower : getTwoSidedPValue(tails)
    if (pValue > falseAlarmRate / totals.length) return []
    const expected = formatNumber(trials * perTrial.mean((value) => value))
    return `${name}: received ${total}, expected about ${expected} (p = ${pValue.toPrecision(2)})`
  })
  return { passed: findings.length === 0, findings }
}
