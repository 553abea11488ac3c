import { getDialect } from '../../minecraft/dialect.ts'

/** Runs the vanilla commands that set up a playtest. */
export interface CommandRunner {
  /** Runs a command, given without its slash, and resolves with its feedback. Rejects if it fails. */
  run(command: string): Promise<string[]>
  /** Resolves once the server has finished `count` more ticks. */
  waitForTicks(count: number): Promise<void>
}

/** Prefixes the command's name with `minecraft:`, because a plugin may have overridden the plain name. */
export function addNamespace(command: string): string {
  const addPrefix = (name: string) => (name.includes(':') ? name : `minecraft:${name}`)
  const prefixedCommand = command.replace(/^\S+/, addPrefix)
  return prefixedCommand.startsWith('minecraft:execute ')
    ? prefixedCommand.replace(/(?<= run )\S+/, addPrefix)
    : prefixedCommand
}

const NO_CHANGE_PATTERN =
  /No blocks were filled|Could not set the block|No chunks were|No entity was found|No items were found|is already set to/

/** Runs `command`, and ignores the error that the server reports when the command has nothing to change. */
export async function runIdempotent(commandRunner: CommandRunner, command: string): Promise<void> {
  try {
    await commandRunner.run(command)
  } catch (error) {
    if (!(error instanceof Error && NO_CHANGE_PATTERN.test(error.message))) throw error
  }
}

/** The name of each game rule since 1.21.11. */
const SNAKE_CASE_GAME_RULES = {
  doMobLoot: 'mob_drops',
  doMobSpawning: 'spawn_mobs',
  randomTickSpeed: 'random_tick_speed',
}

/** Sets a game rule in every dimension, because each Paper world has its own. */
export async function setGameRule(
  { commandRunner, minecraftVersion }: { commandRunner: CommandRunner; minecraftVersion: string },
  rule: keyof typeof SNAKE_CASE_GAME_RULES,
  value: boolean | number,
): Promise<void> {
  const name = getDialect(minecraftVersion).snakeCaseGameRules ? SNAKE_CASE_GAME_RULES[rule] : rule
  const dimensions = ['overworld', 'the_nether', 'the_end']
  await Promise.all(
    dimensions.map((id) => runIdempotent(commandRunner, `execute in ${id} run gamerule ${name} ${value}`)),
  )
}

/** Wraps `command` in `execute` with the given `subcommands`, and merges the two if it is already an `execute`. */
export function wrapInExecute(subcommands: string, command: string): string {
  return `execute ${subcommands} ${command.startsWith('execute ') ? command.slice('execute '.length) : `run ${command}`}`
}
