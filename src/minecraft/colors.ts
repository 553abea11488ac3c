/** The named colours, in the order of their codes `0` to `f`. */
export const NAMED_COLORS: ReadonlyMap<string, string> = new Map([
  ['black', '#000000'],
  ['dark_blue', '#0000aa'],
  ['dark_green', '#00aa00'],
  ['dark_aqua', '#00aaaa'],
  ['dark_red', '#aa0000'],
  ['dark_purple', '#aa00aa'],
  ['gold', '#ffaa00'],
  ['gray', '#aaaaaa'],
  ['dark_gray', '#555555'],
  ['blue', '#5555ff'],
  ['green', '#55ff55'],
  ['aqua', '#55ffff'],
  ['red', '#ff5555'],
  ['light_purple', '#ff55ff'],
  ['yellow', '#ffff55'],
  ['white', '#ffffff'],
])

/** Normalizes a colour name or `#rrggbb`. Returns undefined if `input` is not a colour. */
export function parseColor(input: string): string | undefined {
  const color = input.toLowerCase().replace('grey', 'gray')
  return NAMED_COLORS.has(color) || /^#[\da-f]{6}$/.test(color) ? color : undefined
}

/** Interpolates linearly between the evenly spaced `stops`, at a `position` from 0 to 1. */
export function interpolateColor(stops: readonly string[], position: number): string {
  const scaled = position * (stops.length - 1)
  const from = getRgbChannels(stops[Math.floor(scaled)]!)
  const to = getRgbChannels(stops[Math.ceil(scaled)]!)
  const mixed = from.map((channel, index) => Math.round(channel + (to[index]! - channel) * (scaled % 1)))
  return `#${Buffer.from(mixed).toString('hex')}`
}

/** `color` is a colour name or `#rrggbb`. */
export function getRgbChannels(color: string): [red: number, green: number, blue: number] {
  const [red = 0, green = 0, blue = 0] = Buffer.from((NAMED_COLORS.get(color) ?? color).slice(1), 'hex')
  return [red, green, blue]
}
