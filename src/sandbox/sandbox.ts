import { DropwrightError } from '../common/error.ts'
import { NEWEST_PROTOCOL_VERSION } from '../minecraft/versions.ts'
import { Server } from './server/server.ts'
import type { Sandbox, SandboxOptions } from './types.ts'

/** The versions for which minecraft-data has both the protocol and the registries. */
const SANDBOX_VERSIONS: readonly string[] =
  '1.21 1.21.1 1.21.3 1.21.4 1.21.5 1.21.6 1.21.8 1.21.9 1.21.10 1.21.11 26.1'.split(' ')

/** Starts a simulated Java server on loopback. */
export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const { version = NEWEST_PROTOCOL_VERSION } = options
  if (!SANDBOX_VERSIONS.includes(version)) {
    const supported = SANDBOX_VERSIONS.join(', ')
    throw new DropwrightError(
      'sandbox-version',
      `The sandbox cannot simulate Minecraft ${version}. Choose one of ${supported}.`,
    )
  }
  const server = new Server({ ...options, version })
  try {
    await server.start(options)
  } catch (error) {
    await server.crash()
    throw error
  }
  return server
}
