import type { Modifier } from '../engine/modifiers.ts'
import type { EventFilter, OptionalInput } from './observer.ts'

/** The values of `ModifierInputs` that at least one modifier depends on. */
export interface WatchedInputs {
  ranks: string[]
  biomes: string[]
  looting: boolean
}

const MODIFIER_INPUTS = [
  { input: 'rank', label: 'ranks', isUsedBy: ({ ranks }: Modifier) => ranks !== undefined },
  { input: 'biome', label: 'biomes', isUsedBy: ({ biomes }: Modifier) => biomes !== undefined },
] as const

export function getWatchedInputs({ modifiers = [] }: EventFilter): WatchedInputs {
  return {
    ranks: [...new Set(modifiers.flatMap(({ ranks = [] }) => ranks))],
    biomes: [...new Set(modifiers.flatMap(({ biomes = [] }) => biomes))],
    looting: modifiers.some(({ perLootingLevel }) => perLootingLevel),
  }
}

/** Returns a sentence for each rule in `filter` that has no effect with an observer that lacks `missingInputs`. */
export function describeUnobservedRules(filter: EventFilter, missingInputs: readonly OptionalInput[]): string[] {
  const { fish, chestTables = [], modifiers = [], ignoreWolfKills } = filter
  const sentences: string[] = []
  const addSentence = (input: OptionalInput, isUsed: unknown, sentence: string): void => {
    if (isUsed && missingInputs.includes(input)) sentences.push(sentence)
  }
  const formatNames = (matches: (modifier: Modifier) => unknown): string =>
    modifiers
      .flatMap((modifier, index) => (matches(modifier) ? (JSON.stringify(modifier.name) ?? `number ${index + 1}`) : []))
      .join(', ')

  addSentence('fish', fish, 'It cannot see fishing, so the "fish" sources never pay.')
  addSentence('chest', chestTables.length, 'It cannot see loot chests, so the "chest" sources never pay.')
  for (const { input, label, isUsedBy } of MODIFIER_INPUTS) {
    const bonuses = formatNames((modifier) => isUsedBy(modifier) && modifier.multiplier >= 1)
    const reductions = formatNames((modifier) => isUsedBy(modifier) && modifier.multiplier < 1)
    addSentence(input, bonuses, `It cannot see ${label}, so these modifiers never apply: ${bonuses}.`)
    addSentence(
      input,
      reductions,
      `It cannot see ${label}, so players still get the drops that these modifiers should reduce or stop: ${reductions}.`,
    )
  }
  const lootingNames = formatNames(({ perLootingLevel }) => perLootingLevel)
  addSentence('looting', lootingNames, `It cannot see Looting, so these modifiers use level 0: ${lootingNames}.`)
  addSentence('wolf', ignoreWolfKills, 'It cannot see wolves, so their kills still pay despite "wolf-kills: false".')
  return sentences
}
