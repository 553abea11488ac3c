/** Returns `id` in the engine's form: NFKC-normalized, trimmed, lower case and without `minecraft:`. */
export function normalizeId(id: string): string {
  return id
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/^minecraft:/, '')
}

/** Plugins list NPCs as players, often under a real player's name, but with a version 2 UUID. */
export function isNpc(uuid: string): boolean {
  return uuid[14] === '2'
}

/** Returns the dimension id of a Bukkit world name. Paper identifies a custom world by its lower-case name. */
export function getDimensionId(world: string, levelName: string): string {
  const name = world.toLowerCase()
  const level = levelName.toLowerCase()
  if (name === level) return 'minecraft:overworld'
  if (name === `${level}_nether`) return 'minecraft:the_nether'
  if (name === `${level}_the_end`) return 'minecraft:the_end'
  return name.includes(':') ? name : `minecraft:${name.replaceAll(' ', '_')}`
}
