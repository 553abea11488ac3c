import { readFileSync, statSync } from 'node:fs'
import { unzipSync } from 'fflate'
import { DropwrightError } from '../common/error.ts'

/** The largest server resource pack that the game downloads. */
export const MAX_PACK_BYTES = 250 * 2 ** 20
const MAX_EXTRACTED_BYTES = 2 ** 30

/** File contents, by path in a resource pack. */
export type PackFiles = Record<string, Uint8Array>

/** Reads the operator's own resource pack from the zip at `path`. */
export function readBasePack(path: string): PackFiles {
  const createError = (reason: string): DropwrightError => new DropwrightError('bad-resource-pack', `${path} ${reason}`)
  const stats = statSync(path)
  if (!stats.isFile()) throw createError('is not a file. Pass the zip of the resource pack.')
  if (stats.size > MAX_PACK_BYTES) throw createError(`is over the game's limit of ${MAX_PACK_BYTES / 2 ** 20} MiB.`)
  const zip = readFileSync(path)
  let files: PackFiles
  try {
    let extractedBytes = 0
    files = unzipSync(zip, {
      filter({ name, originalSize }) {
        extractedBytes += originalSize
        if (extractedBytes > MAX_EXTRACTED_BYTES) throw new Error('its contents exceed 1 GiB')
        return !name.endsWith('/')
      },
    })
  } catch (error) {
    throw createError(`cannot be read as a zip file: ${(error as Error).message}.`)
  }
  if (!files['pack.mcmeta']) {
    throw createError('has no pack.mcmeta at its top level. Zip the contents of the pack, not its directory.')
  }
  if (Object.keys(files).some((name) => name.startsWith('assets/dropwright/models/item/card/'))) {
    throw createError("already has Dropwright's cards. Pass the original pack.")
  }
  return files
}

/** Parses the JSON object at `path` in `files`. Returns undefined if there is no such file. */
export function parsePackFile(files: PackFiles, path: string): Record<string, unknown> | undefined {
  if (!files[path]) return undefined
  try {
    const value = JSON.parse(new TextDecoder().decode(files[path]))
    if (value?.constructor !== Object) throw new Error('it is not an object')
    return value
  } catch (error) {
    const message = `${path} in the pack to merge is not valid: ${(error as Error).message}.`
    throw new DropwrightError('bad-resource-pack', message)
  }
}
