import { parseMiniMessage } from '../minecraft/mini-message.ts'
import { toPlainText } from '../minecraft/text.ts'
import { findClosest } from './suggest.ts'
import type { YamlCursor } from './yaml/yaml-cursor.ts'

/** Matches `{word}` too: that is neither SNBT nor JSON, whose braces are empty or contain a colon. */
const PLACEHOLDER = /%[a-z][\w-]{2,}%|\{[a-z][\w-]*\}|<[a-z][\w-]*>|[%$]player\b|\[player\]/gi
const QUOTED_STRING = /"(?:[^"\\]|\\.)*"|(?<!\w)'(?:[^'\\]|\\.)*'/g

/** Warns of unknown placeholders in `commands`. Only the player's name is substituted in a reward command. */
export function checkPlaceholders(commands: string[], cursor: YamlCursor): void {
  commands.forEach((command, index) => {
    const unquoted = command.replaceAll(QUOTED_STRING, '')
    const unknownToken = command
      .match(PLACEHOLDER)
      ?.find(
        (token) =>
          token !== '<player>' && (isDefinitePlaceholder(token) || (unquoted.includes(token) && !isMarkup(token))),
      )
    if (unknownToken) {
      const message = `${unknownToken} is not a placeholder, so it is sent to the server unchanged. Use <player> or %player% for the player's name.`
      cursor.at(index).warn('unknown-placeholder', message)
    }
  })
}

/** Whether `token` is a placeholder even inside quotes: a synonym of "player", or PlaceholderAPI's `%a_b%`. */
function isDefinitePlaceholder(token: string): boolean {
  return (
    /player|^.(name|user|username|nick|uuid|winner).$|^%[a-z]{2,}_/i.test(token) ||
    (/^.p/i.test(token) && findClosest(token.slice(1, -1), ['player']) !== undefined)
  )
}

/** Whether `token` is a style such as `<gold>`, which plugin commands accept, or a sender such as `<Server>`. */
function isMarkup(token: string): boolean {
  return /^<[A-Z][a-z]/.test(token) || toPlainText(parseMiniMessage(token, {})) !== token
}
