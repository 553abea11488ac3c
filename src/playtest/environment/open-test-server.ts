import { DropwrightError } from '../../common/error.ts'
import { requireConfig } from '../../config/load.ts'
import { SHIPPED_CONFIGS } from '../../config/paths.ts'
import { buildDataPack } from '../../datapack/build-data-pack.ts'
import { NEWEST_PROTOCOL_VERSION } from '../../minecraft/versions.ts'
import { usesServerJar } from '../jar/jar-options.ts'
import { JarServer } from '../jar/jar-server.ts'
import { prepareJar } from '../jar/prepare-jar.ts'
import { connectRemoteServer } from './connect-remote-server.ts'
import type { EnvironmentOptions } from './environment-options.ts'
import { SandboxServer } from './sandbox-server.ts'
import type { TestServer } from './test-server.ts'

/** Throws unless `value` is undefined or in `choices`. Without this, a typo in JavaScript would select the default. */
function checkChoice(name: string, value: string | undefined, choices: string[]): void {
  if (value !== undefined && !choices.includes(value))
    throw new DropwrightError('bad-argument', `The ${name} must be one of ${choices.join(', ')}, not "${value}".`)
}

/** Returns undefined if the observer does not use the pack. */
function buildRequiredDataPack(options: EnvironmentOptions, version: string): Uint8Array | undefined {
  const { observer, configDir = SHIPPED_CONFIGS, overrides } = options
  if (observer !== 'datapack' && observer !== 'rcon') return undefined
  return buildDataPack(requireConfig(configDir, overrides).rules, version)
}

export async function openTestServer(options: EnvironmentOptions): Promise<TestServer> {
  checkChoice('observer', options.observer, ['witness', 'datapack', 'rcon', 'none'])
  checkChoice('profile', options.profile, ['vanilla', 'paper'])
  if (usesServerJar(options)) {
    const jar = await prepareJar(options)
    return JarServer.open(jar, options, buildRequiredDataPack(options, jar.minecraftVersion))
  }
  if (options.plugins?.length || options.datapacks?.length)
    throw new DropwrightError('bad-argument', '--plugin and --datapack need --server-jar or --download.')
  if (options.server && options.observer === 'rcon')
    throw new DropwrightError(
      'sandbox-only',
      'RCON playtests run only in the sandbox or on a server jar. With --server, use the datapack observer.',
    )
  if (options.server) return connectRemoteServer(options.server, options.version)
  const { observer, profile, seed, version = NEWEST_PROTOCOL_VERSION } = options
  const dataPack = buildRequiredDataPack(options, version)
  return SandboxServer.open({
    version,
    profile,
    seed,
    datapacks: dataPack ? [dataPack] : [],
    ...options.sandbox,
    useRcon: observer === 'rcon',
    onStart(sandbox) {
      sandbox.on('log', (line) => options.note?.('server', line))
      options.onSandbox?.(sandbox)
    },
  })
}
