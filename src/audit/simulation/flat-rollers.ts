// Fast rollers: each trial is one draw from the joint distribution of all stages, and only its index is counted.
import { getForcedChance, isOfRarity } from '../../engine/cards/pity.ts'
import type { Pity } from '../../engine/cards/rules.ts'
import { Distribution } from '../../engine/distribution.ts'
import type { Outcome } from '../../engine/events.ts'
import { type Loot, NOTHING } from '../../engine/loot.ts'
import { createPityTable } from '../../engine/odds/card-tables.ts'
import type { OddsTable } from '../../engine/odds/odds-table.ts'
import type { Random } from '../../engine/random.ts'
import { drawChance } from '../../engine/sampler.ts'
import { type FrequencyTable, mergeFrequencyTables, FrequencyCounter } from '../statistics/frequency-counter.ts'

const MAX_FLAT_OUTCOMES = 2 ** 19
const CHUNK_SIZE = 2 ** 22

export interface Roller {
  /** The number of trials per seeded stream. Changing it would change the counts that a seed gives. */
  chunkSize: number
  roll(random: Random, trials: number): void
  getFrequencyTables(): FrequencyTable[]
}

/** Returns the joint distribution of all pools, or undefined if it is too large or a pool can roll repeatedly. */
export function getJointDistribution(loot: Loot): Distribution<Outcome> | undefined {
  const size = loot.reduce((product, { entries }) => product * entries.values.length, 1)
  if (size > MAX_FLAT_OUTCOMES || loot.some(({ rolls }) => rolls.values.some((count) => count > 1))) return undefined
  return loot.reduce(
    (joint, { rolls, entries }) => {
      const pool = rolls.flatMap((count) => (count > 0 ? entries : NOTHING))
      return joint.flatMap(({ rewards }) => pool.map((entry) => ({ rewards: entry ? [...rewards, entry] : rewards })))
    },
    Distribution.certain<Outcome>({ rewards: [] }),
  )
}

function createFrequencyTables(
  values: readonly Outcome[],
  counts: Float64Array,
  tables: readonly OddsTable[],
): FrequencyTable[] {
  const counter = new FrequencyCounter()
  for (const [index, outcome] of values.entries()) counter.add(tables, outcome, counts[index])
  return counter.getFrequencyTables()
}

export function createFlatRoller({ sampler, values }: Distribution<Outcome>, tables: readonly OddsTable[]): Roller {
  const counts = new Float64Array(values.length)
  return {
    chunkSize: CHUNK_SIZE,
    roll: (random, trials) => sampler.countDraws(random, trials, counts),
    getFrequencyTables: () => createFrequencyTables(values, counts, tables),
  }
}

/** A pack's tables are per card, so its cards need not be drawn pack by pack. */
export function createPackRoller(loot: Loot, tables: readonly OddsTable[]): Roller {
  const batches = loot.map(({ rolls, entries }) => ({
    size: rolls.values[0]!,
    roller: createFlatRoller(
      entries.map<Outcome>((entry) => ({ rewards: entry ? [entry] : [] })),
      tables,
    ),
  }))
  return {
    chunkSize: CHUNK_SIZE / 16,
    roll(random, trials) {
      for (const { size, roller } of batches) roller.roll(random, trials * size)
    },
    getFrequencyTables: () => mergeFrequencyTables(batches.flatMap(({ roller }) => roller.getFrequencyTables())),
  }
}

/** Each chunk simulates one player, whose miss counts carry over from kill to kill. */
export function createPityRoller(
  { sampler, values }: Distribution<Outcome>,
  tables: readonly OddsTable[],
  pities: readonly Pity[],
): Roller {
  const counts = new Float64Array(values.length)
  const pityStates = pities.map((pity) => ({
    pity,
    isFound: Uint8Array.from(values, ({ rewards }) => Number(rewards.some(isOfRarity(pity.rarity)))),
    missCount: 0,
    misses: 0,
    added: 0,
    expected: 0,
  }))
  return {
    chunkSize: CHUNK_SIZE,
    roll(random, trials) {
      for (const state of pityStates) state.missCount = 0
      for (let trial = 0; trial < trials; trial++) {
        const index = sampler.draw(random)
        counts[index]!++
        for (const state of pityStates) {
          if (state.isFound[index]) {
            state.missCount = 0
            continue
          }
          const chance = getForcedChance(state.pity, state.missCount++)
          state.misses++
          state.expected += chance
          if (drawChance(chance, random)) {
            state.added++
            state.missCount = 0
          }
        }
      }
    },
    getFrequencyTables() {
      const counter = new FrequencyCounter()
      for (const { pity, misses, added, expected } of pityStates.filter((state) => state.misses > 0)) {
        const table = createPityTable(pity.rarity, expected / misses)
        counter.add([table], { rewards: [] }, misses - added)
        counter.add([table], { rewards: [], pity: [pity.rarity] }, added)
      }
      return [...createFrequencyTables(values, counts, tables), ...counter.getFrequencyTables()]
    },
  }
}
