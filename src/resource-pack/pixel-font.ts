export const GLYPH_WIDTH = 3
export const GLYPH_HEIGHT = 5

/** Each glyph has one octal digit for each row, from the top. The highest bit of a digit is the left pixel. */
const GLYPHS = new Map(
  `A25755 B65656 C34443 D65556 E74647 F74644 G34553 H55755 I72227 J11152 K55655 L44447 M57755 N65555 O25552 P65644
   Q25563 R65655 S34216 T72222 U55557 V55552 W55775 X55255 Y55222 Z71247 075557 126227 261247 361216 455711 574616
   634757 771222 875757 975716 -00700 .00002 '22000 !22202`
    .split(/\s+/)
    .map((entry) => [entry[0]!, Number.parseInt(entry.slice(1), 8)]),
)

/** Converts `text` to capitals without accents. Returns undefined if it has a letter that the font lacks. */
export function toFontText(text: string): string | undefined {
  const capitals = text.normalize('NFKD').replaceAll(/\p{M}/gu, '').toUpperCase()
  if (/[^\P{L}A-Z]/u.test(capitals)) return undefined
  return capitals.replaceAll(/[^A-Z\d.'!-]+/g, ' ').trim() || undefined
}

/** Lists the pixels of one line of `text`, which has one empty column between glyphs. */
export function listTextPixels(text: string): [x: number, y: number][] {
  const pixelCount = GLYPH_WIDTH * GLYPH_HEIGHT
  return text.split('').flatMap((character, index) => {
    const glyph = GLYPHS.get(character) ?? 0
    return Array.from({ length: pixelCount }, (_, bit) => bit)
      .filter((bit) => (glyph >> (pixelCount - 1 - bit)) & 1)
      .map((bit): [number, number] => [index * (GLYPH_WIDTH + 1) + (bit % GLYPH_WIDTH), Math.floor(bit / GLYPH_WIDTH)])
  })
}
