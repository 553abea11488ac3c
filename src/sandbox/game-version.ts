import minecraftData, { type IndexedData } from 'minecraft-data'

/** A Minecraft version with its data. */
export interface GameVersion {
  readonly name: string
  readonly data: IndexedData
  /** Since 1.21.5: escapes and mixed lists in SNBT, and text written as SNBT. */
  readonly modernNbt: boolean
  isAtLeast(version: string): boolean
}

export const getGameVersion = memoize((version: string): GameVersion => {
  const since = memoize((other: string) => version.localeCompare(other, 'en', { numeric: true }) >= 0)
  return { name: version, data: minecraftData(version), modernNbt: since('1.21.5'), isAtLeast: since }
})

/** Caches the result of `create` for each game version. */
export const memoizeByVersion: <T>(create: (version: GameVersion) => T) => (version: GameVersion) => T = memoize

function memoize<Key, T>(create: (key: Key) => T): (key: Key) => T {
  const results = new Map<Key, T>()
  return (key) => results.getOrInsertComputed(key, create)
}
