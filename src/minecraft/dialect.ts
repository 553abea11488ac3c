import { DropwrightError } from '../common/error.ts'

/** Each syntax change, with the Minecraft version that introduced it. */
const CAPABILITIES = {
  /** An item's use is set by `consumable`, not by `food`. */
  consumableComponent: '1.21.2',
  /** `item_model` names an item definition, which can also draw a head or a chest on any item. */
  itemDefinitions: '1.21.4',
  /** `custom_model_data` is `{floats:[…]}`, not one number. */
  modelDataLists: '1.21.4',
  /** Text is SNBT, not JSON, and its events are `click_event` and `hover_event`. */
  snbtText: '1.21.5',
  /** SNBT strings support escapes such as `\u00a7`. */
  snbtEscapes: '1.21.5',
  /** The `enchantments` component has no `levels` wrapper. */
  flatEnchantments: '1.21.5',
  /** The `dialog` command and dialog files exist. */
  dialogs: '1.21.6',
  /** A player's off hand is saved under `equipment`, not in `Inventory`. */
  equipmentNbt: '1.21.5',
  /** pack.mcmeta has `min_format` and `max_format`. */
  packFormatRange: '1.21.9',
  /** Game rules are named like `send_command_feedback`. */
  snakeCaseGameRules: '1.21.11',
  /** The `use_effects` component sets how an item's use slows its player. */
  useEffects: '1.21.11',
  /** `nbt` text components are pretty-printed, and take `plain`. */
  prettyNbtText: '26.1',
  /** Entity predicates name the type under `entity_type`. */
  entityTypeKey: '26.2',
  /** Loot conditions and functions are keyed by `type`. */
  typedLoot: '26.3',
} as const

/** Each data pack format, major and minor, with the first Minecraft version that uses it. Newest first. */
const PACK_FORMATS: [since: string, major: number, minor: number][] = [
  ['26.3', 121, 0],
  ['26.2', 107, 1],
  ['26.1', 101, 1],
  ['1.21.11', 94, 1],
  ['1.21.9', 88, 0],
  ['1.21.7', 81, 0],
  ['1.21.6', 80, 0],
  ['1.21.5', 71, 0],
  ['1.21.4', 61, 0],
  ['1.21.2', 57, 0],
  ['1.21', 48, 0],
]

const [NEWEST_KNOWN_VERSION, NEWEST_PACK_FORMAT] = PACK_FORMATS[0]!
export { NEWEST_KNOWN_VERSION, NEWEST_PACK_FORMAT }

/** 1.21 to 1.21.11, and `YEAR.NUMBER` or `YEAR.NUMBER.HOTFIX` from 26.1. */
const SUPPORTED_VERSION = /^(1\.21(\.(\d|1[01]))?|(2[6-9]|[3-9]\d)\.[1-9]\d?(\.\d{1,2})?)$/

type Capabilities = { readonly [Name in keyof typeof CAPABILITIES]: boolean }

/** The syntax of commands, items, text and data packs in one Minecraft version. */
export interface Dialect extends Capabilities {
  readonly version: string
  readonly packFormat: number
  readonly packFormatMinor: number
  /** `version` is newer than the tables above, so every other field is that of `NEWEST_KNOWN_VERSION`. */
  readonly isUnverified: boolean
}

/** Returns an error message if `version` is not a supported Minecraft version, and otherwise undefined. */
export function getVersionError(version: string): string | undefined {
  return SUPPORTED_VERSION.test(version)
    ? undefined
    : `Minecraft ${version} is not supported. Use a Java Edition release from 1.21 on, such as 1.21.11 or ${NEWEST_KNOWN_VERSION}.`
}

/** The warning for a dialect whose `isUnverified` is true, and otherwise undefined. */
export function getUnverifiedWarning({ version, isUnverified }: Dialect): string | undefined {
  if (!isUnverified) return undefined
  return `Minecraft ${version} is unverified: Dropwright uses the syntax of ${NEWEST_KNOWN_VERSION}, the newest release that it knows. Run "dropwright doctor --player YOU" to test a kill, a break and a delivery.`
}

/** Throws if `version` is not supported. */
export function getDialect(version: string): Dialect {
  const versionError = getVersionError(version)
  if (versionError) throw new DropwrightError('unsupported-version', versionError)
  const isAtLeast = (minimumVersion: string): boolean => compareVersions(version, minimumVersion) >= 0
  const format = PACK_FORMATS.find(([since]) => isAtLeast(since))!
  const capabilities = Object.entries(CAPABILITIES).map(([name, since]) => [name, isAtLeast(since)])
  return {
    version,
    packFormat: format[1],
    packFormatMinor: format[2],
    // A hotfix has the same syntax as the version that it patches.
    isUnverified: compareVersions(version.split('.', 2).join('.'), NEWEST_KNOWN_VERSION) > 0,
    ...(Object.fromEntries(capabilities) as Capabilities),
  }
}

export function compareVersions(left: string, right: string): number {
  const toSortKey = (version: string): number => {
    const [major = 0, minor = 0, patch = 0] = version.split('.').map(Number)
    return major * 1e6 + minor * 1e3 + patch
  }
  return toSortKey(left) - toSortKey(right)
}
