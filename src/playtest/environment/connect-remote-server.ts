import { setTimeout as delay } from 'node:timers/promises'
import { negotiateVersion } from '../../connection/bot/negotiate-version.ts'
import { BotCommandRunner } from './bot-command-runner.ts'
import type { RemoteServerOptions } from './environment-options.ts'
import type { TestServer } from './test-server.ts'

/** Maps an address to the time at which its latest connection attempt ended. All scenarios share it. */
const lastConnectionTimes = new Map<string, Promise<number>>()

/** Connects to a running server. `minecraftVersion` overrides the version that the server reports. */
export async function connectRemoteServer(server: RemoteServerOptions, minecraftVersion?: string): Promise<TestServer> {
  const { host, port, throttleSeconds = 4 } = server
  const versions = await negotiateVersion(server)
  const address = { host, port, version: versions.protocolVersion }

  function throttleConnection<T>(connect: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const previous = lastConnectionTimes.get(`${host} ${port}`) ?? Promise.resolve(-Infinity)
    const throttleElapsed = previous.then((time) =>
      delay(Math.max(0, time + throttleSeconds * 1000 - performance.now()), undefined, { signal }),
    )
    const connected = throttleElapsed.then(connect)
    const getTime = () => performance.now()
    lastConnectionTimes.set(
      `${host} ${port}`,
      throttleElapsed.then(
        () => connected.then(getTime, getTime),
        () => previous,
      ),
    )
    return connected
  }

  const resolvedVersion = minecraftVersion ?? versions.minecraftVersion
  const commandRunner = await throttleConnection(() => BotCommandRunner.join(address, resolvedVersion))
  const close = () => commandRunner.client.quit()
  return {
    address,
    minecraftVersion: resolvedVersion,
    commandRunner,
    settings: { server: { minecraft: resolvedVersion } },
    throttleConnection,
    close,
  }
}
