import minecraftProtocol from 'minecraft-protocol'
import { type GameVersion, memoizeByVersion } from '../game-version.ts'
import type { Packet } from '../world/player.ts'
import { encodeWithModifiedUtf8 } from './modified-utf8.ts'

const getSerializer = memoizeByVersion(({ name: version }): { createPacketBuffer(packet: Packet): Buffer } =>
  minecraftProtocol.createSerializer({
    state: minecraftProtocol.states.PLAY,
    isServer: true,
    version,
    customPackets: undefined,
  }),
)

export function encodePacket(version: GameVersion, name: string, params: object): Buffer {
  return encodeWithModifiedUtf8(params, (fields) => {
    const buffer = getSerializer(version).createPacketBuffer({ name, params: fields })
    // A 0 after the packet id marks an inline dialog. minecraft-protocol skips that byte and leaves it uninitialized.
    if (name === 'show_dialog') buffer[buffer.findIndex((byte) => byte < 0x80) + 1] = 0
    return buffer
  })
}
