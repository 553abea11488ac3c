import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { DropwrightError } from '../../common/error.ts'
import { getOfflineUuid } from '../../sandbox/world/uuid.ts'
import type { JarMetadata } from './inspect-jar.ts'
import type { JarOptions } from './jar-options.ts'

export interface ServerSetup extends Pick<JarOptions, 'plugins' | 'datapacks'> {
  host: string
  port: number
  rcon: { port: number; password: string } | undefined
  operators: readonly string[]
  /** Dropwright's own data pack. */
  dataPack: Uint8Array | undefined
  pluginDirectory: JarMetadata['pluginDirectory']
}

const FLAT_WORLD = {
  layers: [
    { block: 'minecraft:bedrock', height: 1 },
    { block: 'minecraft:stone', height: 3 },
  ],
  biome: 'minecraft:plains',
}

const FIXED_PROPERTIES = {
  'online-mode': false,
  'enforce-secure-profile': false,
  // On by default since 26.3.
  'white-list': false,
  'spawn-protection': 0,
  'pause-when-empty-seconds': -1,
  'max-players': 200,
  // The bots run their physics only while they move.
  'allow-flight': true,
  difficulty: 'easy',
  'level-name': 'world',
  'level-type': 'minecraft:flat',
  'generator-settings': JSON.stringify(FLAT_WORLD),
  'generate-structures': false,
  'view-distance': 4,
  'simulation-distance': 4,
  'sync-chunk-writes': false,
  'max-tick-time': -1,
}

/** Fills an empty directory with what a server reads at its first start. The user must have accepted the EULA. */
export function writeServerFiles(directory: string, setup: ServerSetup): void {
  const { host, port, rcon, operators, dataPack, pluginDirectory, plugins = [], datapacks = [] } = setup
  const properties = {
    ...FIXED_PROPERTIES,
    'server-ip': host,
    'server-port': port,
    'enable-rcon': rcon !== undefined,
    ...(rcon && { 'rcon.port': rcon.port, 'rcon.password': rcon.password }),
  }
  const files = {
    'eula.txt': 'eula=true\n',
    'server.properties': Object.entries(properties)
      .map(([key, value]) => `${key}=${value}\n`)
      .join(''),
    // For a name that has never joined, the `op` command may record an online account's UUID.
    'ops.json': JSON.stringify(operators.map((name) => ({ uuid: getOfflineUuid(name), name, level: 4 }))),
    'bukkit.yml': 'settings:\n  connection-throttle: -1\n',
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), text)

  const dataPackDirectory = join(directory, 'world', 'datapacks')
  mkdirSync(dataPackDirectory, { recursive: true })
  if (dataPack) writeFileSync(join(dataPackDirectory, 'dropwright.zip'), dataPack)
  copyInto(dataPackDirectory, datapacks, '--datapack')
  if (pluginDirectory) copyInto(join(directory, pluginDirectory), plugins, '--plugin')
  else if (plugins.length > 0)
    throw new DropwrightError('bad-argument', 'A vanilla server loads no --plugin. Use Paper or Fabric.')
}

function copyInto(directory: string, paths: readonly string[], flag: string): void {
  for (const path of paths) {
    const destination = join(directory, basename(path))
    if (existsSync(destination))
      throw new DropwrightError('bad-argument', `${flag} ${path} has the same name as another. Rename it.`)
    cpSync(path, destination, { recursive: true, dereference: true })
  }
}
