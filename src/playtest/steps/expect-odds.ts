import { isDeepStrictEqual } from 'node:util'
import { testRewardTotals } from '../../audit/reward-totals.ts'
import { Engine } from '../../engine/engine.ts'
import { NATURAL_DROPS } from '../../engine/fortune/natural-drops.ts'
import type { Subject } from '../../engine/odds/subject.ts'
import type { Reward } from '../../engine/rewards.ts'
import { computeGainedStacks, type Stack } from '../client/stacks.ts'
import type { TestPlayer } from '../environment/test-player.ts'
import { StepFailure } from '../failure.ts'
import { formatPlayerNames, type ScenarioContext } from './step.ts'

function toReward({ item, card, count }: Stack): Reward {
  return card ? { kind: 'card', ...card, count } : { kind: 'item', item, count }
}

/** Returns the subject whose odds apply in the game. Throws if its odds are unknown, as no check could fail. */
function getEffectiveSubject(subject: Subject, engine: Engine, hasController: boolean): Subject {
  if (subject.kind === 'break') {
    const naturalDrop = NATURAL_DROPS.get(subject.block)
    if (!naturalDrop)
      throw new StepFailure('a block that Fortune affects, because only those have known odds', subject.block)
    // The controller does not replace the drop of a block that may drop nothing, even if the block has a yield.
    const isReplaced = hasController && naturalDrop.alwaysDrops && engine.findYield(subject.block)
    return isReplaced ? subject : { ...subject, vanilla: true }
  }
  if (!hasController)
    throw new StepFailure('a mine step, because only blocks have known natural odds', `a ${subject.kind} step`)
  if (subject.kind !== 'lucky' && !engine.rules.cards)
    throw new StepFailure('a config with cards, because the odds of this step are those of its cards', 'none')
  return subject
}

/** Tests the combined items that `players` gained in their latest trials against the exact odds. */
export function expectOdds(players: readonly TestPlayer[], { environment, trials }: ScenarioContext): string {
  const runs = players.map((player) => {
    const run = trials.get(player)
    if (!run)
      throw new StepFailure(
        `${player.name} to have killed, mined, fished, opened chests or been given lucky drops`,
        'no such step',
      )
    return { ...run, received: computeGainedStacks(run.before, player.stacks).map(toReward) }
  })
  const [subject, ...otherSubjects] = runs.map((run) => run.subject)
  if (!subject || otherSubjects.some((other) => !isDeepStrictEqual(other, subject)))
    throw new StepFailure("these players' latest steps to be the same", 'different steps')

  const engine = new Engine(environment.config.rules)
  const effectiveSubject = getEffectiveSubject(subject, engine, environment.hasController)
  const count = runs.reduce((sum, run) => sum + run.count, 0)
  // Natural mob loot has no known odds, so only cards count for a kill.
  const received = runs.flatMap((run) => run.received).filter(({ kind }) => subject.kind !== 'kill' || kind === 'card')
  const fit = testRewardTotals(engine, effectiveSubject, count, received)
  const oddsDescription = `${'vanilla' in effectiveSubject ? "Java Edition's" : 'the configured'} odds over ${count} trials`
  if (!fit.passed) throw new StepFailure(`a fit with ${oddsDescription}`, fit.findings.join(' '))
  return `What ${formatPlayerNames(players)} received fits ${oddsDescription}`
}
