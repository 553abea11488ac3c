import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { DropwrightError } from '../../common/error.ts'
import { compareVersions } from '../../minecraft/dialect.ts'

export interface JavaRuntime {
  executable: string
  majorVersion: number
}

const VERSION_QUERY_TIMEOUT_MS = 30_000

/** Finds `java` in JAVA_HOME if that is set, and otherwise on PATH. Throws if it cannot run `minecraftVersion`. */
export async function findJava(minecraftVersion: string): Promise<JavaRuntime> {
  const { JAVA_HOME } = process.env
  const executable = JAVA_HOME ? join(JAVA_HOME, 'bin', 'java') : 'java'
  const requiredVersion = compareVersions(minecraftVersion, '26.1') >= 0 ? 25 : 21
  const createError = (code: string, problem: string) =>
    new DropwrightError(
      code,
      `Minecraft ${minecraftVersion} needs Java ${requiredVersion} or later, but ${executable} (from ${JAVA_HOME ? 'JAVA_HOME' : 'PATH'}) ${problem}. Install that version, and set JAVA_HOME to its directory.`,
    )

  const { stderr } = await promisify(execFile)(executable, ['-XshowSettings:properties', '-version'], {
    timeout: VERSION_QUERY_TIMEOUT_MS,
  }).catch((error: NodeJS.ErrnoException) => {
    throw createError('no-java', error.code === 'ENOENT' ? 'was not found' : `failed: ${error.message.trim()}`)
  })
  // Java 8 reports "1.8.0".
  const majorVersion = Number(/ version "(?:1\.)?(\d+)/.exec(stderr)?.[1])
  const home = /^\s*java\.home = (.+)$/m.exec(stderr)?.[1]
  if (!majorVersion || !home) throw createError('no-java', 'did not print its version and java.home')
  if (majorVersion < requiredVersion) throw createError('old-java', `is Java ${majorVersion}`)
  // `executable` may be a wrapper, and killing that would leave the JVM running.
  return { executable: join(home, 'bin', 'java'), majorVersion }
}
