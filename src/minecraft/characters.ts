/** A server kicks a client that sends a control character or `§`. An unpaired surrogate cannot be encoded. */
// oxlint-disable-next-line no-control-regex
const FORBIDDEN = /[\u0000-\u001f\u007f§\p{Surrogate}]/gu

const REPLACEMENT = '\ufffd'

export function hasForbiddenCharacter(command: string): boolean {
  return command.search(FORBIDDEN) >= 0
}

/** Escapes for JSON and 1.21.5+ SNBT. Also escapes repeated spaces, which older Paper collapses over RCON. */
export function escapeForbidden(text: string): string {
  return text
    .replace(FORBIDDEN, (character) =>
      character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
    .replaceAll('  ', ' \\u0020')
}

/** Replaces forbidden characters with U+FFFD, for syntax that has no escapes. */
export function replaceForbidden(text: string): string {
  return text.replace(FORBIDDEN, REPLACEMENT)
}

/** Quotes `text` as a command string, with the quotation mark that needs fewer escapes. */
export function quoteString(text: string): string {
  const mark = text.split('"').length > text.split("'").length ? "'" : '"'
  return mark + text.replaceAll('\\', '\\\\').replaceAll(mark, `\\${mark}`) + mark
}
