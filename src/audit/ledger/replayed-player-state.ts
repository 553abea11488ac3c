import { isDeepStrictEqual } from 'node:util'
import type { Engine } from '../../engine/engine.ts'
import type { LuckyDrop } from '../../engine/events.ts'
import { createLuckyDrop, type TierProgression } from '../../engine/lucky/tier-progression.ts'
import { isDeliverable, type Reward } from '../../engine/rewards.ts'
import type { ListedDelivery, StoredPlayerState } from '../../ledger/audit-queries.ts'
import type { Roll } from '../../ledger/event-store.ts'
import { getRewardContents } from './delivery-totals.ts'

function describeMismatch(label: string, actual: unknown, expected: unknown): string | undefined {
  if (isDeepStrictEqual(actual, expected)) return undefined
  const [actualText, expectedText] = [actual, expected].map((value) => JSON.stringify(value) ?? 'none')
  return `${label} should be ${expectedText}, not ${actualText}`
}

/** One player's state, rebuilt from their events, to verify inputs that a replay trusts, such as miss counts. */
export class ReplayedPlayerState {
  #missCounts: Record<string, number> = {}
  #activeDrop: LuckyDrop | undefined
  readonly #deferredDrops: LuckyDrop[] = []
  /** Counts of coins, drops, packs and album cards. Imports have no event, so a card's count can be negative. */
  readonly #inventory = new Map<string, number>()

  /** Applies the player's next roll. Returns a message if it is inconsistent with the earlier rolls. */
  applyRoll(
    { event, outcome, status }: Roll,
    deliveries: readonly ListedDelivery[],
    engine: Engine,
  ): string | undefined {
    if (status !== 'credited') return undefined
    for (const reward of outcome.rewards) if (!isDeliverable(reward)) this.#addToInventory(reward)
    for (const [state, card] of deliveries) if (state === 'album') this.#addToInventory(card)

    // `ReplayedItemStates` follows a drop or a pack once it is an item.
    if ('serial' in event) return undefined
    switch (event.kind) {
      case 'kill': {
        if (!outcome.droughts) return undefined
        const previous = this.#missCounts
        this.#missCounts = outcome.droughts
        return describeMismatch('its pity counters', event.droughts ?? {}, previous)
      }
      case 'tap':
      case 'open': {
        const { start } = event.drop
        const progression = engine.requireProgression()
        const previous = this.#selectTappedDrop(event.drop, progression)
        this.#activeDrop = event.kind === 'tap' ? outcome.drop : undefined
        const ownershipProblem = previous ? undefined : this.#consumeUnopened({ kind: 'lucky', tier: start, count: 1 })
        const expected = progression.normalize(previous ?? createLuckyDrop(start))
        return ownershipProblem ?? describeMismatch('its lucky drop', progression.normalize(event.drop), expected)
      }
      case 'pack':
      case 'upgrade':
        if (Array.isArray(event.paid)) for (const card of event.paid) this.#addToInventory(card, -1)
        if (event.kind === 'upgrade' || event.paid) return undefined
        return this.#consumeUnopened({ kind: 'pack', pack: event.pack, count: 1 })
      case 'sale':
        for (const card of event.cards) this.#addToInventory(card, -1)
        return undefined
      case 'purchase': {
        const balance = this.#inventory.get('coins') ?? 0
        this.#addToInventory({ kind: 'coins', count: event.price }, -1)
        return balance < event.price ? `it spends ${event.price} coins, but the player had ${balance}` : undefined
      }
      case 'grant':
        if (event.reason === 'issue') {
          const item = event.rewards.find((reward) => reward.kind === 'item')?.usable
          return item && item.kind !== 'album' ? this.#consumeUnopened({ ...item, count: 1 }) : undefined
        }
        for (const card of event.bound ?? []) this.#addToInventory(card, -1)
        if (event.reason === 'withdrawal') for (const card of event.rewards) this.#addToInventory(card, -1)
        return undefined
      case 'revocation':
        for (const reward of event.debited) this.#addToInventory(reward, -1)
        // An item was already subtracted when it was issued.
        for (const item of event.items ?? []) this.#addToInventory({ ...item, count: 1 })
        return undefined
      case 'break':
      case 'fish':
      case 'chest':
        return undefined
    }
  }

  /** Lists the differences from the state that the ledger stores. Call it after the player's last roll. */
  compareWithStored({ droughts, activeDrop: inHand, deferredDrops, inventory: stock }: StoredPlayerState): string[] {
    const stored = new Map(stock.flatMap(getRewardContents))
    const names = new Set([...stored.keys(), ...this.#inventory.keys()])
    return [
      describeMismatch('pity counters', droughts, this.#missCounts),
      describeMismatch('active lucky drop', inHand, this.#activeDrop),
      describeMismatch('deferred lucky drops', deferredDrops, this.#deferredDrops),
      ...[...names].map((name) =>
        describeMismatch(`count of ${name}`, stored.get(name) ?? 0, this.#inventory.get(name) ?? 0),
      ),
    ].filter((problem) => problem !== undefined)
  }

  /** Returns the tapped drop that an event with `drop` continues. Only a drop that is ready to open can be deferred. */
  #selectTappedDrop(drop: LuckyDrop, progression: TierProgression): LuckyDrop | undefined {
    const isMatch = (other: LuckyDrop): boolean =>
      isDeepStrictEqual(progression.normalize(other), progression.normalize(drop))
    const activeDrop = this.#activeDrop
    if (activeDrop && (isMatch(activeDrop) || !progression.isReadyToOpen(activeDrop))) return activeDrop
    if (activeDrop) this.#deferredDrops.push(activeDrop)
    const index = this.#deferredDrops.findIndex(isMatch)
    return index < 0 ? undefined : this.#deferredDrops.splice(index, 1)[0]
  }

  #addToInventory(reward: Reward, sign = 1): void {
    for (const [name, count] of getRewardContents(reward))
      this.#inventory.set(name, (this.#inventory.get(name) ?? 0) + sign * count)
  }

  #consumeUnopened(reward: Reward): string | undefined {
    const [name] = getRewardContents(reward)[0]!
    if (!this.#inventory.get(name)) return `it opens "${name}", which the player did not have`
    this.#addToInventory(reward, -1)
    return undefined
  }
}
