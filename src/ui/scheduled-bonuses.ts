import type { Modifier } from '../engine/modifiers.ts'
import type { Text } from '../minecraft/text.ts'
import type { MessageFormatter } from './message-formatter.ts'
import type { UiContext } from './ui-context.ts'

/** Tracks which scheduled modifiers are in effect, and formats what players are told about them. */
export class ScheduledBonuses {
  readonly #context: UiContext
  readonly #formatter: MessageFormatter
  /** Keyed by content, because a reload replaces the objects. */
  #active: Map<string, Modifier>

  constructor(context: UiContext, formatter: MessageFormatter) {
    this.#context = context
    this.#formatter = formatter
    this.#active = this.#findActive()
  }

  /** Returns a line for each bonus that has ended or begun since the previous call. */
  takeChanges(): Text[] {
    const [previous, current] = [this.#active, this.#findActive()]
    this.#active = current
    const formatMissing = (key: 'bonus-ends' | 'bonus-begins', from: typeof current, other: typeof current): Text[] =>
      [...from].flatMap(([id, modifier]) => (other.has(id) ? [] : [this.#formatLine(key, modifier)]))
    return [...formatMissing('bonus-ends', previous, current), ...formatMissing('bonus-begins', current, previous)]
  }

  /** Returns a line for each bonus in effect, for a player who has just joined. */
  formatActive(): Text[] {
    return [...this.#active.values()].map((modifier) => this.#formatLine('bonus-active', modifier))
  }

  #findActive(): Map<string, Modifier> {
    const modifiers = this.#context.rewardService.engine.modifiers.listScheduled(Date.now())
    return new Map(modifiers.map((modifier) => [JSON.stringify({ ...modifier, schedule: undefined }), modifier]))
  }

  #formatLine(key: `bonus-${'begins' | 'ends' | 'active'}`, modifier: Modifier): Text {
    const { name, multiplier, regions, dimensions, biomes, mobs, ranks, perLootingLevel, appliesTo } = modifier
    const isLimited =
      Boolean(regions ?? dimensions ?? biomes ?? mobs ?? ranks ?? perLootingLevel) || appliesTo.length < 2
    return this.#formatter.formatMessage(key, {
      name: name ?? this.#formatter.formatMessage('bonus-name'),
      effect: this.#formatter.formatMessage(isLimited ? 'bonus-effect-limited' : 'bonus-effect', { multiplier }),
    })
  }
}
