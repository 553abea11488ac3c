import { readFileSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { inflateSync } from 'node:zlib'
import type * as pngjs from 'pngjs'
import { DropwrightError } from '../common/error.ts'
import type { DiagnosticCode } from '../config/diagnostics.ts'
import { LIMITS } from '../config/limits.ts'
import type { Bitmap } from './bitmap.ts'

/** The PNG signature, then the length and type of the IHDR chunk. The width and the height follow. */
const HEADER = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')
const SIGNATURE_BYTES = 8
/** The length, type and checksum of a chunk. */
const CHUNK_OVERHEAD_BYTES = 12
const PIXEL_CHUNK_TYPES = new Set(['PLTE', 'tRNS', 'IDAT', 'IEND'])
const CHANNELS_BY_COLOR_TYPE: Record<number, number> = { 2: 3, 4: 2, 6: 4 }

interface Chunk {
  type: string
  /** The whole chunk, from its length to its checksum. */
  chunk: Buffer
}

/** A picture file that cannot be used. */
export class PictureError extends DropwrightError {
  declare readonly code: Extract<DiagnosticCode, 'bad-picture' | 'limit-exceeded' | 'unreadable-file'>
}

/** Loads the library on first use, so that `validate` does not load it for a config without pictures. */
function loadCodec(): typeof pngjs.PNG.sync {
  return (createRequire(import.meta.url)('pngjs') as typeof pngjs).PNG.sync
}

/** Level 0 stores the pixels, which gives the same bytes with every build of zlib. */
export function encodePng(bitmap: Bitmap, deflateLevel: 0 | 6): Buffer {
  return loadCodec().write(bitmap as pngjs.PNG, { deflateLevel, deflateStrategy: 0, filterType: 1 })
}

/** Decodes the file at `path`, or throws a `PictureError`. The limits are checked before anything is decompressed. */
export function readPng(path: string): Bitmap {
  const bytes = readPictureFile(path)
  if (bytes.length < HEADER.length + 8 || !HEADER.equals(bytes.subarray(0, HEADER.length))) {
    throw new PictureError(
      'bad-picture',
      'The file is not a PNG image. Export it as PNG: renaming does not convert it.',
    )
  }
  const [width, height] = [bytes.readUInt32BE(HEADER.length), bytes.readUInt32BE(HEADER.length + 4)]
  if (Math.max(width, height) > LIMITS.pictureSide) {
    const message = `The picture is ${width} × ${height} pixels, over the limit of ${LIMITS.pictureSide} for each side. Scale it down.`
    throw new PictureError('limit-exceeded', message)
  }
  try {
    if (width * height === 0) throw new Error('it has no pixels')
    const chunks = listPixelChunks(bytes)
    assertImageDataSize(chunks, width, height)
    return loadCodec().read(Buffer.concat([bytes.subarray(0, SIGNATURE_BYTES), ...chunks.map(({ chunk }) => chunk)]))
  } catch (error) {
    throw new PictureError('bad-picture', `The PNG file is damaged (${(error as Error).message}). Export it again.`)
  }
}

function readPictureFile(path: string): Buffer {
  try {
    const stats = statSync(path)
    if (!stats.isFile()) throw new PictureError('unreadable-file', 'This is not a regular file. Replace it with a PNG.')
    if (stats.size > LIMITS.pictureBytes) {
      const message = `The file is over the size limit of ${LIMITS.pictureBytes / 2 ** 20} MiB. Scale the picture down.`
      throw new PictureError('limit-exceeded', message)
    }
    return readFileSync(path)
  } catch (error) {
    if (error instanceof PictureError) throw error
    const { code } = error as NodeJS.ErrnoException
    throw new PictureError('unreadable-file', `The file cannot be read (${code}). Check its owner and permissions.`)
  }
}

/** Lists the first IHDR chunk and the chunks that define the pixels. Metadata and bytes after IEND are left out. */
function listPixelChunks(bytes: Buffer): Chunk[] {
  const chunks = []
  for (let offset = SIGNATURE_BYTES; offset + CHUNK_OVERHEAD_BYTES <= bytes.length;) {
    const end = offset + CHUNK_OVERHEAD_BYTES + bytes.readUInt32BE(offset)
    const type = bytes.toString('latin1', offset + 4, offset + 8)
    if (offset === SIGNATURE_BYTES || PIXEL_CHUNK_TYPES.has(type))
      chunks.push({ type, chunk: bytes.subarray(offset, end) })
    if (type === 'IEND') return chunks
    offset = end
  }
  throw new Error('it is truncated')
}

/** pngjs inflates an interlaced image without a bound, and fills missing rows with uninitialised memory. */
function assertImageDataSize(chunks: Chunk[], width: number, height: number): void {
  const [bitDepth = 0, colorType = 0] = chunks[0]!.chunk.subarray(16)
  const rowBytes = 1 + Math.ceil((width * bitDepth * (CHANNELS_BY_COLOR_TYPE[colorType] ?? 1)) / 8)
  const compressed = Buffer.concat(
    chunks.filter(({ type }) => type === 'IDAT').map(({ chunk }) => chunk.subarray(8, -4)),
  )
  // Interlacing makes fewer than `2 × height + 7` rows, each with a filter byte and up to one byte of padding.
  const { length } = inflateSync(compressed, { maxOutputLength: (rowBytes + 4) * height + 14 })
  if (length < rowBytes * height) throw new Error('some rows are missing')
}
