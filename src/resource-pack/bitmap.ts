export type Rgb = readonly [red: number, green: number, blue: number]

export const WHITE: Rgb = [255, 255, 255]

/** Pixels in rows from the top left, each with four bytes: red, green, blue and alpha. */
export interface Bitmap {
  width: number
  height: number
  data: Buffer
}

/** Creates a transparent square. */
export function createBitmap(size: number): Bitmap {
  return { width: size, height: size, data: Buffer.alloc(size * size * 4) }
}

/** Sets a pixel to an opaque `color`. */
export function setPixel({ width, data }: Bitmap, x: number, y: number, color: Rgb): void {
  const offset = (y * width + x) * 4
  data[offset] = color[0]
  data[offset + 1] = color[1]
  data[offset + 2] = color[2]
  data[offset + 3] = 255
}

/** Interpolates linearly: a `fraction` of 0 gives `from`, and 1 gives `to`. */
export function mixColors(from: Rgb, to: Rgb, fraction: number): Rgb {
  const mixChannel = (index: 0 | 1 | 2): number => Math.round(from[index] + (to[index] - from[index]) * fraction)
  return [mixChannel(0), mixChannel(1), mixChannel(2)]
}

/** Returns the fully saturated colour of `hue`, in degrees from 0. */
export function getHueColor(hue: number): Rgb {
  const getChannel = (offset: number): number => {
    const sector = (offset + hue / 60) % 6
    return Math.round(255 * (1 - Math.max(0, Math.min(sector, 4 - sector, 1))))
  }
  return [getChannel(5), getChannel(3), getChannel(1)]
}

/**
 * Centres `source` on a transparent square of `size` pixels, scaled so that its longer side fits. Enlarging uses a
 * whole factor, which keeps pixel art sharp. Reducing averages the source pixels, weighted by their alpha.
 */
export function fitToSquare(source: Bitmap, size: number): Bitmap {
  const ratio = size / Math.max(source.width, source.height)
  const scale = ratio < 1 ? ratio : Math.floor(ratio)
  const width = Math.max(1, Math.round(source.width * scale))
  const height = Math.max(1, Math.round(source.height * scale))
  const getSourceRange = (index: number, length: number, sourceLength: number): [start: number, end: number] => {
    const start = Math.floor((index * sourceLength) / length)
    return [start, Math.max(start + 1, Math.floor(((index + 1) * sourceLength) / length))]
  }

  const target = createBitmap(size)
  for (let y = 0; y < height; y++) {
    const [top, bottom] = getSourceRange(y, height, source.height)
    for (let x = 0; x < width; x++) {
      const [left, right] = getSourceRange(x, width, source.width)
      const offset = ((y + ((size - height) >> 1)) * size + x + ((size - width) >> 1)) * 4
      target.data.set(computeMeanPixel(source, left, top, right, bottom), offset)
    }
  }
  return target
}

function computeMeanPixel({ width, data }: Bitmap, left: number, top: number, right: number, bottom: number): number[] {
  let [red, green, blue, alphaSum] = [0, 0, 0, 0]
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const offset = (y * width + x) * 4
      const alpha = data[offset + 3]!
      red += data[offset]! * alpha
      green += data[offset + 1]! * alpha
      blue += data[offset + 2]! * alpha
      alphaSum += alpha
    }
  }
  if (alphaSum === 0) return [0, 0, 0, 0]
  const pixelCount = (right - left) * (bottom - top)
  return [red / alphaSum, green / alphaSum, blue / alphaSum, alphaSum / pixelCount].map(Math.round)
}
