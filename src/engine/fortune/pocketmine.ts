import type { BlockYield, Chance, Drop } from './rules.ts'
import { blockYield, chanceByLevel, oreYields, singleDrop, uniformAmount } from './yield-builders.ts'

function weightedDrop(item: string, min = 1, maxBase = min): Drop {
  return { item, amount: { formula: 'weighted', min, maxBase } }
}

function discreteDrop(item: string, min: number, maxBase: number): Drop {
  return { item, amount: { formula: 'discrete', min, maxBase } }
}

function binomialDrop(item: string, min: number): Drop {
  return { item, amount: { formula: 'binomial', min, minRolls: 3, chance: 4 / 7 } }
}

function divisorChance(divisorBase: number, divisorSubtractPerLevel: number): Chance {
  return { formula: 'bonusChanceDivisor', divisorBase, divisorSubtractPerLevel }
}

const FLINT_CHANCE = divisorChance(10, 3)
const SAPLING_CHANCE = divisorChance(20, 4)
const VINES_CHANCE: Chance = { formula: 'bonusChanceFixed', chanceBase: 1 / 3, addedChancePerLevel: 2 / 9 }
const APPLE = singleDrop('apple', divisorChance(200, 20))
const STICKS: Drop = { item: 'stick', amount: uniformAmount(1, 2), chance: divisorChance(50, 5) }

/** PocketMine's yield for each block that its Fortune functions apply to. */
export const POCKETMINE_YIELDS: readonly BlockYield[] = [
  ...oreYields('coal', weightedDrop('coal')),
  ...oreYields('copper', weightedDrop('raw_copper', 2, 5)),
  ...oreYields('diamond', weightedDrop('diamond')),
  ...oreYields('emerald', weightedDrop('emerald')),
  ...oreYields('gold', weightedDrop('raw_gold')),
  ...oreYields('iron', weightedDrop('raw_iron')),
  ...oreYields('lapis', weightedDrop('lapis_lazuli', 4, 9)),
  ...oreYields('redstone', discreteDrop('redstone', 4, 5)),
  blockYield('nether_quartz_ore', weightedDrop('quartz')),
  blockYield('nether_gold_ore', weightedDrop('gold_nugget', 2, 6)),
  blockYield('amethyst_cluster', weightedDrop('amethyst_shard', 4)),

  blockYield('glowstone', { ...discreteDrop('glowstone_dust', 2, 4), cap: 4 }),
  blockYield('melon', { ...discreteDrop('melon_slice', 3, 7), cap: 9 }),
  blockYield('sea_lantern', { ...discreteDrop('prismarine_crystals', 2, 3), cap: 5 }),
  blockYield('gravel', { ...singleDrop('flint', FLINT_CHANCE), otherwise: singleDrop('gravel') }),
  blockYield('gilded_blackstone', {
    ...singleDrop('gold_nugget', FLINT_CHANCE),
    amount: uniformAmount(2, 5),
    otherwise: singleDrop('gilded_blackstone'),
  }),

  blockYield('wheat', singleDrop('wheat'), binomialDrop('wheat_seeds', 0)),
  blockYield('beetroots', singleDrop('beetroot'), binomialDrop('beetroot_seeds', 0)),
  blockYield('carrots', binomialDrop('carrot', 1)),
  blockYield('potatoes', binomialDrop('potato', 1), singleDrop('poisonous_potato', chanceByLevel(0.02))),
  blockYield('nether_wart', discreteDrop('nether_wart', 2, 4)),

  ...['short_grass', 'fern'].map((block) => blockYield(block, singleDrop('wheat_seeds', divisorChance(8, 2)))),
  ...['twisting_vines', 'weeping_vines'].map((vines) => blockYield(vines, singleDrop(vines, VINES_CHANCE))),
  ...['oak', 'dark_oak', 'acacia', 'birch', 'jungle', 'spruce'].map((tree) =>
    blockYield(
      `${tree}_leaves`,
      singleDrop(`${tree}_sapling`, SAPLING_CHANCE),
      STICKS,
      ...(tree.endsWith('oak') ? [APPLE] : []),
    ),
  ),
]
