import type { MobGroup } from '../../engine/cards/rules.ts'
import { getMobCategory, listMobIds } from '../../minecraft/registry.ts'

/** The mob groups of TradingCards, unchanged: phantom is passive and strider is hostile. */
const PLUGIN_GROUPS = {
  hostile: `blaze cave_spider creeper drowned elder_guardian endermite evoker ghast guardian hoglin husk
    magma_cube piglin pillager ravager shulker silverfish skeleton slime spider stray strider vex vindicator
    witch wither_skeleton zoglin zombie zombie_villager zombified_piglin`,
  neutral: 'bee dolphin enderman fox goat iron_golem llama panda polar_bear snow_golem wolf',
  passive: `bat cat chicken cod cow donkey horse mooshroom mule parrot phantom pig pufferfish rabbit salmon
    sheep skeleton_horse squid trader_llama tropical_fish turtle villager wandering_trader`,
  boss: 'ender_dragon wither',
}

const PLUGIN_GROUP_BY_MOB = new Map(
  Object.entries(PLUGIN_GROUPS).flatMap(([group, mobs]) => mobs.split(/\s+/).map((mob) => [mob, group as MobGroup])),
)

export function getDefaultMobGroups(): Record<string, MobGroup> {
  return Object.fromEntries(
    [...listMobIds()].map((mob) => [mob, PLUGIN_GROUP_BY_MOB.get(mob) ?? getMobCategory(mob) ?? 'all']),
  )
}

/** Lists the mobs that have no group in TradingCards, and so never drop a card in the plugin. */
export function listMobsUnknownToPlugin(): string[] {
  return [...listMobIds()].filter((mob) => !PLUGIN_GROUP_BY_MOB.has(mob))
}
