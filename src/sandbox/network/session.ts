import type { Client } from 'minecraft-protocol'
import { type Text, toPlainText, translate } from '../syntax/text.ts'
import { textToWire } from '../text/codec.ts'
import type { Entity } from '../world/entity.ts'
import { type Connection, Player } from '../world/player.ts'
import { ChunkView } from './chunk-view.ts'
import { encodePacket } from './encode.ts'
import { InventoryView } from './inventory-view.ts'

/** The connection of one client in the play phase. */
export class Session implements Connection {
  readonly client: Client
  readonly player: Player
  readonly chunkView: ChunkView
  readonly inventoryView: InventoryView
  /** Run at the end of each tick. */
  readonly tickTasks: (() => void)[] = []
  /** Run once on disconnect, with the reason as plain English text. */
  readonly closeTasks: ((reason: string) => void)[] = []
  /** Movement is ignored until the client has confirmed the last teleport. */
  readonly teleport = { id: 0, confirmed: true }
  sentHealth: number | undefined
  lastActionAt: number
  isOpen = true

  constructor(client: Client, player: Player, viewDistance: number) {
    this.client = client
    this.player = player
    this.chunkView = new ChunkView(player, this, viewDistance)
    this.inventoryView = new InventoryView(player, this)
    this.lastActionAt = player.world.gameTime
    player.connection = this
    client.on('end', () => this.#close('Disconnected'))
  }

  /** Registers a packet handler. As in vanilla, an exception in `handle` disconnects the client. */
  on<Fields>(name: string, handle: (fields: Fields) => void): void {
    this.client.on(name, (fields: Fields) => {
      try {
        if (this.isOpen) handle(fields)
      } catch (error) {
        this.player.world.emit('log', error instanceof Error ? String(error.stack) : String(error))
        this.kickWithException(String(error))
      }
    })
  }

  /** Like `on`, but the packet also resets the idle timer. */
  onAction<Fields>(name: string, handle: (fields: Fields) => void): void {
    this.on(name, (fields: Fields) => {
      this.lastActionAt = this.player.world.gameTime
      handle(fields)
    })
  }

  write(name: string, params: object): void {
    this.writeEncoded(encodePacket(this.player.world.version, name, params))
  }

  /** Corks the socket, so that the packets of one synchronous run are sent in one system call. */
  writeEncoded(packet: Buffer): void {
    const { socket } = this.client
    if (!this.isOpen) return
    if (!socket.writableCorked) {
      socket.cork()
      process.nextTick(() => socket.uncork())
    }
    this.client.writeRaw(packet)
  }

  kick(reason: Text): void {
    if (!this.isOpen) return
    this.write('kick_disconnect', { reason: textToWire(reason) })
    this.client.end()
    this.#close(toPlainText(reason, this.player.world.version))
  }

  kickWithException(exception: string): void {
    this.kick(translate('disconnect.genericReason', `Internal Exception: ${exception}`))
  }

  #close(reason: string): void {
    if (!this.isOpen) return
    this.isOpen = false
    for (const task of this.closeTasks) task(reason)
  }
}

/** Sends a packet to `sessions`, encoding it at most once. */
export function broadcast(sessions: Iterable<Session>, name: string, params: object): void {
  let packet: Buffer | undefined
  for (const session of sessions)
    session.writeEncoded((packet ??= encodePacket(session.player.world.version, name, params)))
}

/** Returns the session of `entity` as an array of zero or one elements. */
export function getSessions(entity: Entity): Session[] {
  return entity instanceof Player && entity.connection instanceof Session ? [entity.connection] : []
}
