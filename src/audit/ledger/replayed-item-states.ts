import { isDeepStrictEqual } from 'node:util'
import type { Engine } from '../../engine/engine.ts'
import type { SerialItem } from '../../engine/rewards.ts'
import type { Roll } from '../../ledger/event-store.ts'
import { getInitialState, type ItemState, toSerialItem, type UsableItemStore } from '../../ledger/usable-item-store.ts'

/** The states of all items with a serial, rebuilt from every player's events, since items change hands. */
export class ReplayedItemStates {
  readonly #states = new Map<string, ItemState>()

  /** Applies the ledger's next roll. Returns a message if it is inconsistent with the earlier rolls. */
  applyRoll({ event, outcome }: Roll, engine: Engine): string | undefined {
    if (event.kind === 'grant') {
      const item = event.rewards.find((reward) => reward.kind === 'item')?.usable
      if (!item || item.kind === 'album') return undefined
      if (this.#states.has(item.serial)) return 'it issues a serial for the second time'
      this.#states.set(item.serial, getInitialState(item))
      return undefined
    }
    if (event.kind === 'revocation') return event.items?.map((item) => this.#revokeItem(item)).find(Boolean)
    if ((event.kind !== 'tap' && event.kind !== 'open' && event.kind !== 'pack') || event.serial === undefined)
      return undefined

    const previous = this.#states.get(event.serial)
    this.#states.set(event.serial, event.kind === 'tap' ? { kind: 'lucky', drop: outcome.drop! } : { kind: 'spent' })
    if (!previous) return 'it uses an item that was never issued'
    if (previous.kind === 'spent') return 'it uses an item that was already opened'
    if (previous.kind === 'revoked') return 'it uses an item that was revoked'
    const expected = previous.kind === 'pack' ? previous.pack : engine.requireProgression().normalize(previous.drop)
    const actual = event.kind === 'pack' ? event.pack : event.drop
    return isDeepStrictEqual(actual, expected)
      ? undefined
      : `its item should hold ${JSON.stringify(expected)}, not ${JSON.stringify(actual)}`
  }

  /** Lists the differences from `store`. Call it after the last roll. The serials stay secret. */
  compareWithStored(store: UsableItemStore): string[] {
    const unmatched = new Map(this.#states)
    const problems: string[] = []
    for (const { serial, state } of store.iterateRows()) {
      const expected = JSON.stringify(unmatched.get(serial)) ?? 'absent'
      if (state !== expected) problems.push(`the item ${serial.slice(0, 8)} should be ${expected}, not ${state}`)
      unmatched.delete(serial)
    }
    return [...problems, ...unmatched.keys().map((serial) => `the item ${serial.slice(0, 8)} is missing`)]
  }

  #revokeItem(item: SerialItem): string | undefined {
    const previous = this.#states.get(item.serial)
    this.#states.set(item.serial, { kind: 'revoked' })
    if (previous?.kind !== 'lucky' && previous?.kind !== 'pack') return 'it revokes an item that was not unopened'
    return isDeepStrictEqual(toSerialItem(item.serial, previous), item)
      ? undefined
      : 'it revokes an item with other contents'
  }
}
