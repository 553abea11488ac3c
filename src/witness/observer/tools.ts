import prismarineItem from 'prismarine-item'
import type { Slot } from './packets.ts'
import type { WorldView } from './world-view.ts'

// Its types declare a default export, but the module is the function itself.
const loadItem = prismarineItem as unknown as typeof prismarineItem.default

export interface Tool {
  fortune: number
  silkTouch: boolean
}

export interface PacketTool extends Tool {
  /** Paper's item obfuscation shows any enchanted item with one random enchantment at level 1. */
  mayBeObfuscated: boolean
}

/** From 1.20.5, prismarine-item returns the raw component, whose ids index the server's registry. */
interface EnchantedItem {
  componentMap: Map<string, { data: { enchantments: { id: number; level: number }[] } }>
}

/** Returns a function that reads a held item as the packets show it. */
export function createToolReader(view: WorldView): (heldItem: Slot | undefined) => PacketTool {
  const Item = loadItem(view.data.version.minecraftVersion!)
  return (heldItem) => {
    const item = (heldItem && Item.fromNotch(heldItem)) as EnchantedItem | null | undefined
    const enchantments = item?.componentMap.get('enchantments')?.data.enchantments ?? []
    const getLevel = (name: string): number => enchantments.find(({ id }) => view.enchantments[id] === name)?.level ?? 0
    return { ...createTool(getLevel), mayBeObfuscated: enchantments.length === 1 && enchantments[0]?.level === 1 }
  }
}

/** Parses an `enchantments` component, in the SNBT of any supported version. */
export function parseTool(snbt: string): Tool {
  return createTool((name) => parseEnchantmentLevel(snbt, name))
}

export function parseEnchantmentLevel(snbt: string, enchantment: string): number {
  return Number(new RegExp(`"${enchantment}": ?(\\d+)`).exec(snbt)?.[1] ?? 0)
}

export function isSameTool(left: Tool, right: Tool): boolean {
  return left.fortune === right.fortune && left.silkTouch === right.silkTouch
}

function createTool(getLevel: (enchantment: string) => number): Tool {
  return { fortune: getLevel('minecraft:fortune'), silkTouch: getLevel('minecraft:silk_touch') > 0 }
}
