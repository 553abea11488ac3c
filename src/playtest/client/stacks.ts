import type { Bot } from 'mineflayer'
import type { Item } from 'prismarine-item'
import nbt from 'prismarine-nbt'
import type { CardKey, UsableItem } from '../../engine/rewards.ts'
import { USABLE_ITEM_KEY } from '../../minecraft/usable-items.ts'
import { readText } from './chat.ts'

/** The custom data key of fixture items: the tools and filler that a playtest gives to a player and never counts. */
export const FIXTURE_ITEM_KEY = 'playtest_prop'
export type FixtureItemKind = 'tool' | 'filler'

/** A stack as the player's own client received it. */
export interface Stack {
  item: string
  count: number
  name?: string
  /** The name with ANSI colour codes. */
  ansiName?: string
  lore: string[]
  card?: CardKey & { shiny: boolean }
  /** Every component, as minecraft-protocol decoded it. */
  components: Record<string, unknown>
}

/** The custom data of a lucky drop, a booster pack or an album book. */
export type UsableData = Partial<Record<UsableItem['kind'], 1>> & { serial?: number[] }

interface CustomData {
  [USABLE_ITEM_KEY]?: UsableData
  [FIXTURE_ITEM_KEY]?: FixtureItemKind
  'trading-cards'?: Record<`tc-card-${'id' | 'rarity' | 'series'}`, string> & { 'tc-card-shiny'?: number }
}

function getComponents(item: Item): Record<string, unknown> {
  const { components } = item as Item & { components: { type: string; data: unknown }[] }
  return Object.fromEntries(components.map(({ type, data }) => [type, data]))
}

function getCustomData(item: Item): CustomData {
  const data = getComponents(item).custom_data as nbt.NBT | undefined
  return data ? nbt.simplify(data) : {}
}

export function getFixtureItemKind(item: Item): FixtureItemKind | undefined {
  return getCustomData(item)[FIXTURE_ITEM_KEY]
}

export function getUsableData(item: Item): UsableData | undefined {
  return getCustomData(item)[USABLE_ITEM_KEY]
}

export function readStack(bot: Bot, item: Item): Stack {
  const components = getComponents(item)
  const rawName = components.custom_name ?? components.item_name
  const name = rawName === undefined ? undefined : readText(bot, rawName)
  const card = getCustomData(item)['trading-cards']
  return {
    item: item.name,
    count: item.count,
    name: name?.toString(),
    ansiName: name?.toAnsi(),
    lore: ((components.lore ?? []) as unknown[]).map((line) => readText(bot, line).toString()),
    card: card?.['tc-card-id']
      ? {
          id: card['tc-card-id'].toLowerCase(),
          rarity: card['tc-card-rarity'].toLowerCase(),
          series: card['tc-card-series'].toLowerCase(),
          shiny: Boolean(card['tc-card-shiny']),
        }
      : undefined,
    components,
  }
}

export function sumCounts(stacks: readonly { count: number }[]): number {
  return stacks.reduce((sum, { count }) => sum + count, 0)
}

/** Returns `after` minus `before`. Stacks with the same item, name and card are merged. */
export function computeGainedStacks(before: readonly Stack[], after: readonly Stack[]): Stack[] {
  const changes = new Map<string, Stack>()
  for (const stack of [...after, ...before.map((old) => ({ ...old, count: -old.count }))]) {
    const key = JSON.stringify([stack.item, stack.name, stack.card])
    changes.set(key, { ...stack, count: (changes.get(key)?.count ?? 0) + stack.count })
  }
  return [...changes.values()].filter(({ count }) => count > 0)
}
