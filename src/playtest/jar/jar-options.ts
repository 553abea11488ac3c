export const SERVER_SOFTWARE = ['paper', 'vanilla', 'fabric'] as const
export type ServerSoftware = (typeof SERVER_SOFTWARE)[number]

/** Runs a server jar as a child process, in a temporary directory, instead of the sandbox. */
export interface JarOptions {
  /** The path of the jar. */
  serverJar?: string
  /** Downloads this software's jar for `version`, instead of taking `serverJar`. */
  download?: ServerSoftware
  /** States that you accept the Minecraft EULA. No jar is downloaded or started without it. */
  acceptEula?: boolean
  /** Paths to copy into `plugins`, or into `mods` on Fabric. */
  plugins?: readonly string[]
  /** Zip files or directories to copy into `world/datapacks`. */
  datapacks?: readonly string[]
  /** How long the server may take to start, or to stop for a restart. Defaults to 300. */
  startTimeoutSeconds?: number
}

export function usesServerJar({ serverJar, download }: JarOptions): boolean {
  return serverJar !== undefined || download !== undefined
}
