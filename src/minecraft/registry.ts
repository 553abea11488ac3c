import { createRequire } from 'node:module'
import { NEWEST_PROTOCOL_VERSION, TESTED_VERSIONS } from './versions.ts'

interface RegistryEntry {
  name: string
}

interface Registries {
  items: RegistryEntry & { id: number; stackSize: number }
  blocks: RegistryEntry
  entities: RegistryEntry & { type: string; category?: string }
  enchantments: RegistryEntry
  particles: RegistryEntry
  sounds: RegistryEntry
  biomes: RegistryEntry
}

interface Recipe {
  inShape?: (number | null)[][]
  ingredients?: number[]
  result: { count: number }
}

// Importing minecraft-data itself would parse a whole version, protocol included, for one list of names.
const DATA_DIRECTORY = 'minecraft-data/minecraft-data/data'
const require = createRequire(import.meta.url)
const indexCache = new Map<string, Map<string, RegistryEntry>>()
const ingredientCache = new Map<string, Map<string, number>>()

/** Versions for which minecraft-data has no files, mapped to the bug-fix version that followed. */
const DATA_VERSION_ALIASES: Record<string, string> = { '1.21.2': '1.21.3', '1.21.7': '1.21.8' }

/** For a `version` that minecraft-data does not have, loads the data of `NEWEST_PROTOCOL_VERSION`. */
function loadData<Data>(kind: string, version: string = NEWEST_PROTOCOL_VERSION): Data {
  const { pc }: { pc: Record<string, Record<string, string>> } = require(`${DATA_DIRECTORY}/dataPaths.json`)
  const directories = pc[DATA_VERSION_ALIASES[version] ?? version] ?? pc[NEWEST_PROTOCOL_VERSION]
  return require(`${DATA_DIRECTORY}/${directories?.[kind]}/${kind}.json`)
}

function getIndex<Kind extends keyof Registries>(kind: Kind, version?: string): Map<string, Registries[Kind]> {
  const createIndex = (): Map<string, RegistryEntry> =>
    new Map(loadData<RegistryEntry[]>(kind, version).map((row) => [row.name, row]))
  return indexCache.getOrInsertComputed(`${kind} ${version}`, createIndex) as Map<string, Registries[Kind]>
}

/** Looks `id` up in the newest version, and then in the oldest, in case it has been renamed since. */
function findEntry<Kind extends keyof Registries>(kind: Kind, id: string): Registries[Kind] | undefined {
  return getIndex(kind).get(id) ?? getIndex(kind, TESTED_VERSIONS[0]).get(id)
}

/** If `version` is omitted, an item of any supported version counts. Ids in this module have no namespace. */
export function isItem(id: string, version?: string): boolean {
  return (
    id !== 'air' && (version === undefined ? findEntry('items', id) !== undefined : getIndex('items', version).has(id))
  )
}

export function isBlock(id: string, version?: string): boolean {
  return version === undefined ? findEntry('blocks', id) !== undefined : getIndex('blocks', version).has(id)
}

export function isEnchantment(id: string, version?: string): boolean {
  return getIndex('enchantments', version).has(id)
}

export function isMob(id: string, version?: string): boolean {
  const entity = getIndex('entities', version).get(id)
  return entity !== undefined && !['other', 'projectile', 'living', 'player'].includes(entity.type)
}

/** Returns the English template of each translation key. */
export function getTranslations(version: string): Record<string, string> {
  return loadData('language', version)
}

export function listItemIds(): string[] {
  return [...getIndex('items').keys()].filter((id) => isItem(id))
}

export function listMobIds(version?: string): Set<string> {
  return new Set([...getIndex('entities', version).keys()].filter((id) => isMob(id, version)))
}

export function listIds(kind: keyof Registries, version?: string): Set<string> {
  return new Set(getIndex(kind, version).keys())
}

export function getStackSize(item: string): number {
  return findEntry('items', item)?.stackSize ?? 64
}

export function getMobCategory(mob: string): 'hostile' | 'passive' | undefined {
  const category = getIndex('entities').get(mob)?.category
  return category === 'Hostile mobs' ? 'hostile' : category === 'Passive mobs' ? 'passive' : undefined
}

/** Maps each item within two crafting steps of `product` to its yield: for glowstone, glowstone dust yields 1/4. */
export function getIngredients(product: string): ReadonlyMap<string, number> {
  return ingredientCache.getOrInsertComputed(product, () => {
    const recipes: Record<number, Recipe[]> = loadData('recipes')
    const items: Registries['items'][] = loadData('items')
    const yields = new Map<string, number>()
    function visitItem(id: number, productsPerItem: number, remainingSteps: number): void {
      const { name } = items[id]!
      yields.set(name, Math.max(productsPerItem, yields.get(name) ?? 0))
      for (const recipe of remainingSteps > 0 ? (recipes[id] ?? []) : []) {
        const ingredientIds = (recipe.inShape?.flat() ?? recipe.ingredients ?? []).filter(
          (ingredientId) => ingredientId !== null,
        )
        for (const ingredientId of new Set(ingredientIds)) {
          visitItem(
            ingredientId,
            (productsPerItem * recipe.result.count) /
              ingredientIds.filter((otherId) => otherId === ingredientId).length,
            remainingSteps - 1,
          )
        }
      }
    }
    const item = getIndex('items').get(product)
    if (item) visitItem(item.id, 1, 2)
    return yields
  })
}
