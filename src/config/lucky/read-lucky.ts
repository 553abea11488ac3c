import { posix } from 'node:path'
import type { LuckyRules, Tier } from '../../engine/lucky/rules.ts'
import type { CardDefinitions } from '../cards/card-definitions.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { IdRegistry } from '../id-registry.ts'
import { DROP_TYPES_DIRECTORY, LUCKY_FILES, LUCKY_DIRECTORY } from '../paths.ts'
import { readLuckyChances } from './read-chances.ts'
import { readDropType } from './read-drop-type.ts'
import { readRewards } from './read-rewards.ts'
import { dropTypeSchema, luckyConfigSchema, rewardsSchema } from './schemas.ts'

export interface LuckySystem {
  rules: LuckyRules
  tierIds: IdRegistry
}

interface PrizeContext {
  definitions?: CardDefinitions
  minecraftVersion?: string
}

/** The tiers of this drop type have plain ids. Those of any other type have the id `TYPE/TIER`. */
const DEFAULT_DROP_TYPE = 'default'
const MAX_DROP_TYPES = 64

export function readLucky(
  directory: ConfigDirectory,
  definitions?: CardDefinitions,
  minecraftVersion?: string,
): LuckySystem | undefined {
  if (!directory.has(LUCKY_DIRECTORY)) return undefined
  const context = { definitions, minecraftVersion }
  if (directory.has(DROP_TYPES_DIRECTORY)) {
    if (!directory.has(LUCKY_FILES.chances)) return readDropTypeFiles(directory, context)
    const message = `This directory is not read, because ${LUCKY_FILES.chances} exists. Keep one of the two layouts.`
    directory.report(DROP_TYPES_DIRECTORY, 'warning', 'stray-file', message)
  }
  return readSplitFiles(directory, context)
}

/** Reads the layout that has one drop type in config.yml, chances.yml and rewards.yml. */
function readSplitFiles(directory: ConfigDirectory, { definitions, minecraftVersion }: PrizeContext): LuckySystem {
  directory.requireFile(LUCKY_FILES.chances)
  const tiersDirectory = directory.withDefaultFallback([LUCKY_FILES.config, LUCKY_FILES.rewards], 'tiers and rewards')
  tiersDirectory.requireFile(LUCKY_FILES.config)
  tiersDirectory.requireFile(LUCKY_FILES.rewards)

  const { value: fields, cursor: root } = tiersDirectory.readFile(LUCKY_FILES.config, luckyConfigSchema)
  const { dropType, tiers, tierIds } = readDropType({
    fields,
    root,
    tiersKey: 'tiers',
    maxTaps: fields.settings['max-clicks'],
    maxTapsCursor: root.at('settings', 'max-clicks'),
    readPrizes(definedTiers) {
      const { value, cursor } = tiersDirectory.readFile(LUCKY_FILES.rewards, rewardsSchema)
      return readRewards(value.tiers, cursor, 'tiers', definedTiers, definitions, minecraftVersion)
    },
    readChances: (definedTiers) =>
      readLuckyChances(directory, LUCKY_FILES.chances, directory.openFile(LUCKY_FILES.chances) ?? null, definedTiers),
  })
  return { rules: { tiers, ...dropType, skipsEmptyPrizes: true }, tierIds }
}

/** Reads the layout that has one file for each drop type. The default type, or else the first, is the main one. */
function readDropTypeFiles(directory: ConfigDirectory, context: PrizeContext): LuckySystem | undefined {
  const files = directory.listYamlFiles(DROP_TYPES_DIRECTORY)
  if (files.length === 0 || files.length > MAX_DROP_TYPES) {
    const message = `This directory must hold from 1 to ${MAX_DROP_TYPES} drop types, each in a file such as default.yml.`
    return directory.report(
      DROP_TYPES_DIRECTORY,
      'error',
      files.length === 0 ? 'missing-file' : 'limit-exceeded',
      message,
    )
  }
  const allTypes = files.map((file) => readDropTypeFile(directory, file, context))
  const mainType = allTypes.find(({ id }) => id === DEFAULT_DROP_TYPE) ?? allTypes[0]!
  const otherTypes = allTypes.filter((type) => type !== mainType)
  const tiers = [
    ...mainType.tiers,
    ...otherTypes.flatMap((type) => type.tiers.map((tier): Tier => ({ ...tier, dropType: type.id }))),
  ]
  const tiersById = new Map(tiers.map((tier) => [tier.id, tier]))
  if (tiersById.size < tiers.length) {
    const message = 'Two tiers have the same full id. Use lower-case file names, and no "/" in the id of a rarity.'
    directory.report(DROP_TYPES_DIRECTORY, 'error', 'conflicting-keys', message)
  }
  const dropTypes = otherTypes.map(({ id, dropType }) => ({ id, ...dropType }))
  return {
    rules: { tiers, ...mainType.dropType, skipsEmptyPrizes: true, ...(dropTypes.length > 0 && { dropTypes }) },
    tierIds: new IdRegistry(
      'rarity',
      'unknown-rarity',
      tiersById,
      mainType.root.at('rarities', ''),
      DROP_TYPES_DIRECTORY,
    ),
  }
}

function readDropTypeFile(directory: ConfigDirectory, file: string, { definitions, minecraftVersion }: PrizeContext) {
  const id = posix.parse(file).name.toLowerCase()
  if (!/^[\w-]+$/.test(id))
    directory.report(file, 'error', 'bad-value', 'Name a drop type with letters, digits, "_" and "-" only.')
  const { value: fields, cursor: root } = directory.readFile(file, dropTypeSchema)
  const chances = root.at('chances')
  if (root.isValid && !chances.exists) root.error('missing-key', 'A drop type needs "chances". Add it.')
  const { dropType, tiers } = readDropType({
    fields: { ...fields, tiers: fields.rarities },
    root,
    tiersKey: 'rarities',
    maxTaps: fields['max-clicks'],
    maxTapsCursor: root.at('max-clicks'),
    readPrizes: (definedTiers) =>
      readRewards(fields.rewards, root, 'rewards', definedTiers, definitions, minecraftVersion),
    readChances: (definedTiers) => readLuckyChances(directory, file, chances.exists ? chances : null, definedTiers),
  })
  const prefix = id === DEFAULT_DROP_TYPE ? '' : `${id}/`
  return { id, root, dropType, tiers: tiers.map((tier) => ({ ...tier, id: prefix + tier.id })) }
}
