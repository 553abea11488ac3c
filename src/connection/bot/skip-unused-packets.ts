import type { Writable } from 'node:stream'
import minecraftData from 'minecraft-data'
import type { Client } from 'minecraft-protocol'

type Deserializer = Writable & { parsePacketBuffer(packet: Buffer): unknown }

/** The library cannot decode every item. Such an item near the bot must not end the connection. */
const ITEM_PACKETS = new Set(['entity_equipment', 'entity_metadata'])
/** The login waits for these. If the library dropped one that it cannot decode, the login would only time out. */
const LOGIN_PACKETS = new Set(['login', 'declare_commands'])

type PacketSchema = [container: string, fields: [{ type: [mapper: string, { mappings: Record<string, string> }] }]]

/**
 * Drops each play-phase packet that has no listener, before it is decoded. Most of a busy server's traffic is movement
 * and chunks, and decoding those would take most of the bot's CPU time.
 */
export function skipUnusedPackets(client: Client): void {
  const { protocol } = minecraftData(client.version) as unknown as {
    protocol: { play: { toClient: { types: { packet: PacketSchema } } } }
  }
  const packetNames: string[] = []
  for (const [id, name] of Object.entries(protocol.play.toClient.types.packet[1][0].type[1].mappings)) {
    packetNames[Number(id)] = name
  }

  // Each phase gets a new deserializer.
  client.on('state', (state) => {
    if (String(state) !== 'play') return
    const { deserializer } = client as unknown as { deserializer: Deserializer }
    const getPacketName = (packet: Buffer): string => packetNames[readPacketId(packet)] ?? ''
    const decode = deserializer.write.bind(deserializer)
    deserializer.write = (packet: Buffer): boolean =>
      client.listenerCount(getPacketName(packet)) === 0 || decode(packet)

    const parse = deserializer.parsePacketBuffer.bind(deserializer)
    deserializer.parsePacketBuffer = (packet) => {
      try {
        return parse(packet)
      } catch (error) {
        if (LOGIN_PACKETS.has(getPacketName(packet)))
          throw new Error(`cannot decode "${getPacketName(packet)}": ${String(error)}`, { cause: error })
        // The library silently drops a packet whose error has `partialReadError` set.
        throw ITEM_PACKETS.has(getPacketName(packet))
          ? Object.assign(error as Error, { partialReadError: true })
          : error
      }
    }
  })
}

/** Reads the packet id, which is a varint of at most two bytes. */
function readPacketId(packet: Buffer): number {
  const firstByte = packet[0] ?? 0
  return firstByte < 0x80 ? firstByte : (firstByte & 0x7f) | ((packet[1] ?? 0) << 7)
}
