import { randomInt } from 'node:crypto'
import { TRIGGER_OBJECTIVE } from '../minecraft/trigger.ts'
import type { Action, Button } from './page.ts'

/** More buttons than a client's chat history shows. */
const MAX_BUTTONS = 200
const SCORE_RANGE = [1_000_000, 10_000_000] as const

/**
 * Maps trigger scores to the actions of the buttons that one player was sent. Scores are random and per player, so
 * a forged score cannot run an action that the player was not offered.
 */
export class ButtonRegistry {
  readonly #buttons = new Map<number, { action: Action; isSingleUse: boolean }>()

  /** Returns the command, without its slash, that clicks the button. Evicts the oldest beyond `MAX_BUTTONS`. */
  registerButton({ action, isSingleUse = false }: Button): string {
    if (action === 'menu') return `trigger ${TRIGGER_OBJECTIVE}`
    let score = randomInt(...SCORE_RANGE)
    while (this.#buttons.has(score)) score = randomInt(...SCORE_RANGE)
    this.#buttons.set(score, { action, isSingleUse })
    if (this.#buttons.size > MAX_BUTTONS) this.#buttons.delete(this.#buttons.keys().next().value ?? score)
    return `trigger ${TRIGGER_OBJECTIVE} set ${score}`
  }

  /**
   * Returns the action for `score`, or undefined if it is unknown or expired. Resolving a single-use button expires
   * all single-use buttons, because they were built from a ledger state that its action changes.
   */
  resolveAction(score: number): Action | undefined {
    const button = this.#buttons.get(score)
    if (button?.isSingleUse) {
      for (const [otherScore, { isSingleUse }] of this.#buttons) if (isSingleUse) this.#buttons.delete(otherScore)
    }
    return button?.action
  }
}
