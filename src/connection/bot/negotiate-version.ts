import minecraftData from 'minecraft-data'
import minecraftProtocol, { type NewPingResult } from 'minecraft-protocol'
import { NEWEST_PROTOCOL_VERSION } from '../../minecraft/versions.ts'
import { ConnectionError } from '../connection-error.ts'
import { pingServer, type ServerAddress } from './ping-server.ts'

export interface NegotiatedVersions {
  /** The Minecraft version whose network protocol the bot uses. */
  protocolVersion: string
  /** The Minecraft version whose command syntax the server accepts. */
  minecraftVersion: string
}

const OLDEST_PROTOCOL_VERSION = '1.21'
/** "1.21.4" or "Paper 1.21.4". ViaVersion leaves this name alone; a proxy lists a range, which does not match. */
const VERSION_NAME = /^(?:[a-z]+ )?(\d+\.\d+(?:\.\d+)?)$/i

export async function negotiateVersion(address: ServerAddress): Promise<NegotiatedVersions> {
  return resolveAdvertisedVersion((await pingServer(address)).version)
}

/** Resolves the `server.protocol` setting, without a ping. */
export function resolveConfiguredVersion(minecraftVersion: string): NegotiatedVersions {
  return resolveAdvertisedVersion({ name: minecraftVersion, protocol: getProtocolNumber(minecraftVersion) })
}

/** Resolves the version in a ping response. Throws if the bot does not support its protocol. */
export function resolveAdvertisedVersion({
  name,
  protocol: protocolNumber,
}: NewPingResult['version']): NegotiatedVersions {
  const minecraftVersion = VERSION_NAME.exec(name)?.[1]
  const isTooOld = protocolNumber < getProtocolNumber(OLDEST_PROTOCOL_VERSION)
  const protocolVersion = minecraftProtocol.supportedVersions.find(
    (version) => getProtocolNumber(version) === protocolNumber,
  )
  if (protocolVersion && !isTooOld) return { protocolVersion, minecraftVersion: minecraftVersion ?? protocolVersion }
  if (!minecraftVersion) {
    // A server under maintenance shows a notice in place of its version, so this error is not final.
    const message = `The server list shows "${name}", which is not a Minecraft version that the bot supports. If the server is running, set server.protocol in controller.yml.`
    throw new ConnectionError('unknown-version', message)
  }
  const advice = isTooOld
    ? `Dropwright needs ${OLDEST_PROTOCOL_VERSION} or later: upgrade the server.`
    : `The bot supports versions up to ${NEWEST_PROTOCOL_VERSION}: use RCON with the data pack, or install ViaBackwards.`
  throw new ConnectionError('unsupported-version', `The server runs ${name}. ${advice}`)
}

function getProtocolNumber(minecraftVersion: string): number {
  return minecraftData.versionsByMinecraftVersion.pc[minecraftVersion]?.version ?? Number.NaN
}
