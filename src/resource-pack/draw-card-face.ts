import { hash } from 'node:crypto'
import type { Card, CardRules } from '../engine/cards/rules.ts'
import { getRarityColor } from '../minecraft/card-text.ts'
import { parseColorCodes } from '../minecraft/color-codes.ts'
import { getRgbChannels } from '../minecraft/colors.ts'
import { toPlainText, wrapText } from '../minecraft/spans.ts'
import { type Bitmap, createBitmap, getHueColor, mixColors, type Rgb, setPixel, WHITE } from './bitmap.ts'
import { GLYPH_HEIGHT, GLYPH_WIDTH, listTextPixels, toFontText } from './pixel-font.ts'

export const FACE_SIZE = 64

/** A rectangle in pixels of the face. `right` and `bottom` are inclusive. */
interface Rectangle {
  left: number
  top: number
  right: number
  bottom: number
}

const FRAME: Rectangle = { left: 7, top: 0, right: 56, bottom: 63 }
const WINDOW: Rectangle = { left: 11, top: 4, right: 52, bottom: 41 }
const NAME_PLATE: Rectangle = { left: 11, top: 44, right: 52, bottom: 56 }
const CENTER_X = 32
const WINDOW_CENTER_Y = 23
const RARITY_MARKS_Y = 59
const MAX_RARITY_MARKS = 8
const NAME_LINE_LENGTH = 10
/** In cells of 2 × 2 pixels, from the centre cell. */
const EMBLEM_RADIUS = 7

const INK: Rgb = [18, 16, 30]
const PARCHMENT: Rgb = [250, 242, 220]

type Field<Value> = (x: number, y: number) => Value

/** Two-tone patterns, by position relative to the centre of the window. */
const BACKGROUNDS: Field<boolean>[] = [
  (x, y) => Math.floor((Math.atan2(y, x) / Math.PI) * 8 + 8.5) % 2 === 0,
  (x, y) => Math.floor(Math.sqrt(x * x + y * y) / 3) % 2 === 0,
  (x, y) => Math.floor((Math.abs(x) + Math.abs(y)) / 4) % 2 === 0,
  (x, y) => (Math.floor((x + y) / 6) + Math.floor((x - y) / 6)) % 2 === 0,
]

/** The outlines of an emblem. Each gives a cell's distance from the centre, which is 1 at the edge. */
const EMBLEM_SHAPES: Field<number>[] = [
  (x, y) => Math.sqrt(x * x + y * y) / 7.4,
  (x, y) => (x + Math.abs(y)) / 8,
  (x, y) => Math.max(x / 6, -y / 7, (x + y) / 8),
  (x, y) => Math.max(x / 6, (x / 2 + Math.abs(y)) / 7.5),
  (x, y) => (Math.max(x, Math.abs(y)) + 2 * Math.min(x, Math.abs(y), 3.5)) / 12,
]

/**
 * Draws the face of a card that has no picture: a frame in its rarity's colour, an emblem that depends only on its id,
 * its name, and one mark for each step of its rarity.
 */
export function drawCardFace(card: Card, { rarities }: CardRules): Bitmap {
  const rarityIndex = rarities.findIndex(({ id }) => id === card.rarity)
  const color = getRgbChannels(getRarityColor(rarities[rarityIndex]!))
  const seed = hash('sha512', card.id, 'buffer')
  const face = createBitmap(FACE_SIZE)
  drawFrame(face, color)
  drawWindow(face, color, BACKGROUNDS[seed[0]! % BACKGROUNDS.length]!)
  drawEmblem(face, seed)
  drawNamePlate(face, color, toFontText(toPlainText(parseColorCodes(card.name))) ?? toFontText(card.id) ?? '')
  drawRarityMarks(face, Math.min(rarityIndex + 1, MAX_RARITY_MARKS))
  return face
}

/** Fills `rectangle`, extended by `margin`. A pixel for which `getColor` returns undefined stays as it is. */
function fillRectangle(face: Bitmap, rectangle: Rectangle, margin: number, getColor: Field<Rgb | undefined>): void {
  for (let y = rectangle.top - margin; y <= rectangle.bottom + margin; y++) {
    for (let x = rectangle.left - margin; x <= rectangle.right + margin; x++) {
      const color = getColor(x, y)
      if (color) setPixel(face, x, y, color)
    }
  }
}

function drawFrame(face: Bitmap, color: Rgb): void {
  fillRectangle(face, FRAME, 0, (x, y) => {
    const insetX = Math.min(x - FRAME.left, FRAME.right - x)
    const insetY = Math.min(y - FRAME.top, FRAME.bottom - y)
    // The third term rounds the corners.
    const inset = Math.min(insetX, insetY, insetX + insetY - 2)
    if (inset < 0) return undefined
    if (inset === 0) return mixColors(color, INK, 0.85)
    if (inset > 1) return mixColors(color, INK, (y / FACE_SIZE) * 0.25)
    return x - FRAME.left === 1 || y < 3 ? mixColors(color, WHITE, 0.6) : mixColors(color, INK, 0.45)
  })
}

function drawWindow(face: Bitmap, color: Rgb, isLight: Field<boolean>): void {
  fillRectangle(face, WINDOW, 1, () => mixColors(color, INK, 0.9))
  fillRectangle(face, WINDOW, 0, (x, y) => {
    const [offsetX, offsetY] = [x + 0.5 - CENTER_X, y + 0.5 - WINDOW_CENTER_Y]
    const vignette = Math.floor(Math.sqrt(offsetX ** 2 + offsetY ** 2) / 4) * 0.055
    return mixColors(color, INK, Math.min(1, 0.36 + vignette + (isLight(offsetX, offsetY) ? 0 : 0.14)))
  })
}

function drawEmblem(face: Bitmap, seed: Buffer): void {
  const getDistance = EMBLEM_SHAPES[seed[1]! % EMBLEM_SHAPES.length]!
  const hue = seed.readUInt16BE(2) % 360
  const primary = mixColors(getHueColor(hue), WHITE, 0.22)
  const secondary = mixColors(getHueColor(hue + 130 + (seed[4]! % 100)), WHITE, 0.45)
  const rim = mixColors(primary, PARCHMENT, 0.7)
  const shadow = mixColors(primary, INK, 0.62)
  const tones = [primary, primary, primary, shadow, shadow, secondary, secondary]

  const getCellColor: Field<Rgb | undefined> = (x, y) => {
    const [column, row] = [Math.abs(x), Math.abs(y)]
    const isInside = (cellX: number, cellY: number): boolean =>
      Math.max(cellX, Math.abs(cellY)) <= EMBLEM_RADIUS && getDistance(cellX, cellY) <= 1
    if (!isInside(column, y)) return undefined
    if (!isInside(column + 1, y) || !isInside(column, y + Math.sign(y))) return rim
    if (column + row === 0) return WHITE
    // Sorting the coordinates gives the pattern the eight symmetries of a square.
    return tones[seed[8 + Math.max(column, row) * EMBLEM_RADIUS + Math.min(column, row)]! % tones.length]
  }
  const getPixelColor: Field<Rgb | undefined> = (x, y) =>
    getCellColor((x - CENTER_X + 1) >> 1, (y - WINDOW_CENTER_Y + 1) >> 1)

  fillRectangle(face, WINDOW, 0, (x, y) => {
    const color = getPixelColor(x, y)
    if (color) return mixColors(color, INK, (Math.max(0, y - WINDOW_CENTER_Y) / FACE_SIZE) * 0.9)
    const isOutline =
      getPixelColor(x - 1, y) ?? getPixelColor(x + 1, y) ?? getPixelColor(x, y - 1) ?? getPixelColor(x, y + 1)
    return isOutline && INK
  })
}

function drawNamePlate(face: Bitmap, color: Rgb, name: string): void {
  fillRectangle(face, NAME_PLATE, 1, () => mixColors(color, INK, 0.7))
  fillRectangle(face, NAME_PLATE, 0, () => mixColors(PARCHMENT, color, 0.1))
  const lines = wrapText(name, NAME_LINE_LENGTH).slice(0, 2).map(toPlainText)
  const lineHeight = GLYPH_HEIGHT + 1
  const top = (NAME_PLATE.top + NAME_PLATE.bottom + 2 - lines.length * lineHeight) / 2
  for (const [index, line] of lines.entries()) {
    const left = CENTER_X - (line.length * (GLYPH_WIDTH + 1)) / 2
    for (const [x, y] of listTextPixels(line)) setPixel(face, left + x, top + index * lineHeight + y, INK)
  }
}

function drawRarityMarks(face: Bitmap, count: number): void {
  for (let index = 0; index < count; index++) {
    const left = CENTER_X - count * 2 + index * 4 + 1
    const mark = { left, top: RARITY_MARKS_Y, right: left + 1, bottom: RARITY_MARKS_Y + 1 }
    fillRectangle(face, mark, 1, () => INK)
    fillRectangle(face, mark, 0, () => PARCHMENT)
  }
}
