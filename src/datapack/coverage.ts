import { hash } from 'node:crypto'
import { NATURAL_DROPS, type NaturalDrop } from '../engine/fortune/natural-drops.ts'
import type { Rules } from '../engine/rules.ts'
import { isCustomLootTable } from '../minecraft/chest-loot-tables.ts'
import { isBlock, listMobIds } from '../minecraft/registry.ts'

/** The pack infers ripeness from drops, and this crop can drop the same items when unripe, so it is not covered. */
export const UNVERIFIABLE_CROP = 'sweet_berry_bush'

export interface NamedMob {
  mob: string
  name: string
}

/** The part of the rules that is compiled into the data pack. All other rules can change without a new pack. */
export interface Coverage {
  mobs: string[]
  namedMobs: NamedMob[]
  blocks: NaturalDrop[]
  /** The loot tables of other data packs. Vanilla's are always covered. */
  customChestTables: string[]
}

export function computeCoverage({ cards, fortune, sources }: Rules, version: string): Coverage {
  const blocks = new Set([
    ...(fortune?.yields.map(({ block }) => block) ?? []),
    ...sources.flatMap(({ on, targets }) => (on === 'break' ? targets : [])),
  ])
  blocks.delete(UNVERIFIABLE_CROP)
  const namedMobs = (cards?.pools ?? []).flatMap(({ mob, mobName }) =>
    mobName === undefined ? [] : { mob, name: mobName.trim() },
  )
  return {
    customChestTables: [
      ...new Set(sources.flatMap(({ on, targets }) => (on === 'chest' ? targets.filter(isCustomLootTable) : []))),
    ],
    mobs: [...listMobIds(version)],
    namedMobs: [...new Map(namedMobs.map((namedMob) => [getMobLabel(namedMob), namedMob])).values()],
    blocks: [...NATURAL_DROPS.values()].filter(
      ({ block, alwaysDrops }) => alwaysDrops && blocks.has(block) && isBlock(block, version),
    ),
  }
}

/** Returns an identifier for a named mob, for file names and events, where the name itself would need escaping. */
export function getMobLabel({ mob, name }: NamedMob): string {
  return `${mob}_${hash('sha256', name.trim()).slice(0, 8)}`
}
