import { strToU8, zipSync } from 'fflate'
import type { Rules } from '../engine/rules.ts'
import { type Dialect, getDialect, NEWEST_PACK_FORMAT } from '../minecraft/dialect.ts'
import { createBreakFiles } from './contents/breaks.ts'
import { type DataPackFiles, createJsonFile } from './contents/data-pack-files.ts'
import { createFishAndChestFiles } from './contents/fish-and-chests.ts'
import { createGrantFiles } from './contents/grants.ts'
import { createInventoryFiles } from './contents/inventory.ts'
import { createItemUseFiles } from './contents/item-use.ts'
import { createKillFiles } from './contents/kills.ts'
import { createLifecycleFiles } from './contents/lifecycle.ts'
import { createMenuFiles } from './contents/menu.ts'
import { createModifierInputFiles } from './contents/modifier-inputs.ts'
import { createPlayerFiles } from './contents/players.ts'
import { createQueueFiles } from './contents/queue.ts'
import { createRequestFiles } from './contents/requests.ts'
import { addSelfTest } from './contents/self-test.ts'
import { createSessionFiles } from './contents/session.ts'
import { createToolFiles } from './contents/tools.ts'
import { createWatermarkFiles } from './contents/watermarks.ts'
import { computeCoverage } from './coverage.ts'

/** Higher than any format that a release will have. */
const UNBOUNDED_PACK_FORMAT = 9999

/** Builds the zip for a world's `datapacks` directory. The same `rules` and `version` always give the same bytes. */
export function buildDataPack(rules: Rules, version: string): Uint8Array {
  const dialect = getDialect(version)
  const coverage = computeCoverage(rules, version)
  const files = {
    ...createMetadataFile(dialect),
    ...createLifecycleFiles(coverage),
    ...createSessionFiles(coverage, dialect),
    ...createQueueFiles(dialect),
    ...createPlayerFiles(dialect),
    ...createKillFiles(coverage, dialect),
    ...createFishAndChestFiles(coverage, dialect),
    ...createModifierInputFiles(),
    ...createToolFiles(),
    ...createBreakFiles(coverage),
    ...createGrantFiles(),
    ...createRequestFiles(),
    ...createWatermarkFiles(),
    ...createInventoryFiles(),
    ...createItemUseFiles(dialect),
    ...createMenuFiles(dialect),
  }
  const entries = Object.entries(addSelfTest(files)).map(([path, text]) => [path, strToU8(text)] as const)
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0) })
}

function createMetadataFile({ version, packFormat, packFormatMinor, packFormatRange }: Dialect): DataPackFiles {
  // The pack for the newest known format also accepts later ones. If the syntax has changed, its self-test disables it.
  const maxFormat = packFormat === NEWEST_PACK_FORMAT ? UNBOUNDED_PACK_FORMAT : packFormat
  const formats = packFormatRange
    ? { min_format: [packFormat, packFormatMinor], max_format: maxFormat }
    : { pack_format: packFormat }
  return createJsonFile('pack.mcmeta', {
    pack: { description: `Dropwright, for Minecraft ${version}`, ...formats },
  })
}
