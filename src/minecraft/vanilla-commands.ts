/** The top-level commands of vanilla dedicated servers, in any release from 1.21. */
const VANILLA_COMMANDS = new Set(
  `advancement attribute ban ban-ip banlist bossbar clear clone damage data datapack debug defaultgamemode deop dialog
  difficulty effect enchant execute experience fetchprofile fill fillbiome forceload function gamemode gamerule give
  help item jfr kick kill list locate loot me msg op pardon pardon-ip particle perf place playsound random recipe reload
  return ride rotate save-all save-off save-on say schedule scoreboard seed setblock setidletimeout setworldspawn
  spawnpoint spectate spreadplayers stop stopsound stopwatch summon swing tag team teammsg teleport tell tellraw test
  tick time title tm tp transfer trigger version w waypoint weather whitelist worldborder xp`.split(/\s+/),
)

/** Matches `execute` or `return` up to its first `run` that is outside a quoted string. */
const RUN_PREFIX = /^(?:execute|return) (?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^"'])*?(?<= )run /

/**
 * Prefixes `command`, and each command that follows `run` in it, with `minecraft:`. On a Bukkit server that bypasses
 * a plugin's command of the same name. Returns undefined if one of them is not a vanilla command.
 */
export function qualifyVanillaCommand(command: string): string | undefined {
  const unqualified = command.replace(/^minecraft:/, '')
  if (!VANILLA_COMMANDS.has(unqualified.split(' ', 1)[0] ?? '')) return undefined
  const prefix = RUN_PREFIX.exec(unqualified)?.[0]
  if (prefix === undefined) return `minecraft:${unqualified}`
  const nested = qualifyVanillaCommand(unqualified.slice(prefix.length))
  return nested && `minecraft:${prefix}${nested}`
}

/**
 * Bukkit passes a plugin's command the original sender, and ignores `execute as`. Returns the explanation for the
 * operator if that prevents one of `commands` from running as a player.
 */
export function getPluginCommandProblem(commands: readonly string[]): string | undefined {
  const command = commands.find((candidate) => qualifyVanillaCommand(candidate) === undefined)
  if (command === undefined) return undefined
  return `"${command}" is not a vanilla command, so with source PLAYER it is never sent to Paper, where it would act on the controller instead of the player. Set source to CONSOLE, and put <player> in the command.`
}
