import { interpolateColor, parseColor } from './colors.ts'
import { splitIntoCharacters, type Click, DECORATIONS, type Span, toSpans, type Style, type Text } from './spans.ts'

/** Applies a tag to the spans that it encloses. Inner tags have already been applied, and take precedence. */
export type TagEffect = (spans: Span[]) => Span[]

const ALIASES = new Map([
  ['b', 'bold'],
  ['i', 'italic'],
  ['em', 'italic'],
  ['u', 'underlined'],
  ['st', 'strikethrough'],
  ['obf', 'obfuscated'],
  ['c', 'color'],
  ['colour', 'color'],
  ['br', 'newline'],
  ['tr', 'lang'],
  ['translate', 'lang'],
])

const CLICK_ACTIONS: Click['action'][] = ['run_command', 'suggest_command', 'open_url', 'copy_to_clipboard']
const RAINBOW = ['#ff0000', '#ffff00', '#00ff00', '#00ffff', '#0000ff', '#ff00ff']

export function normalizeTagName(name: string): string {
  const lowerCase = name.toLowerCase()
  return ALIASES.get(lowerCase) ?? lowerCase
}

export function createStyleEffect(style: Style): TagEffect {
  return (spans) => toSpans(spans, style)
}

/** Returns the effect of the enclosing tag `name`, or undefined if the tag is unknown. */
export function getTagEffect(name: string, args: string[], parse: (source: string) => Text): TagEffect | undefined {
  const [first = '', ...others] = args
  const color = parseColor(name === 'color' ? first : name)
  if (color) return createStyleEffect({ color })

  const negated = name.startsWith('!')
  const decoration = DECORATIONS.find((candidate) => candidate === normalizeTagName(negated ? name.slice(1) : name))
  if (decoration) return createStyleEffect({ [decoration]: !negated && first !== 'false' })

  const value = others.join(':')
  const action = CLICK_ACTIONS.find((candidate) => candidate === first)
  if (name === 'click' && action) return createStyleEffect({ click: { action, value } })
  if (name === 'hover' && first === 'show_text') return createStyleEffect({ hover: parse(value) })
  if (name === 'rainbow') return createGradientEffect(RAINBOW)
  if (name !== 'gradient') return undefined

  const stops = args.flatMap((argument) => parseColor(argument) ?? [])
  return createGradientEffect(stops.length > 0 ? stops : ['white', 'black'])
}

function createGradientEffect(stops: readonly string[]): TagEffect {
  return (spans) =>
    splitIntoCharacters(spans).map((character, index, { length }) =>
      character.color ? character : { ...character, color: interpolateColor(stops, index / Math.max(1, length - 1)) },
    )
}
