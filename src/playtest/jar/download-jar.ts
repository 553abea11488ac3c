import { hash } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempDisposableSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { DropwrightError } from '../../common/error.ts'
import { inspectJar } from './inspect-jar.ts'
import type { ServerSoftware } from './jar-options.ts'
import { fetchResource, requireSuccess, resolveDownload, type Download } from './resolve-download.ts'

const DOWNLOAD_TIMEOUT_MS = 15 * 60_000

export function getCacheDirectory(): string {
  return resolve(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dropwright', 'servers')
}

/** Returns the path of the newest stable build in the cache, after downloading it if it is absent or corrupt. */
export async function downloadJar(software: ServerSoftware, version: string, signal?: AbortSignal): Promise<string> {
  const download = await resolveDownload(software, version, signal)
  const cacheDirectory = getCacheDirectory()
  const file = join(cacheDirectory, download.fileName)
  if (isValidCacheEntry(file, download)) return file

  const bytes = await fetchResource(download.url, DOWNLOAD_TIMEOUT_MS, signal, (response) =>
    requireSuccess(response).bytes(),
  )
  mkdirSync(cacheDirectory, { recursive: true })
  // The rename is atomic, so a concurrent run never sees an unverified file.
  using staging = mkdtempDisposableSync(join(cacheDirectory, 'partial-'))
  const stagedFile = join(staging.path, download.fileName)
  writeFileSync(stagedFile, bytes)
  verifyJar(stagedFile, download)
  renameSync(stagedFile, file)
  return file
}

function isValidCacheEntry(file: string, download: Download): boolean {
  if (!existsSync(file)) return false
  try {
    verifyJar(file, download)
    return true
  } catch (error) {
    if (error instanceof DropwrightError) return false
    throw error
  }
}

function verifyJar(file: string, { url, checksum }: Download): void {
  if (checksum) {
    const actual = hash(checksum.algorithm, readFileSync(file))
    const message = `${url} has the ${checksum.algorithm} hash ${actual}, but its publisher lists ${checksum.hex}. The file was discarded.`
    if (actual !== checksum.hex.toLowerCase()) throw new DropwrightError('bad-checksum', message)
  }
  inspectJar(file, url)
}
