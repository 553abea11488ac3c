import type { Card, CardRules } from '../engine/cards/rules.ts'
import { type Bitmap, fitToSquare, getHueColor, mixColors, WHITE } from './bitmap.ts'
import { type CardArt, normalizeCardId } from './card-art.ts'
import { drawCardFace } from './draw-card-face.ts'
import { encodePng, PictureError, readPng } from './png.ts'

export const MAX_TEXTURE_SIZE = 128
/** A smaller texture would lower the mipmap level of the game's whole atlas. */
const MIN_TEXTURE_SIZE = 16

/** The centre and arm length of each sparkle of a shiny card, as fractions of the texture's side. */
const SPARKLES = [
  [0.25, 0.14, 0.07],
  [0.76, 0.55, 0.06],
  [0.75, 0.17, 0.035],
  [0.24, 0.56, 0.035],
] as const

/**
 * Returns the picture of `card` as a square PNG of at most `MAX_TEXTURE_SIZE` pixels. `art` comes from `findCardArt`.
 * A card whose file is absent or unusable gets its generated face. Show it with `image-rendering: pixelated`.
 */
export function renderCardPicture(card: Card, shiny: boolean, rules: CardRules, art: CardArt): Buffer {
  let texture: Bitmap
  try {
    texture = createCardTexture(card, rules, art, MAX_TEXTURE_SIZE)
  } catch (error) {
    if (!(error instanceof PictureError)) throw error
    texture = drawCardFace(card, rules)
  }
  return encodePng(shiny ? applyFoil(texture) : texture, 6)
}

/** Returns the picture of `card` on a square whose side is a power of two, or else its generated face. */
export function createCardTexture(card: Card, rules: CardRules, art: CardArt, maxSize: number): Bitmap {
  const path = art.get(normalizeCardId(card.id))
  if (path === undefined) return drawCardFace(card, rules)
  const picture = readPng(path)
  const longerSide = Math.max(picture.width, picture.height)
  let size = MIN_TEXTURE_SIZE
  // A side that is no power of two gets the largest texture, so that padding does not make the card look small.
  while (size < maxSize && size !== longerSide) size *= 2
  return fitToSquare(picture, size)
}

/** Returns the shiny variant of a square `texture`, with rainbow bands and sparkles. Its alpha channel is unchanged. */
export function applyFoil(texture: Bitmap): Bitmap {
  const size = texture.width
  const data = Buffer.from(texture.data)
  const sparkles = SPARKLES.map((fractions) => fractions.map((fraction) => Math.round(fraction * size)))
  const rainbow = Array.from({ length: 2 * size }, (_, diagonal) =>
    mixColors(getHueColor((diagonal / size) * 400), WHITE, 0.25),
  )
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const offset = (y * size + x) * 4
      if (data[offset + 3] === 0) continue
      const original = [data[offset]!, data[offset + 1]!, data[offset + 2]!] as const
      // Dark pixels take less of the tint, so outlines and lettering stay legible.
      const tinted = mixColors(original, rainbow[x + y]!, 0.12 + (Math.max(...original) / 255) * 0.2)
      const isSparkle = sparkles.some(
        ([centerX, centerY, arm]) =>
          (Math.abs(x - centerX!) + 0.5) * (Math.abs(y - centerY!) + 0.5) <= (arm! + 0.5) / 2,
      )
      const isHighlight = [5, 6, 8, 23].includes(Math.floor(((x + y) / size) * 16))
      data.set(isSparkle ? WHITE : mixColors(tinted, WHITE, isHighlight ? 0.25 : 0), offset)
    }
  }
  return { ...texture, data }
}
