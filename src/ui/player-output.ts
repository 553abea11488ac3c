import type { CommandChannel } from '../connection/command-channel.ts'
import { joinText, toSpans, type Text } from '../minecraft/text.ts'
import { createTextCommands } from './chat/text-chunker.ts'
import type { Effects } from './page.ts'

/** Sends chat, sounds, particles and action bar text to the players that `selector` matches. */
export class PlayerOutput {
  readonly #channel: CommandChannel
  readonly #selector: string

  constructor(channel: CommandChannel, selector: string) {
    this.#channel = channel
    this.#selector = selector
  }

  sendChat(lines: readonly Text[]): void {
    this.#sendText(`tellraw ${this.#selector}`, joinText(lines, '\n'))
  }

  /** Nearby players also see the particles. */
  playEffects({ sound, particle, actionBar = '' }: Effects): void {
    if (sound) this.#runAtPlayer(`playsound ${sound.key} master @s ~ ~ ~ ${sound.volume} ${sound.pitch}`)
    if (particle) {
      const offset = particle.offset.map((spread) => spread.toFixed(2)).join(' ')
      this.#runAtPlayer(`particle ${particle.type} ~ ~1 ~ ${offset} ${particle.speed} ${particle.count}`)
    }
    this.#sendText(`title ${this.#selector} actionbar`, actionBar)
  }

  #sendText(prefix: string, text: Text): void {
    if (toSpans(text).length === 0) return
    for (const command of createTextCommands(prefix, text, this.#channel)) this.#channel.send(command)
  }

  /** Skips a command that the channel cannot send, because effects are cosmetic. */
  #runAtPlayer(effectCommand: string): void {
    const command = `execute as ${this.#selector} at @s run ${this.#channel.qualifyCommand(effectCommand)}`
    if (this.#channel.canSend(command)) this.#channel.send(command)
  }
}
