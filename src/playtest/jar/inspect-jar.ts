import { readFileSync, statSync } from 'node:fs'
import { strFromU8, unzipSync } from 'fflate'
import { DropwrightError } from '../../common/error.ts'

export interface JarMetadata {
  /** Undefined if the jar does not state it. */
  minecraftVersion: string | undefined
  /** The directory from which the server loads extensions. Vanilla has none. */
  pluginDirectory: 'plugins' | 'mods' | undefined
}

const MANIFEST = 'META-INF/MANIFEST.MF'
/** Present in Mojang's jar and in Paper's. */
const VERSION_FILE = 'version.json'
const FABRIC_LAUNCHER_FILE = 'install.properties'

/** Throws unless `file` is a complete, executable jar. `label` names it in that error. */
export function inspectJar(file: string, label = file): JarMetadata {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new DropwrightError('bad-server-jar', `The server jar ${label} does not exist, or is not a file.`)
  const entries = readEntries(file, label)
  const mainClass = /^Main-Class: *(\S+)/m.exec(entries.get(MANIFEST) ?? '')?.[1]
  if (!mainClass) throw new DropwrightError('bad-server-jar', `${label} is not a server jar: it has no Main-Class.`)
  const minecraftVersion =
    /"id"\s*:\s*"([^"]+)"/.exec(entries.get(VERSION_FILE) ?? '')?.[1] ??
    /^game-version=(\S+)/m.exec(entries.get(FABRIC_LAUNCHER_FILE) ?? '')?.[1]
  if (mainClass.startsWith('net.minecraft.')) return { minecraftVersion, pluginDirectory: undefined }
  return { minecraftVersion, pluginDirectory: mainClass.startsWith('net.fabricmc.') ? 'mods' : 'plugins' }
}

function readEntries(file: string, label: string): Map<string, string> {
  const bytes = readFileSync(file)
  try {
    const names = [MANIFEST, VERSION_FILE, FABRIC_LAUNCHER_FILE]
    const entries = unzipSync(bytes, { filter: ({ name }) => names.includes(name) })
    return new Map(Object.entries(entries).map(([name, content]) => [name, strFromU8(content)]))
  } catch (cause) {
    const message = `${label} (${bytes.length} bytes) is not a complete jar. If its download was cut off, download it again.`
    throw new DropwrightError('bad-server-jar', message, { cause })
  }
}
