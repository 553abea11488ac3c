import { isCustomLootTable } from '../../minecraft/chest-loot-tables.ts'
import { type Dialect, getDialect } from '../../minecraft/dialect.ts'
import { isBlock } from '../../minecraft/registry.ts'
import { describeUnobservedRules } from '../../rewards/observed-inputs.ts'
import { type EventFilter, OPTIONAL_INPUTS } from '../../rewards/observer.ts'
import { getMobLabel, UNVERIFIABLE_CROP } from '../coverage.ts'
import { PACK_REVISION } from '../names.ts'
import type { Lease } from '../protocol/lease.ts'

/** The mismatch of a pack that works on its own Minecraft release, but predates `PACK_REVISION`. */
export const OLD_REVISION_MISMATCH =
  'It was made by an earlier release of Dropwright and has no self-test, so replace it before you upgrade Minecraft. It also lets players forge the drop of a block.'

/** Revision 0 would record a kill as the wrong mob on a server that ignores a key of its entity predicates. */
export function lacksRequiredSelfTest(dataPack: Pick<Lease, 'revision' | 'minecraft'>, server: Dialect): boolean {
  return (
    dataPack.revision === 0 &&
    (server.isUnverified || getDialect(dataPack.minecraft).entityTypeKey !== server.entityTypeKey)
  )
}

/** Returns a sentence for each mismatch between `dataPack` and the filter or server, with its effect on players. */
export function findPackMismatches(
  dataPack: Pick<Lease, 'revision' | 'minecraft' | 'blocks' | 'names' | 'tables'>,
  filter: EventFilter,
  server: Dialect,
): string[] {
  const { blocks, namedMobs = [], chestTables = [] } = filter
  const mismatches: string[] = []
  if (dataPack.revision < PACK_REVISION) {
    mismatches.push(OLD_REVISION_MISMATCH, ...describeUnobservedRules(filter, OPTIONAL_INPUTS))
  }
  const uncoveredTables = chestTables.filter((table) => isCustomLootTable(table) && !dataPack.tables.has(table))
  if (uncoveredTables.length > 0) mismatches.push(`These loot tables earn nothing: ${uncoveredTables.join(', ')}.`)
  if (getDialect(dataPack.minecraft).packFormat !== server.packFormat) {
    mismatches.push(`It was made for Minecraft ${dataPack.minecraft}, so kills may go unnoticed on ${server.version}.`)
  }
  const uncoveredBlocks = [...blocks.keys()].filter(
    (block) => block !== UNVERIFIABLE_CROP && isBlock(block, server.version) && !dataPack.blocks.has(block),
  )
  if (uncoveredBlocks.length > 0) mismatches.push(`These blocks drop naturally: ${uncoveredBlocks.join(', ')}.`)

  const uncoveredMobs = namedMobs.filter((namedMob) => !dataPack.names.has(getMobLabel(namedMob)))
  if (uncoveredMobs.length > 0) {
    const list = uncoveredMobs.map(({ mob, name }) => `${mob} "${name}"`).join(', ')
    mismatches.push(`These mobs count as if they had no name: ${list}.`)
  }
  return mismatches
}
