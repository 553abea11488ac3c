import { setImmediate as nextTurn } from 'node:timers/promises'
import { TRIGGER_OBJECTIVE } from '../../../src/minecraft/trigger.ts'
import type { Sandbox, SimulatedPlayer } from '../../../src/sandbox/types.ts'

/** A simulated player who clicks through dialogs and right-clicks items. */
export class DialogPlayer {
  readonly #actor: SimulatedPlayer
  #onPacket: ((packetName: string) => void) | undefined

  constructor(sandbox: Sandbox, name: string) {
    this.#actor = sandbox.simulatePlayer(name)
    this.#actor.player.connection = {
      write: (packetName) => this.#onPacket?.(packetName),
      kick() {},
    }
  }

  /** Clicks the button with `label`, or opens the menu. Resolves with the number of ticks until the next dialog. */
  click(label?: string): Promise<number> {
    const { player } = this.#actor
    return this.#measureLatency('show_dialog', () => {
      if (label === undefined) player.world.scripting.runAsPlayer(player, `trigger ${TRIGGER_OBJECTIVE}`)
      else this.#actor.clickDialogButton(label)
    })
  }

  /** Right-clicks the lucky drop in the main hand. Resolves with the number of ticks until the controller's sound. */
  async rightClick(): Promise<number> {
    const latency = await this.#measureLatency('sound_effect', () => this.#actor.useItem())
    this.#actor.releaseItem()
    return latency
  }

  async #measureLatency(responsePacketName: string, sendInput: () => void): Promise<number> {
    // A real client's input arrives between two ticks.
    await nextTurn()
    const { world } = this.#actor.player
    const startTick = world.gameTime
    const { promise, resolve } = Promise.withResolvers<number>()
    this.#onPacket = (packetName) => {
      if (packetName === responsePacketName) resolve(world.gameTime - startTick)
    }
    sendInput()
    return promise
  }
}
