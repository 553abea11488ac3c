import { type GameVersion, memoizeByVersion } from './game-version.ts'

const VALID_ID = /^(?:([a-z\d_.-]*):)?([a-z\d_/.-]*)$/

export function stripNamespace(id: string): string {
  return id.startsWith('minecraft:') ? id.slice('minecraft:'.length) : id
}

export function addNamespace(id: string): string {
  return id.includes(':') ? id : `minecraft:${id}`
}

/** Returns the namespaced id, or `undefined` if `text` is not a valid id. */
export function parseId(text: string): string | undefined {
  const match = VALID_ID.exec(text)
  return match ? `${match[1] || 'minecraft'}:${match[2]}` : undefined
}

const TABLES = {
  block: 'blocksByName',
  item: 'itemsByName',
  entity_type: 'entitiesByName',
  enchantment: 'enchantmentsByName',
  'worldgen/biome': 'biomesByName',
  particle_type: 'particlesByName',
} as const

export type RegistryName = keyof typeof TABLES | 'damage_type'

interface SyncedRegistry {
  id: string
  entries: { key: string; value?: { value: Record<string, { value: unknown } | undefined> } }[]
}

/** `name` must not have a namespace. */
export function isRegistered(version: GameVersion, registry: RegistryName, name: string): boolean {
  if (registry !== 'damage_type') return Object.hasOwn(version.data[TABLES[registry]], name)
  return getEntries(version, registry).some(({ key }) => key === addNamespace(name))
}

/** The registries that a server sends at login, as the fields of `registry_data`. */
export const getSyncedRegistries = memoizeByVersion(({ data }): SyncedRegistry[] =>
  Object.values((data.loginPacket as { dimensionCodec: object }).dimensionCodec),
)

/** Returns the protocol id of `entry` in a synchronized `registry`. */
export function getSyncedId(version: GameVersion, registry: string, entry: string): number {
  const expectedKey = addNamespace(entry)
  const id = getEntries(version, registry).findIndex(({ key }) => key === expectedKey)
  if (id < 0) throw new Error(`Unknown ${registry}: ${entry}`)
  return id
}

export function getSyncedField(version: GameVersion, registry: string, entry: string, field: string): unknown {
  return getEntries(version, registry)[getSyncedId(version, registry, entry)]?.value?.value[field]?.value
}

function getEntries(version: GameVersion, registry: string): SyncedRegistry['entries'] {
  return getSyncedRegistries(version).find(({ id }) => stripNamespace(id) === registry)?.entries ?? []
}
