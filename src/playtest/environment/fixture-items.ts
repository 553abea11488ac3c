import { randomUUID } from 'node:crypto'
import type { Bot } from 'mineflayer'
import { getBlockMaterial } from '../client/digging.ts'
import { FIXTURE_ITEM_KEY } from '../client/stacks.ts'

export type Enchantments = Readonly<Record<string, number>>

const FILLER_DATA = `{${FIXTURE_ITEM_KEY}:"filler"}`
export const FILLER = `wooden_shovel[custom_data=${FILLER_DATA}]`
export const ANY_FILLER = `*[custom_data~${FILLER_DATA}]`

const TOOL_DATA = `{${FIXTURE_ITEM_KEY}:"tool"}`
export const ANY_TOOL = `*[custom_data~${TOOL_DATA}]`

export function formatToolArgument(tool: string, enchantments: Enchantments): string {
  const levels = Object.entries(enchantments).map(([id, level]) => `${id}:${level}`)
  const enchantmentComponent = levels.length > 0 ? `,enchantments={${levels.join(',')}}` : ''
  return `${tool}[custom_data=${TOOL_DATA},unbreakable={}${enchantmentComponent}]`
}

/** Returns the name in a block state: `wheat` for `wheat[age=7]`. */
export function getBlockName(state: string): string {
  return state.replace(/\[.*/, '')
}

/** Returns the diamond tool that mines `block` fastest. */
export function getBestTool(bot: Bot, block: string): string {
  const material = getBlockMaterial(bot.registry.blocksByName[block] ?? {})
  return `diamond_${/mineable\/(\w+)/.exec(material)?.[1] ?? 'pickaxe'}`
}

/** Returns the block that must be below `block`, so that a plant does not break by itself. */
export function getSoilBlock(block: string): string {
  if (block === 'nether_wart') return 'soul_sand'
  return /^(wheat|carrots|potatoes|beetroots|\w+_crop|(melon|pumpkin)_stem)$/.test(block) ? 'farmland' : 'dirt'
}

/** Returns a random UUID, as a string and as an SNBT int array. */
export function createUuid(): { uuid: string; nbtUuid: string } {
  const uuid = randomUUID()
  const bytes = Buffer.from(uuid.replaceAll('-', ''), 'hex')
  return { uuid, nbtUuid: `[I;${[0, 4, 8, 12].map((offset) => bytes.readInt32BE(offset)).join(',')}]` }
}
