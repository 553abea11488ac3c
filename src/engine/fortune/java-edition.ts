import type { BlockYield, Drop } from './rules.ts'
import { blockYield, chanceByLevel, oreYields, singleDrop, uniformAmount } from './yield-builders.ts'

function oreDrop(item: string, min = 1, max = min): Drop {
  return { item, amount: { formula: 'oreDrops', min, max } }
}

function uniformBonusDrop(item: string, min: number, max: number, perLevel = 1): Drop {
  return { item, amount: { formula: 'uniformBonus', min, max, perLevel } }
}

function binomialDrop(item: string, min: number): Drop {
  return { item, amount: { formula: 'binomial', min, minRolls: 3, chance: 0.5714286 } }
}

const FLINT_CHANCE = chanceByLevel(0.1, 0.14285715, 0.25, 1)
const SAPLING_CHANCE = chanceByLevel(0.05, 0.0625, 0.083333336, 0.1)
const APPLE = singleDrop('apple', chanceByLevel(0.005, 0.0055555557, 0.00625, 0.008333334, 0.025))
const STICKS: Drop = {
  item: 'stick',
  amount: uniformAmount(1, 2),
  chance: chanceByLevel(0.02, 0.022222223, 0.025, 0.033333335, 0.1),
}

/** Vanilla's yield for each block that Fortune affects, when it is ripe and broken with the right tool. */
export const JAVA_EDITION_YIELDS: readonly BlockYield[] = [
  ...oreYields('coal', oreDrop('coal')),
  ...oreYields('copper', oreDrop('raw_copper', 2, 5)),
  ...oreYields('diamond', oreDrop('diamond')),
  ...oreYields('emerald', oreDrop('emerald')),
  ...oreYields('gold', oreDrop('raw_gold')),
  ...oreYields('iron', oreDrop('raw_iron')),
  ...oreYields('lapis', oreDrop('lapis_lazuli', 4, 9)),
  ...oreYields('redstone', uniformBonusDrop('redstone', 4, 5)),
  blockYield('nether_quartz_ore', oreDrop('quartz')),
  blockYield('nether_gold_ore', oreDrop('gold_nugget', 2, 6)),
  blockYield('amethyst_cluster', oreDrop('amethyst_shard', 4)),

  blockYield('glowstone', { ...uniformBonusDrop('glowstone_dust', 2, 4), cap: 4 }),
  blockYield('sea_lantern', { ...uniformBonusDrop('prismarine_crystals', 2, 3), cap: 5 }),
  blockYield('melon', { ...uniformBonusDrop('melon_slice', 3, 7), cap: 9 }),
  blockYield('creaking_heart', { ...uniformBonusDrop('resin_clump', 1, 3), cap: 9 }),
  blockYield('gravel', { ...singleDrop('flint', FLINT_CHANCE), otherwise: singleDrop('gravel') }),
  blockYield('gilded_blackstone', {
    item: 'gold_nugget',
    amount: uniformAmount(2, 5),
    chance: FLINT_CHANCE,
    otherwise: singleDrop('gilded_blackstone'),
  }),

  blockYield('wheat', singleDrop('wheat'), binomialDrop('wheat_seeds', 1)),
  blockYield('beetroots', singleDrop('beetroot'), binomialDrop('beetroot_seeds', 1)),
  blockYield('carrots', binomialDrop('carrot', 2)),
  blockYield('potatoes', binomialDrop('potato', 2), singleDrop('poisonous_potato', chanceByLevel(0.02))),
  blockYield('nether_wart', uniformBonusDrop('nether_wart', 2, 4)),
  blockYield('sweet_berry_bush', uniformBonusDrop('sweet_berries', 2, 3)),

  ...['short_grass', 'fern'].map((block) =>
    blockYield(block, { ...uniformBonusDrop('wheat_seeds', 1, 1, 2), chance: chanceByLevel(0.125) }),
  ),
  ...['twisting_vines', 'weeping_vines'].flatMap((vines) =>
    [vines, `${vines}_plant`].map((block) => blockYield(block, singleDrop(vines, chanceByLevel(0.33, 0.55, 0.77, 1)))),
  ),
  ...['oak', 'dark_oak'].map((tree) =>
    blockYield(`${tree}_leaves`, singleDrop(`${tree}_sapling`, SAPLING_CHANCE), STICKS, APPLE),
  ),
  ...['acacia', 'birch', 'cherry', 'pale_oak', 'spruce'].map((tree) =>
    blockYield(`${tree}_leaves`, singleDrop(`${tree}_sapling`, SAPLING_CHANCE), STICKS),
  ),
  ...['azalea', 'flowering_azalea'].map((bush) =>
    blockYield(`${bush}_leaves`, singleDrop(bush, SAPLING_CHANCE), STICKS),
  ),
  blockYield(
    'jungle_leaves',
    singleDrop('jungle_sapling', chanceByLevel(0.025, 0.027777778, 0.03125, 0.041666668, 0.1)),
    STICKS,
  ),
  blockYield('mangrove_leaves', STICKS),
]
