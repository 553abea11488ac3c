import { readFileSync } from 'node:fs'
import * as z from 'zod'
import { DropwrightError } from '../../common/error.ts'
import type { ServerSoftware } from './jar-options.ts'

export interface Download {
  url: string
  /** Identifies the build, and so names the file in the cache. */
  fileName: string
  /** Fabric publishes none. */
  checksum?: { algorithm: 'sha1' | 'sha256'; hex: string }
}

/** Fetches a JSON document of the API. Resolves with undefined if the API does not know the resource. */
type GetJson = <T>(path: string, schema: z.ZodType<T>) => Promise<T | undefined>
type Resolver = (version: string, getJson: GetJson, baseUrl: string) => Promise<Download | undefined>

const METADATA_TIMEOUT_MS = 30_000

const paperBuildsSchema = z.array(
  z.object({
    id: z.int(),
    channel: z.string(),
    downloads: z.record(z.string(), z.object({ url: z.url(), checksums: z.object({ sha256: z.hex() }) })),
  }),
)
const mojangManifestSchema = z.object({ versions: z.array(z.object({ id: z.string(), url: z.url() })) })
const mojangVersionSchema = z.object({
  downloads: z.object({ server: z.object({ url: z.url(), sha1: z.hex() }) }),
})
const fabricComponentSchema = z.object({ version: z.string().regex(/^[\w.+-]+$/), stable: z.boolean() })

const resolvePaper: Resolver = async (version, getJson) => {
  const builds = await getJson(`v3/projects/paper/versions/${version}/builds`, paperBuildsSchema)
  const build = builds?.toSorted((a, b) => b.id - a.id).find(({ channel }) => channel === 'STABLE')
  const server = build?.downloads['server:default']
  if (!build || !server) return undefined
  const checksum = { algorithm: 'sha256', hex: server.checksums.sha256 } as const
  return { url: server.url, fileName: `paper-${version}-${build.id}.jar`, checksum }
}

const resolveVanilla: Resolver = async (version, getJson) => {
  const manifest = await getJson('mc/game/version_manifest_v2.json', mojangManifestSchema)
  const entry = manifest?.versions.find(({ id }) => id === version)
  const server = entry && (await getJson(entry.url, mojangVersionSchema))?.downloads.server
  if (!server) return undefined
  const checksum = { algorithm: 'sha1', hex: server.sha1 } as const
  return { url: server.url, fileName: `vanilla-${version}.jar`, checksum }
}

const resolveFabric: Resolver = async (version, getJson, baseUrl) => {
  const loaderPath = `v2/versions/loader/${version}`
  const loaders = await getJson(loaderPath, z.array(z.object({ loader: fabricComponentSchema })))
  const installers = await getJson('v2/versions/installer', z.array(fabricComponentSchema))
  const loader = loaders?.find((entry) => entry.loader.stable)?.loader.version
  const installer = installers?.find(({ stable }) => stable)?.version
  if (!loader || !installer) return undefined
  return {
    url: new URL(`${loaderPath}/${loader}/${installer}/server/jar`, baseUrl).href,
    fileName: `fabric-${version}-${loader}-${installer}.jar`,
  }
}

const APIS: Record<ServerSoftware, { defaultUrl: string; resolve: Resolver }> = {
  paper: { defaultUrl: 'https://fill.papermc.io', resolve: resolvePaper },
  vanilla: { defaultUrl: 'https://piston-meta.mojang.com', resolve: resolveVanilla },
  fabric: { defaultUrl: 'https://meta.fabricmc.net', resolve: resolveFabric },
}

/** Finds the newest stable build. The environment variable DROPWRIGHT_DOWNLOAD_URL replaces the API's base URL. */
export async function resolveDownload(
  software: ServerSoftware,
  version: string,
  signal?: AbortSignal,
): Promise<Download> {
  const { defaultUrl, resolve } = APIS[software]
  const baseUrl = (process.env.DROPWRIGHT_DOWNLOAD_URL ?? defaultUrl).replace(/\/?$/, '/')
  if (!/^https?:$/.test(URL.parse(baseUrl)?.protocol ?? ''))
    throw new DropwrightError('bad-argument', 'DROPWRIGHT_DOWNLOAD_URL must be an http or https URL.')

  const getJson: GetJson = (path, schema) =>
    fetchResource(new URL(path, baseUrl).href, METADATA_TIMEOUT_MS, signal, async (response) => {
      if (response.status === 400 || response.status === 404) return undefined
      const result = schema.safeParse(await requireSuccess(response).json())
      if (!result.success) throw new Error(`unexpected JSON: ${z.prettifyError(result.error)}`)
      return result.data
    })
  const download = await resolve(version, getJson, baseUrl)
  if (download) return download
  const message = `${baseUrl} lists no stable ${software} build for Minecraft ${version}. Choose another release, or pass a jar with --server-jar.`
  throw new DropwrightError('unknown-version', message)
}

export function requireSuccess(response: Response): Response {
  if (!response.ok) throw new Error(`HTTP status ${response.status}`)
  return response
}

/** Sends a GET request. A failure of the request or of `readBody` becomes a DropwrightError that names `url`. */
export async function fetchResource<T>(
  url: string,
  timeoutMs: number,
  signal: AbortSignal | undefined,
  readBody: (response: Response) => Promise<T>,
): Promise<T> {
  const { version } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'))
  // Paper's API refuses generic user agents, and asks for a contact.
  const contact = process.env.DROPWRIGHT_DOWNLOAD_CONTACT
  const headers = { 'user-agent': `dropwright/${version}${contact ? ` (${contact})` : ''}` }
  const signals = [AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]
  try {
    return await readBody(await fetch(url, { headers, signal: AbortSignal.any(signals) }))
  } catch (error) {
    const { message, cause } = error as Error
    const reason = cause instanceof Error && cause.message ? cause.message : message
    throw new DropwrightError('download-failed', `The download of ${url} failed: ${reason}`, { cause: error })
  }
}
