import { DropwrightError } from '../common/error.ts'
import type { Distribution } from '../engine/distribution.ts'
import * as formulas from '../engine/fortune/formulas.ts'
import { listIds } from '../minecraft/registry.ts'

/** A prismarine-item, such as mineflayer's `bot.heldItem`, which is null for an empty hand. */
export type Tool = { readonly enchants: unknown } | null

/** A Fortune level, or the tool to read it from. */
export type Fortune = number | Tool

/** prismarine-item documents the array form, but returns the raw component for an item received from a server. */
type Enchants = { name: string; lvl: number }[] | { enchantments: { id: number; level: number }[] }

/**
 * Returns a tool's Fortune level. Items from a server identify enchantments by index, so if a data pack adds any, pass
 * as `registry` the keys of the server's `minecraft:enchantment` registry, in the order sent.
 */
export function fortuneLevel(tool: Tool, registry: readonly string[] = [...listIds('enchantments')]): number {
  // Without this check, a string such as '3' from untyped code would count as a tool without Fortune.
  if (tool && !('enchants' in Object(tool)))
    throw new DropwrightError('bad-argument', 'Pass a Fortune level as a number, or a prismarine-item.')
  const enchants = (tool?.enchants ?? []) as Enchants
  const isFortune = (name?: string) => name === 'fortune' || name === 'minecraft:fortune'
  if (Array.isArray(enchants)) return enchants.find(({ name }) => isFortune(name))?.lvl ?? 0
  return enchants.enchantments.find(({ id }) => isFortune(registry[id]))?.level ?? 0
}

function resolveLevel(fortune: Fortune): number {
  return typeof fortune === 'number' ? fortune : fortuneLevel(fortune)
}

/** Uniform from `min` to a ceiling: `maxBase` × (level + 1) with chance level / (level + 2), else `maxBase`. */
export function weighted(fortune: Fortune, min: number, maxBase: number): Distribution<number> {
  return formulas.weighted(resolveLevel(fortune), min, maxBase)
}

/** `min`, plus the successes in `minRolls` (3) + level rolls at `chance` (4/7). */
export function binomial(fortune: Fortune, min: number, minRolls?: number, chance?: number): Distribution<number> {
  return formulas.binomial(resolveLevel(fortune), min, minRolls, chance)
}

/** Uniform from `min` to `maxBase` + level. */
export function discrete(fortune: Fortune, min: number, maxBase: number): Distribution<number> {
  return formulas.discrete(resolveLevel(fortune), min, maxBase)
}

/** True one time in `divisorBase` − level × `divisorSubtractPerLevel`. */
export function bonusChanceDivisor(
  fortune: Fortune,
  divisorBase: number,
  divisorSubtractPerLevel: number,
): Distribution<boolean> {
  return formulas.bonusChanceDivisor(resolveLevel(fortune), divisorBase, divisorSubtractPerLevel)
}

/** True with chance `chanceBase` + level × `addedChancePerLevel`. */
export function bonusChanceFixed(
  fortune: Fortune,
  chanceBase: number,
  addedChancePerLevel: number,
): Distribution<boolean> {
  return formulas.bonusChanceFixed(resolveLevel(fortune), chanceBase, addedChancePerLevel)
}
