import type { CardReward, ItemReward } from '../engine/rewards.ts'
import type { Rules } from '../engine/rules.ts'
import type { ConfigStore } from '../ledger/config-store.ts'
import type { Dialect } from '../minecraft/dialect.ts'
import { writeItemArgument } from '../minecraft/items.ts'

/** Serializes rewards as `/give` arguments. This happens at delivery, so a backlog survives a Minecraft upgrade. */
export class ItemSerializer {
  readonly #rules: Rules
  readonly #configs: ConfigStore
  readonly #dialect: Dialect
  readonly #items = new Map<string, string | undefined>()

  constructor(rules: Rules, configs: ConfigStore, dialect: Dialect) {
    this.#rules = rules
    this.#configs = configs
    this.#dialect = dialect
  }

  serialize(reward: CardReward | ItemReward): string | undefined {
    const write = (): string | undefined =>
      writeItemArgument(reward, this.#rules, this.#dialect) ?? this.#serializeFromHistory(reward)
    // Each serial occurs once, so caching it would only use memory.
    if (reward.kind === 'item' && reward.usable) return write()
    const key = JSON.stringify({ ...reward, count: undefined })
    return this.#items.getOrInsertComputed(key, write)
  }

  /** Serializes a card that is no longer configured, using the newest stored config that has it. */
  #serializeFromHistory(reward: CardReward | ItemReward): string | undefined {
    for (const rules of this.#configs.iterateNewestFirst()) {
      const item = writeItemArgument(reward, rules, this.#dialect)
      if (item !== undefined) return item
    }
    return undefined
  }
}
