import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { DropwrightError } from '../../common/error.ts'
import { compareVersions, getDialect } from '../../minecraft/dialect.ts'
import { NEWEST_PROTOCOL_VERSION } from '../../minecraft/versions.ts'
import type { EnvironmentOptions } from '../environment/environment-options.ts'
import { downloadJar } from './download-jar.ts'
import { findJava, type JavaRuntime } from './find-java.ts'
import { inspectJar, type JarMetadata } from './inspect-jar.ts'
import { SERVER_SOFTWARE } from './jar-options.ts'

export interface PreparedJar extends JarMetadata {
  /** An absolute path. */
  file: string
  minecraftVersion: string
  java: JavaRuntime
}

const EULA_URL = 'https://aka.ms/MinecraftEULA'

const createArgumentError = (message: string) => new DropwrightError('bad-argument', message)

/** Validates the options and the Java runtime, and only then downloads the jar if `download` asks for it. */
export async function prepareJar(options: EnvironmentOptions): Promise<PreparedJar> {
  const { serverJar, download, server, acceptEula, version, plugins = [], datapacks = [], signal } = options
  if ([serverJar, download, server].filter((source) => source !== undefined).length !== 1)
    throw createArgumentError('Give exactly one of serverJar, download and server.')
  if (download !== undefined && !SERVER_SOFTWARE.includes(download))
    throw createArgumentError(`The download option must be one of ${SERVER_SOFTWARE.join(', ')}, not "${download}".`)
  if (acceptEula !== true) {
    const message = `A Minecraft server runs only under the Minecraft EULA (${EULA_URL}). If you accept it, pass --accept-eula (acceptEula: true in the library).`
    throw new DropwrightError('eula-not-accepted', message)
  }

  for (const [flag, paths] of Object.entries({ '--plugin': plugins, '--datapack': datapacks })) {
    const missingPath = paths.find((path) => !existsSync(path))
    if (missingPath !== undefined) throw createArgumentError(`${flag} ${missingPath} does not exist.`)
  }

  const localJar = serverJar === undefined ? undefined : inspectJar(serverJar)
  const minecraftVersion = localJar?.minecraftVersion ?? version
  if (minecraftVersion === undefined) {
    const reason = download ? '--download needs a release' : `${serverJar} does not state its release`
    throw createArgumentError(`${reason}. Name it with --minecraft (version in the library).`)
  }
  if (version !== undefined && version !== minecraftVersion)
    throw createArgumentError(`${serverJar} is Minecraft ${minecraftVersion}, but --minecraft is ${version}.`)
  validateVersion(minecraftVersion, plugins.length > 0)
  const java = await findJava(minecraftVersion)

  const file = download ? await downloadJar(download, minecraftVersion, signal) : resolve(serverJar!)
  return { ...(localJar ?? inspectJar(file)), file, minecraftVersion, java }
}

/** Rejects a version that the bots cannot join, unless `hasPlugins`: a plugin may translate the protocol. */
function validateVersion(minecraftVersion: string, hasPlugins: boolean): void {
  getDialect(minecraftVersion)
  // Since 26.1, a third number marks a hotfix, which keeps the protocol.
  const baseVersion = minecraftVersion.split('.', 2).join('.')
  if (hasPlugins || compareVersions(baseVersion, NEWEST_PROTOCOL_VERSION) <= 0) return
  const message = `The playtest's bots speak Minecraft up to ${NEWEST_PROTOCOL_VERSION}. For ${minecraftVersion}, add ViaVersion and ViaBackwards with --plugin.`
  throw new DropwrightError('unsupported-version', message)
}
