import { once } from 'node:events'
import minecraftProtocol, { type Client } from 'minecraft-protocol'
import { type Bot, createBot } from 'mineflayer'
import type { TestContext } from 'vitest'
import { startSandbox } from '../../src/sandbox/sandbox.ts'
import type { Sandbox, SandboxOptions } from '../../src/sandbox/types.ts'

export async function joinBot({ port, version }: Sandbox, username: string): Promise<Bot> {
  const bot = createBot({ host: '127.0.0.1', port, version, username, viewDistance: 2 })
  await once(bot, 'spawn')
  return bot
}

/** Connects a protocol client, which uses much less CPU than a bot. */
export function connectClient({ port, version }: Sandbox, username: string, keepAlive = true): Client {
  return minecraftProtocol.createClient({ host: '127.0.0.1', port, version, username, keepAlive }).on('error', () => {})
}

export async function joinClient(sandbox: Sandbox, username: string): Promise<Client> {
  const client = connectClient(sandbox, username)
  await once(client, 'update_health')
  return client
}

/** Resolves with the client's disconnect reason, as JSON. */
export function waitForKick(client: Client): Promise<string> {
  return new Promise((resolve) => {
    for (const name of ['disconnect', 'kick_disconnect']) {
      client.on(name, ({ reason }: { reason: unknown }) => resolve(JSON.stringify(reason)))
    }
  })
}

export async function waitUntil(sandbox: Sandbox, isDone: () => unknown): Promise<void> {
  while (!isDone()) await sandbox.ticks(1)
}

/** Collects the names of the chosen packets, in the order of their arrival. */
export function recordPackets(client: Client, names: string[]): string[] {
  const receivedNames: string[] = []
  client.on('packet', (_fields, { name }) => names.includes(name) && receivedNames.push(name))
  return receivedNames
}

/** Starts a sandbox that is stopped when the test finishes. */
export async function startTestSandbox(
  { onTestFinished }: TestContext,
  options: SandboxOptions = {},
): Promise<Sandbox> {
  const sandbox = await startSandbox({ seed: 1, operators: ['Watcher'], ...options })
  onTestFinished(async () => {
    await sandbox.stop()
  })
  return sandbox
}
