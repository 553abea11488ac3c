import { EventEmitter } from 'node:events'
import type { Player } from '../engine/events.ts'

/** The players who are online, excluding the controller's own bot. */
export class OnlinePlayers extends EventEmitter<{ join: [Player]; leave: [Player] }> {
  readonly #byUuid = new Map<string, Player>()
  readonly #byName = new Map<string, Player>()

  get players(): Player[] {
    return [...this.#byUuid.values()]
  }

  getByUuid(uuid: string): Player | undefined {
    return this.#byUuid.get(uuid)
  }

  getByName(name: string): Player | undefined {
    return this.#byName.get(name)
  }

  add(player: Player): void {
    if (this.#byUuid.has(player.uuid)) return
    this.#byUuid.set(player.uuid, player)
    this.#byName.set(player.name, player)
    this.emit('join', player)
  }

  remove(uuid: string): void {
    const player = this.#byUuid.get(uuid)
    if (!player) return
    this.#byUuid.delete(uuid)
    this.#byName.delete(player.name)
    this.emit('leave', player)
  }
}
