import { NAMED_COLORS } from './colors.ts'
import type { Span, Style } from './spans.ts'

const COLOR_NAMES = [...NAMED_COLORS.keys()]

const DECORATION_CODES: Record<string, Style> = {
  k: { obfuscated: true },
  l: { bold: true },
  m: { strikethrough: true },
  n: { underlined: true },
  o: { italic: true },
}

/** Matches `&6`, `&#rrggbb`, Bukkit's `&x&r&r&g&g&b&b` and `{#rrggbb}`. `§` is equivalent to `&`. */
export const COLOR_CODE = /[&§](?:#[\da-f]{6}|x(?:[&§][\da-f]){6}|[\da-fk-or])|\{#[\da-f]{6}\}/i

const CAPTURED_COLOR_CODE = new RegExp(`(${COLOR_CODE.source})`, 'i')

/** Parses text with colour codes. A `&` that does not start a code, as in "Tom & Jerry", is literal. */
export function parseColorCodes(source: string): Span[] {
  const spans: Span[] = []
  let style: Style = {}
  normalizeLeadingHex(source)
    .split(CAPTURED_COLOR_CODE)
    .forEach((part, index) => {
      if (index % 2 === 1) style = applyColorCode(style, part)
      else if (part) spans.push({ ...style, text: part })
    })
  return spans
}

/** Converts a leading `#rrggbb` to a colour code. Elsewhere it is literal, as in "Card #100000". */
export function normalizeLeadingHex(source: string): string {
  return source.replace(/^#[\da-f]{6}/i, '&$&')
}

/** Returns `style` with `code` applied. A colour resets all decorations, as in the game. */
export function applyColorCode(style: Style, code: string): Style {
  const digits = code.toLowerCase().replace(/[&§#x{}]/g, '')
  if (digits.length === 6) return { color: `#${digits}` }
  if (digits === 'r') return {}
  const decoration = DECORATION_CODES[digits]
  return decoration ? { ...style, ...decoration } : { color: COLOR_NAMES[Number.parseInt(digits, 16)] }
}
