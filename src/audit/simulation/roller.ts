import { applyPity } from '../../engine/cards/pity.ts'
import type { Engine } from '../../engine/engine.ts'
import type { Outcome } from '../../engine/events.ts'
import { rollLoot } from '../../engine/loot.ts'
import { getPityTables } from '../../engine/odds/card-tables.ts'
import { getOpeningDistribution } from '../../engine/odds/lucky-tables.ts'
import { type OddsModel, createOddsModel, tapAndOpen } from '../../engine/odds/odds-model.ts'
import type { Subject } from '../../engine/odds/subject.ts'
import { FrequencyCounter } from '../statistics/frequency-counter.ts'
import {
  createFlatRoller,
  getJointDistribution,
  createPackRoller,
  createPityRoller,
  type Roller,
} from './flat-rollers.ts'

/** Rolls every stage and every tap separately. Each chunk simulates one player, whose miss counts carry over. */
function createStepwiseRoller(engine: Engine, subject: Subject, model: OddsModel, at: number): Roller {
  const { loot, pities } = model
  const tables = [...model.tables, ...model.sources]
  const activeSet = pities.length > 0 ? engine.catalog?.getActiveSet(at) : undefined
  const counter = new FrequencyCounter()
  return {
    chunkSize: 2 ** 18,
    roll(random, trials) {
      let missCounts: Outcome['droughts']
      for (let trial = 0; trial < trials; trial++) {
        const rolled =
          subject.kind === 'lucky' ? tapAndOpen(engine, subject.tier, at, random) : { rewards: rollLoot(loot, random) }
        const outcome: Outcome = activeSet ? applyPity(rolled, pities, missCounts, activeSet, random) : rolled
        counter.add(tables, outcome)
        counter.add(getPityTables(pities, missCounts, outcome), outcome)
        missCounts = outcome.droughts
      }
    },
    getFrequencyTables: () => counter.getFrequencyTables(),
  }
}

export function createRoller(engine: Engine, subject: Subject, at: number, stepwise: boolean): Roller {
  const model = createOddsModel(engine, subject, at)
  const tables = [...model.tables, ...model.sources]
  if (stepwise) return createStepwiseRoller(engine, subject, model, at)
  if (subject.kind === 'pack') return createPackRoller(model.loot, tables)
  if (subject.kind === 'lucky') {
    const progression = engine.requireProgression()
    return createFlatRoller(getOpeningDistribution(progression, progression.createDrop(subject.tier), at), tables)
  }
  const outcomes = getJointDistribution(model.loot)
  if (!outcomes) return createStepwiseRoller(engine, subject, model, at)
  if (model.pities.length > 0) return createPityRoller(outcomes, tables, model.pities)
  return createFlatRoller(outcomes, tables)
}
