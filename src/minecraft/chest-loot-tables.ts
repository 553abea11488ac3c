const STRUCTURES = `abandoned_mineshaft ancient_city ancient_city_ice_box bastion_bridge bastion_hoglin_stable
  bastion_other bastion_treasure buried_treasure desert_pyramid end_city_treasure igloo_chest jungle_temple
  jungle_temple_dispenser nether_bridge pillager_outpost ruined_portal shipwreck_map shipwreck_supply
  shipwreck_treasure simple_dungeon spawn_bonus_chest stronghold_corridor stronghold_crossing stronghold_library
  underwater_ruin_big underwater_ruin_small woodland_mansion`
/** Some chests use `reward`. The other `reward_` tables belong to vaults, which a player does not open as a container. */
const TRIAL_CHAMBERS = 'corridor entrance intersection intersection_barrel reward supply'
const VILLAGES = `armorer butcher cartographer desert_house fisher fletcher mason plains_house savanna_house shepherd
  snowy_house taiga_house tannery temple toolsmith weaponsmith`

/** The loot tables of vanilla's generated containers, without `minecraft:chests/`. */
export const CHEST_LOOT_TABLES: readonly string[] = [
  ...STRUCTURES.split(/\s+/),
  ...TRIAL_CHAMBERS.split(/\s+/).map((name) => `trial_chambers/${name}`),
  ...VILLAGES.split(/\s+/).map((name) => `village/village_${name}`),
]

/** Whether `table`, as a `ChestEvent` names it, belongs to another data pack. */
export function isCustomLootTable(table: string): boolean {
  return table.includes(':')
}

/** Returns the full id of a table as a `ChestEvent` names it. */
export function getChestLootTableId(table: string): string {
  return isCustomLootTable(table) ? table : `minecraft:chests/${table}`
}
