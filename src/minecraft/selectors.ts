import { quoteString, replaceForbidden } from './characters.ts'

/** Selects the player `name`, alive or on the death screen. `filters` are further selector options, such as `x=0`. */
export function formatPlayerSelector(name: string, ...filters: string[]): string {
  return `@a[${[formatNameOption(name), ...filters].join(',')},limit=1]`
}

/** Selects the player `name` only while alive, because items given to a dead player are lost at respawn. */
export function formatLivingPlayerSelector(name: string, ...filters: string[]): string {
  return `@e[type=player,${[formatNameOption(name), ...filters].join(',')},limit=1]`
}

/**
 * Quotes `name` for a selector's `name` option. An offline-mode server accepts any printable ASCII in a name, such as
 * `@a` or `*`, and Bedrock names may contain spaces. A name must therefore never be used directly as a target or score
 * holder.
 */
export function quotePlayerName(name: string): string {
  return /^[\w.+-]+$/.test(name) ? name : replaceForbidden(quoteString(name))
}

function formatNameOption(name: string): string {
  return `name=${quotePlayerName(name)}`
}
