import { dependency } from '@spyglassmc/java-edition'
import minecraftData, { type IndexedData } from 'minecraft-data'
import { CHEST_LOOT_TABLES, getChestLootTableId } from '../../src/minecraft/chest-loot-tables.ts'
import { getDialect } from '../../src/minecraft/dialect.ts'
import { NEWEST_PROTOCOL_VERSION } from '../../src/minecraft/versions.ts'

interface CommandTreeNode {
  type: string
  name: string
  executable: boolean
  redirects: string[]
  children: CommandTreeNode[]
  parser?: { parser: string; modifier: object | null }
}

/** Registries that minecraft-data lacks, reduced to the entries that Dropwright can reference. */
const MISSING_REGISTRIES = {
  fluid: Object.keys(dependency.Fluids),
  dimension: ['overworld', 'the_nether', 'the_end'],
  stat_type: 'mined crafted used broken picked_up dropped killed killed_by custom'.split(' '),
  trigger_type: ['player_killed_entity', 'player_generates_container_loot', 'using_item', 'impossible', 'tick'],
  loot_condition_type: 'entity_properties entity_scores inverted all_of any_of random_chance location_check'.split(' '),
  // Spyglass cannot verify these ids. docs/internals/assumptions.md says what they were compared with.
  loot_table: CHEST_LOOT_TABLES.map(getChestLootTableId),
  dialog_type: ['notice', 'confirmation', 'multi_action', 'dialog_list', 'server_links'],
  dialog_body_type: ['plain_message', 'item'],
  dialog_action_type: ['run_command'],
  loot_function_type: ['fill_player_head', 'set_components'],
  entity_sub_predicate_type: ['player', 'entity_type', 'nbt'],
  item_sub_predicate_type: ['custom_data', 'enchantments', 'stored_enchantments', 'damage'],
  data_component_predicate_type: ['custom_data', 'enchantments', 'stored_enchantments', 'damage'],
  'tag/item': ['pickaxes', 'axes', 'shovels', 'hoes', 'swords'],
}

/**
 * Builds the responses to Spyglass's HTTP requests from minecraft-data, keyed by the last URL path segment. A `version`
 * that minecraft-data lacks uses the commands and registries of `NEWEST_PROTOCOL_VERSION`.
 */
export function createGameData(version: string): Record<string, unknown> {
  const versionData = minecraftData(version) as IndexedData | null
  const data = versionData?.blocksArray && versionData.commands ? versionData : minecraftData(NEWEST_PROTOCOL_VERSION)
  const { packFormat, packFormatMinor } = getDialect(version)
  const unusedFields = {
    data_version: 1,
    protocol_version: 1,
    resource_pack_version: 1,
    resource_pack_version_minor: 0,
    build_time: '',
    release_time: '',
    sha1: '',
  }
  const versionEntry = { ...unusedFields, id: version, name: version, type: 'release', stable: true }
  // Spyglass converts minecraft-data's command tree format only if `packFormat` is lower than this snapshot's.
  const snapshotEntry = {
    ...unusedFields,
    id: '26.4-snapshot-8',
    name: '26.4-snapshot-8',
    type: 'snapshot',
    stable: false,
  }
  return {
    versions: [
      { ...snapshotEntry, data_pack_version: packFormat + 1, data_pack_version_minor: 0 },
      { ...versionEntry, data_pack_version: packFormat, data_pack_version_minor: packFormatMinor },
    ],
    commands: convertCommandNode((data.commands as { root: CommandTreeNode }).root),
    block_states: Object.fromEntries(
      data.blocksArray.map(({ name, states = [] }) => [name, convertBlockStates(states)]),
    ),
    registries: { ...MISSING_REGISTRIES, ...listRegistries(data) },
  }
}

function convertCommandNode({ type, executable, redirects, children, parser }: CommandTreeNode): object {
  return {
    type,
    ...(executable && { executable }),
    ...(parser && { parser: parser.parser, properties: parser.modifier ?? undefined }),
    ...(redirects.length > 0 && { redirect: redirects }),
    ...(children.length > 0 && {
      children: Object.fromEntries(children.map((child) => [child.name, convertCommandNode(child)])),
    }),
  }
}

function convertBlockStates(states: { name: string; values?: unknown[] }[]): object[] {
  return [Object.fromEntries(states.map(({ name, values = [true, false] }) => [name, values.map(String)])), {}]
}

function listRegistries(data: IndexedData): Record<string, string[]> {
  const { protocol, loginPacket, soundsByName } = data as unknown as {
    protocol: { types: { SlotComponentType: [string, { mappings: object }] } }
    loginPacket: { dimensionCodec: Record<string, { entries: { key: string }[] }> }
    soundsByName: object
  }
  return {
    block: Object.keys(data.blocksByName),
    item: Object.keys(data.itemsByName),
    entity_type: Object.keys(data.entitiesByName),
    enchantment: Object.keys(data.enchantmentsByName),
    'worldgen/biome': Object.keys(data.biomesByName),
    particle_type: Object.keys(data.particlesByName),
    sound_event: Object.keys(soundsByName),
    custom_stat: Object.keys(data.language).flatMap((key) => /^stat\.minecraft\.(.+)/.exec(key)?.[1] ?? []),
    damage_type: loginPacket.dimensionCodec['minecraft:damage_type']?.entries.map(({ key }) => key) ?? [],
    data_component_type: Object.values(protocol.types.SlotComponentType[1].mappings),
  }
}
