import { crc32, deflateSync } from 'node:zlib'
import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { loadConfig, requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { findCardArt, validateCardArt } from '../../src/resource-pack/card-art.ts'
import { renderCardPicture } from '../../src/resource-pack/card-picture.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'
import { createArtConfig, createPng } from './fixture.ts'

const directory = createTempDirectory()
const { rules } = requireConfig(SHIPPED_CONFIGS)
const cardRules = rules.cards!
const zombie = cardRules.cards.find(({ id }) => id === 'zombie')!

function createChunk(type: string, data: Uint8Array): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)])
  chunk.writeUInt32BE(data.length)
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4)
  return chunk
}

/** Assembles a PNG file whose IHDR chunk ends in `format`: bit depth, colour type, 0, 0 and interlace method. */
function assemblePng(side: number, format: number[], imageData: Uint8Array, ...chunks: Buffer[]): Buffer {
  const header = Buffer.concat([Buffer.alloc(8), Buffer.from(format)])
  header.writeUInt32BE(side)
  header.writeUInt32BE(side, 4)
  return Buffer.concat([
    createPng(1, 1).subarray(0, 8),
    createChunk('IHDR', header),
    ...chunks,
    createChunk('IDAT', deflateSync(imageData)),
    createChunk('IEND', Buffer.alloc(0)),
  ])
}

function renderZombie(file: Buffer) {
  const art = findCardArt(createArtConfig(directory, { 'Zombie.PNG': file }))
  const { width, data } = PNG.sync.read(renderCardPicture(zombie, false, cardRules, art))
  return { width, getPixel: (x: number, y: number) => [...data.subarray((y * width + x) * 4).subarray(0, 4)] }
}

test('each unusable picture gets a diagnostic, and none affects loading the config', () => {
  const path = createArtConfig(directory, {
    'bat.png': createPng(2049, 1),
    'bee.png': Buffer.alloc(8 * 2 ** 20 + 1),
    'cod.png': 'GIF89a, with the wrong file extension',
    'cow.png': createPng(16, 16).subarray(0, 50),
    'fox.png': '',
    'goat.png': assemblePng(1, [8, 6, 0, 0, 1], Buffer.alloc(2 ** 20)),
    'husk.png': assemblePng(8, [8, 6, 0, 0, 0], Buffer.alloc(40)),
    'pig.jpg': '',
    'pig.psd': '',
    credits: '',
    'sources.txt': '',
    'wolf.png': createPng(16, 16),
    'zombi.png': createPng(16, 16),
  })
  expect(
    validateCardArt(path, rules).map(({ file, severity, code }) => `${file.slice(18)} ${severity} ${code}`),
  ).toEqual([
    'pig.jpg warning stray-file',
    'bat.png error limit-exceeded',
    'bee.png error limit-exceeded',
    ...['cod', 'cow', 'fox', 'goat', 'husk'].map((id) => `${id}.png error bad-picture`),
    'zombi.png warning unknown-card',
  ])
  expect(loadConfig(path).diagnostics).toEqual([])
})

test('a large picture is reduced and centred on a transparent square', () => {
  const { width, getPixel } = renderZombie(createPng(300, 600))
  expect(width).toBe(128)
  expect([31, 32, 95, 96].map((x) => getPixel(x, 0)[3])).toEqual([0, 255, 255, 0])
  expect(getPixel(64, 127)).toEqual([200, 30, 60, 255])
})

test('a 1-bit picture with a palette, transparency and trailing bytes keeps its pixels', () => {
  const chunks = [createChunk('PLTE', Buffer.from([0, 0, 0, 10, 20, 30])), createChunk('tRNS', Buffer.from([0]))]
  const file = assemblePng(2, [1, 3, 0, 0, 0], Buffer.from([0, 0b1000_0000, 0, 0]), ...chunks)
  const { getPixel } = renderZombie(Buffer.concat([file, Buffer.from('\n')]))
  expect([getPixel(63, 63), getPixel(64, 63)]).toEqual([
    [10, 20, 30, 255],
    [0, 0, 0, 0],
  ])
})

test("a card with an unusable picture gets its generated face, framed in its rarity's colour", () => {
  const { width, getPixel } = renderZombie(Buffer.from('damaged'))
  expect(width).toBe(64)
  // Gray, #aaaaaa, and below aqua, #55ffff, each slightly shaded.
  expect(getPixel(9, 10)).toEqual([164, 164, 165, 255])
  const rareFace = PNG.sync.read(renderCardPicture({ ...zombie, rarity: 'rare' }, false, cardRules, new Map()))
  expect([...rareFace.data.subarray((10 * 64 + 9) * 4).subarray(0, 3)]).toEqual([82, 246, 246])
})

test('the default cards and their shinies all differ, even without their names', () => {
  const pictures = cardRules.cards.flatMap((card) =>
    [false, true].map((shiny) => renderCardPicture({ ...card, name: 'A' }, shiny, cardRules, new Map()).toBase64()),
  )
  expect(new Set(pictures).size).toBe(2 * cardRules.cards.length)
})
