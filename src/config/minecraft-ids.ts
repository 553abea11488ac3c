import { listIds, isEnchantment, isItem, listItemIds, listMobIds } from '../minecraft/registry.ts'
import { formatSuggestion } from './suggest.ts'
import type { YamlCursor } from './yaml/yaml-cursor.ts'

const ID_PREDICATES = { item: isItem, enchantment: isEnchantment }

/** Warns if `id` does not exist in `minecraftVersion`, the version that controller.yml sets. */
export function checkIdInVersion(
  kind: keyof typeof ID_PREDICATES,
  id: string,
  cursor: YamlCursor,
  minecraftVersion?: string,
): void {
  // A namespaced id belongs to a data pack, and cannot be checked.
  if (minecraftVersion === undefined || id.includes(':') || ID_PREDICATES[kind](id, minecraftVersion)) return
  cursor.warn(
    `unknown-${kind}`,
    `Minecraft ${minecraftVersion}, which controller.yml names, has no ${kind} "${id}", so this cannot be delivered. Choose another.`,
  )
}

const ID_LISTS = {
  item: () => listItemIds(),
  block: () => listIds('blocks'),
  mob: () => listMobIds(),
  enchantment: () => listIds('enchantments'),
  particle: () => listIds('particles'),
  sound: () => listIds('sounds'),
}

export type IdKind = keyof typeof ID_LISTS

// Cached, because one misspelling is often copied into every card and each search covers thousands of ids.
const messageCache = new Map<string, string>()

/** Returns the message for an `id` that Minecraft does not have, with a suggestion. */
export function formatUnknownId(kind: IdKind, id: string): string {
  return messageCache.getOrInsertComputed(
    `${kind} ${id}`,
    () => `Minecraft has no ${kind} "${id}".${formatSuggestion(id, ID_LISTS[kind]())}`,
  )
}
