import { randomInt } from 'node:crypto'
import minecraftProtocol, { type Client } from 'minecraft-protocol'
import { getGameVersion } from '../game-version.ts'
import { getSyncedRegistries } from '../registries.ts'
import type { Text } from '../syntax/text.ts'
import type { SandboxOptions } from '../types.ts'
import type { Player } from '../world/player.ts'
import { getOfflineUuid } from '../world/uuid.ts'
import type { World } from '../world/world.ts'
import { sendClientRequests } from './client-requests.ts'
import type { LoginPolicy } from './login-policy.ts'

const { states } = minecraftProtocol
const STATUS_REQUEST = 1
const COMPRESSION_THRESHOLD = 256

export interface LoginResult {
  client: Client
  name: string
  viewDistance: number
}

/** Handles a new connection: either a status request, or the login and configuration phases, followed by `onLogin`. */
export function handleLogin(
  client: Client,
  world: World,
  policy: LoginPolicy,
  options: SandboxOptions,
  onLogin: (login: LoginResult) => void,
): void {
  client.once('set_protocol', ({ protocolVersion, nextState }: { protocolVersion: number; nextState: number }) => {
    if (nextState === STATUS_REQUEST) return handleStatusRequest(client, world, policy)
    client.state = states.LOGIN
    const connectionError = policy.checkConnection(protocolVersion)
    if (connectionError) return rejectLogin(client, connectionError)
    client.once('login_start', ({ username: name }: { username: string }) => {
      const playerError = policy.checkPlayer(name)
      if (playerError) return rejectLogin(client, playerError)
      sendClientRequests(client, 'login', options, () => acceptLogin(client, name))
      client.once('login_acknowledged', () =>
        runConfigurationPhase({ client, name, viewDistance: 2 }, world, policy, options, onLogin),
      )
    })
  })
}

function acceptLogin(client: Client, name: string): void {
  client.write('compress', { threshold: COMPRESSION_THRESHOLD })
  // minecraft-protocol's type declarations wrongly give this setter a string parameter.
  Object.assign(client, { compressionThreshold: COMPRESSION_THRESHOLD })
  client.write('success', { uuid: getOfflineUuid(name), username: name, properties: [], strictErrorHandling: true })
}

function rejectLogin(client: Client, reason: Text): void {
  client.write('disconnect', { reason: JSON.stringify(reason) })
  client.end()
}

function runConfigurationPhase(
  login: LoginResult,
  world: World,
  { brand }: LoginPolicy,
  options: SandboxOptions,
  onLogin: (login: LoginResult) => void,
): void {
  const { client } = login
  client.state = states.CONFIGURATION
  client.once('settings', ({ viewDistance }: { viewDistance: number }) => {
    login.viewDistance = viewDistance
  })
  client.write('custom_payload', {
    channel: 'minecraft:brand',
    data: Buffer.from([brand.length, ...Buffer.from(brand)]),
  })
  client.write('feature_flags', { features: ['minecraft:vanilla'] })
  client.write('select_known_packs', { packs: [{ namespace: 'minecraft', id: 'core', version: world.version.name }] })
  client.once('select_known_packs', () => {
    for (const registry of getSyncedRegistries(world.version)) client.write('registry_data', registry)
    client.write('tags', { tags: [] })
    sendClientRequests(client, 'configuration', options, () => client.write('finish_configuration', {}))
  })
  client.once('finish_configuration', () => {
    client.state = states.PLAY
    onLogin(login)
  })
}

const SAMPLE_SIZE = 12

function handleStatusRequest(client: Client, world: World, policy: LoginPolicy): void {
  const { brand, version, listedVersion } = policy
  client.state = minecraftProtocol.states.STATUS
  client.once('ping_start', () => {
    const response = {
      version: {
        name: brand === 'vanilla' ? listedVersion : `${brand} ${listedVersion}`,
        protocol: getGameVersion(version).data.version.version,
      },
      players: { max: world.maxPlayers, online: world.players.length, sample: samplePlayers(world.players) },
      description: 'A Dropwright sandbox',
    }
    client.write('server_info', { response: JSON.stringify(response) })
  })
  client.on('ping', (packet: object) => {
    client.write('ping', packet)
    client.end()
  })
}

function samplePlayers(players: readonly Player[]): { name: string; id: string }[] {
  const first = randomInt(Math.max(0, players.length - SAMPLE_SIZE) + 1)
  return players.slice(first, first + SAMPLE_SIZE).map(({ name, uuid }) => ({ name, id: uuid }))
}
