import type { BlockState } from '../world/block-state.ts'
import { getEnchantmentLevel, type ItemStack, createItemStack } from '../world/item-stack.ts'
import type { Random } from '../world/random.ts'
import type { World } from '../world/world.ts'

interface LootContext {
  state: BlockState
  random: Random
  fortune: number
  tool: string
}

/** Counts by item id. Each entry drops as a separate stack. */
type ItemCounts = Record<string, number>

interface LootTable {
  blocks: RegExp
  /** The tools and enchantments with which the block drops itself instead of rolling. */
  selfDropTools?: readonly ('silk_touch' | 'shears')[]
  roll(context: LootContext): ItemCounts | ItemCounts[]
}

const SILK = ['silk_touch'] as const
const SILK_OR_SHEARS = ['silk_touch', 'shears'] as const
const FLINT_CHANCES = [0.1, 0.142_857_15, 0.25, 1]

const rollOreMultiplier = ({ random, fortune }: LootContext): number => Math.max(1, random.nextInt(0, fortune + 1))
const rollUniformBonus = ({ random, fortune }: LootContext, perLevel = 1): number =>
  random.nextInt(0, fortune * perLevel)
const rollTableBonus = ({ random, fortune }: LootContext, chances: number[]): number =>
  Number(random.nextBoolean(chances[Math.min(fortune, chances.length - 1)] ?? 0))
const rollCropBonus = ({ random, fortune }: LootContext): number =>
  Array.from({ length: fortune + 3 }).filter(() => random.nextBoolean(0.571_428_6)).length
const getAge = ({ state }: LootContext): number => Number(state.properties['age'])

const createOreTable = (name: string, item: string, min = 1, max = 1): LootTable => ({
  blocks: new RegExp(`^(deepslate_)?${name}_ore$`),
  selfDropTools: SILK,
  roll: (context) => ({ [item]: context.random.nextInt(min, max) * rollOreMultiplier(context) }),
})

const createUniformTable = (blocks: RegExp, item: string, min: number, max: number, cap = Infinity): LootTable => ({
  blocks,
  selfDropTools: SILK,
  roll: (context) => ({ [item]: Math.min(cap, context.random.nextInt(min, max) + rollUniformBonus(context)) }),
})

const createSeedCropTable = (blocks: RegExp, crop: string, seeds: string, matureAge: number): LootTable => ({
  blocks,
  roll: (context) =>
    getAge(context) === matureAge ? { [crop]: 1, [seeds]: 1 + rollCropBonus(context) } : { [seeds]: 1 },
})

const createRootCropTable = (blocks: RegExp, item: string, poisonChance: number): LootTable => ({
  blocks,
  roll: (context) =>
    getAge(context) === 7
      ? [
          { [item]: 1 },
          { [item]: 1 + rollCropBonus(context) },
          { poisonous_potato: Number(context.random.nextBoolean(poisonChance)) },
        ]
      : { [item]: 1 },
})

const createFixedTable = (
  blocks: RegExp,
  drops: ItemCounts,
  selfDropTools: LootTable['selfDropTools'] = SILK,
): LootTable => ({ blocks, selfDropTools, roll: () => drops })

function rollLeaves(context: LootContext): ItemCounts {
  const tree = context.state.name.replace('_leaves', '')
  const saplingChances =
    tree === 'jungle' ? [0.025, 0.027_777_778, 0.031_25, 0.041_666_668, 0.1] : [0.05, 0.0625, 0.083_333_336, 0.1]
  const appleChances = [0.005, 0.005_555_555_7, 0.006_25, 0.008_333_334, 0.025]
  return {
    [tree.endsWith('azalea') ? tree : `${tree}_sapling`]:
      tree === 'mangrove' ? 0 : rollTableBonus(context, saplingChances),
    stick: rollTableBonus(context, [0.02, 0.022_222_223, 0.025, 0.033_333_335, 0.1]) * context.random.nextInt(1, 2),
    apple: tree === 'oak' || tree === 'dark_oak' ? rollTableBonus(context, appleChances) : 0,
  }
}

const TABLES: readonly LootTable[] = [
  createOreTable('coal', 'coal'),
  createOreTable('diamond', 'diamond'),
  createOreTable('emerald', 'emerald'),
  createOreTable('iron', 'raw_iron'),
  createOreTable('gold', 'raw_gold'),
  createOreTable('nether_quartz', 'quartz'),
  createOreTable('copper', 'raw_copper', 2, 5),
  createOreTable('lapis', 'lapis_lazuli', 4, 9),
  createOreTable('nether_gold', 'gold_nugget', 2, 6),
  createUniformTable(/redstone_ore$/, 'redstone', 4, 5),
  createUniformTable(/^glowstone$/, 'glowstone_dust', 2, 4, 4),
  createUniformTable(/^sea_lantern$/, 'prismarine_crystals', 2, 3, 5),
  createUniformTable(/^melon$/, 'melon_slice', 3, 7, 9),
  createUniformTable(/^creaking_heart$/, 'resin_clump', 1, 3, 9),
  createSeedCropTable(/^wheat$/, 'wheat', 'wheat_seeds', 7),
  createSeedCropTable(/^beetroots$/, 'beetroot', 'beetroot_seeds', 3),
  createRootCropTable(/^carrots$/, 'carrot', 0),
  createRootCropTable(/^potatoes$/, 'potato', 0.02),
  {
    blocks: /^amethyst_cluster$/,
    selfDropTools: SILK,
    roll: (context) => ({ amethyst_shard: context.tool.endsWith('_pickaxe') ? 4 * rollOreMultiplier(context) : 2 }),
  },
  {
    blocks: /^nether_wart$/,
    roll: (context) => ({
      nether_wart: getAge(context) === 3 ? context.random.nextInt(2, 4) + rollUniformBonus(context) : 1,
    }),
  },
  {
    blocks: /^sweet_berry_bush$/,
    roll: (context) => ({
      sweet_berries:
        getAge(context) < 2 ? 0 : getAge(context) - context.random.nextInt(0, 1) + rollUniformBonus(context),
    }),
  },
  { blocks: /^cocoa$/, roll: (context) => ({ cocoa_beans: getAge(context) === 2 ? 3 : 1 }) },
  {
    blocks: /^(short_grass|fern)$/,
    selfDropTools: ['shears'],
    roll: (context) => ({ wheat_seeds: context.random.nextBoolean(0.125) ? 1 + rollUniformBonus(context, 2) : 0 }),
  },
  {
    blocks: /^(tall_grass|large_fern)$/,
    roll: ({ random }) => ({ wheat_seeds: Number(random.nextBoolean(0.125)) }),
  },
  {
    blocks: /^gravel$/,
    selfDropTools: SILK,
    roll: (context) => ({ [rollTableBonus(context, FLINT_CHANCES) ? 'flint' : 'gravel']: 1 }),
  },
  {
    blocks: /^gilded_blackstone$/,
    selfDropTools: SILK,
    roll: (context): ItemCounts =>
      rollTableBonus(context, FLINT_CHANCES) ? { gold_nugget: context.random.nextInt(2, 5) } : { gilded_blackstone: 1 },
  },
  { blocks: /_leaves$/, selfDropTools: SILK_OR_SHEARS, roll: rollLeaves },
  {
    blocks: /^(weeping|twisting)_vines(_plant)?$/,
    selfDropTools: SILK_OR_SHEARS,
    roll: (context) => ({ [getItemId(context.state)]: rollTableBonus(context, [0.33, 0.55, 0.77, 1]) }),
  },
  { blocks: /^dead_bush$/, selfDropTools: ['shears'], roll: ({ random }) => ({ stick: random.nextInt(0, 2) }) },
  createFixedTable(/^stone$/, { cobblestone: 1 }),
  createFixedTable(/^deepslate$/, { cobbled_deepslate: 1 }),
  createFixedTable(/^(grass_block|podzol|mycelium)$/, { dirt: 1 }),
  createFixedTable(/^(farmland|dirt_path)$/, { dirt: 1 }, []),
  createFixedTable(/_nylium$/, { netherrack: 1 }),
  createFixedTable(/^clay$/, { clay_ball: 4 }),
  createFixedTable(/^snow_block$/, { snowball: 4 }),
  createFixedTable(/^bookshelf$/, { book: 3 }),
  createFixedTable(/^ender_chest$/, { obsidian: 8 }),
  createFixedTable(/^cobweb$/, { string: 1 }, SILK_OR_SHEARS),
  createFixedTable(/^(vine|seagrass|glow_lichen|nether_sprouts|hanging_roots)$/, {}, ['shears']),
  createFixedTable(/glass(_pane)?$(?<!tinted_glass)|^(packed_|blue_)?ice$|^sculk|_amethyst_bud$|^bee_nest$/, {}),
  createFixedTable(/^(spawner|trial_spawner|budding_amethyst|cake|bedrock|air)$/, {}, []),
]

const getItemId = ({ name }: BlockState): string => name.replace(/_plant$/, '')

/** Rolls the vanilla drops of `state`. A block without a table drops the item of the same id, if one exists. */
export function rollBlockLoot({ random, data }: World, state: BlockState, tool: ItemStack | undefined): ItemStack[] {
  const table = TABLES.find(({ blocks }) => blocks.test(state.name))
  const dropsItself = table?.selfDropTools?.some((id) => tool?.id === id || getEnchantmentLevel(tool, id) > 0)
  const context = { state, random, fortune: getEnchantmentLevel(tool, 'fortune'), tool: tool?.id ?? 'air' }
  return [table && !dropsItself ? table.roll(context) : { [getItemId(state)]: 1 }]
    .flat()
    .flatMap((counts) => Object.entries(counts))
    .filter(([item, count]) => count > 0 && item in data.itemsByName)
    .map(([item, count]) => createItemStack(item, count))
}
