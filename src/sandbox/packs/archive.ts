import { strFromU8, unzipSync } from 'fflate'
import { z } from 'zod'
import { CommandError } from '../syntax/command-error.ts'
import { decode, parseJson } from '../syntax/schemas.ts'
import type { CompileOptions } from './pack-content.ts'

/** The first version of each data pack format, newest first. Independent of the dialect's table, which it verifies. */
const FORMATS: [version: string, major: number, minor: number][] = [
  ['26.1', 101, 1],
  ['1.21.11', 94, 1],
  ['1.21.9', 88, 0],
  ['1.21.7', 81, 0],
  ['1.21.6', 80, 0],
  ['1.21.5', 71, 0],
  ['1.21.4', 61, 0],
  ['1.21.2', 57, 0],
  ['1.21', 48, 0],
]
/** An arbitrary format after 26.3's 121, for `quirks.futureVersion`. */
const FUTURE_FORMAT = 130
/** Later formats have a minor number, and are declared with `min_format` and `max_format`. */
const LAST_LEGACY_FORMAT = 81

const fullFormat = z.union([z.int().transform((major) => [major]), z.array(z.int()).min(1).max(2)])
const metadataSchema = z.object({
  pack: z.object({
    description: z.union([z.string(), z.array(z.unknown()), z.looseObject({})]),
    pack_format: z.int().optional(),
    supported_formats: z
      .union([
        z.int().transform((format) => [format, format]),
        z.array(z.int()).length(2),
        z
          .object({ min_inclusive: z.int(), max_inclusive: z.int() })
          .transform((range) => [range.min_inclusive, range.max_inclusive]),
      ])
      .optional(),
    min_format: fullFormat.optional(),
    max_format: fullFormat.optional(),
  }),
  overlays: z.never('The sandbox does not simulate overlays').optional(),
})

/** Returns the text files of `zip` by path. Throws for an incompatible pack format, where vanilla only warns. */
export function openArchive(zip: Uint8Array, compiler: CompileOptions): Map<string, string> {
  const files = new Map<string, string>()
  try {
    for (const [path, bytes] of Object.entries(unzipSync(zip)))
      if (!path.endsWith('/')) files.set(path, strFromU8(bytes))
  } catch (error) {
    throw new CommandError(`Not a zip file: ${(error as Error).message}`)
  }
  const metadata = files.get('pack.mcmeta')
  if (metadata === undefined) throw new CommandError('Missing pack.mcmeta')
  const formatError = getFormatError(decode(metadataSchema, parseJson(metadata)).pack, compiler)
  if (formatError) throw new CommandError(`pack.mcmeta ${formatError}`)
  return files
}

function getFormatError(
  pack: z.infer<typeof metadataSchema>['pack'],
  { version, isFutureVersion }: CompileOptions,
): string | undefined {
  const [, versionMajor = 0, minor = 0] = FORMATS.find(([first]) => version.isAtLeast(first)) ?? []
  const major = isFutureVersion ? FUTURE_FORMAT : versionMajor
  const incompatible = `is not for format ${major}`
  if (major <= LAST_LEGACY_FORMAT) {
    if (pack.pack_format === undefined) return 'lacks pack_format'
    const [min = pack.pack_format, max = pack.pack_format] = pack.supported_formats ?? []
    return min <= major && major <= max ? undefined : incompatible
  }
  if (!pack.min_format || !pack.max_format) return 'lacks min_format or max_format'
  const [minMajor = 0, minMinor = 0] = pack.min_format
  const [maxMajor = 0, maxMinor = Infinity] = pack.max_format
  if (minMajor > LAST_LEGACY_FORMAT && pack.supported_formats) return 'must not have supported_formats'
  if (minMajor <= LAST_LEGACY_FORMAT && !(pack.supported_formats && pack.pack_format)) {
    return 'needs pack_format and supported_formats for older versions'
  }
  const tooNew = minMajor > major || (minMajor === major && minMinor > minor)
  const tooOld = maxMajor < major || (maxMajor === major && maxMinor < minor)
  return tooNew || tooOld ? incompatible : undefined
}
