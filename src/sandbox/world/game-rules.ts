/** Each rule's default, and the name that it has from 1.21.11. */
export const GAME_RULES = {
  sendCommandFeedback: [true, 'send_command_feedback'],
  logAdminCommands: [true, 'log_admin_commands'],
  commandBlockOutput: [true, 'command_block_output'],
  spectatorsGenerateChunks: [true, 'spectators_generate_chunks'],
  keepInventory: [false, 'keep_inventory'],
  doTileDrops: [true, 'block_drops'],
  doMobLoot: [true, 'mob_drops'],
  doMobSpawning: [true, 'spawn_mobs'],
  doDaylightCycle: [true, 'advance_time'],
  doWeatherCycle: [true, 'advance_weather'],
  doImmediateRespawn: [false, 'immediate_respawn'],
  fallDamage: [true, 'fall_damage'],
  showDeathMessages: [true, 'show_death_messages'],
  announceAdvancements: [true, 'show_advancement_messages'],
  randomTickSpeed: [3, 'random_tick_speed'],
  maxCommandChainLength: [65_536, 'max_command_sequence_length'],
  maxCommandForkCount: [65_536, 'max_command_forks'],
  commandModificationBlockLimit: [32_768, 'max_block_modifications'],
} as const

export type GameRule = keyof typeof GAME_RULES
export type GameRules = {
  [Rule in GameRule]: (typeof GAME_RULES)[Rule][0] extends boolean ? boolean : number
}

export function createDefaultGameRules(): GameRules {
  return Object.fromEntries(Object.entries(GAME_RULES).map(([rule, [value]]) => [rule, value])) as GameRules
}
