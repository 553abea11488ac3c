import type { Player } from '../engine/events.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { Origin } from '../ledger/operator-action-store.ts'

/** Cancels the payments that a player owes after a rollback. Returns the ids of the events that they paid for. */
export function waivePayments(ledger: Ledger, { uuid }: Player, origin: Origin): number[] {
  return ledger.transaction(() => {
    const eventIds = ledger.revertedPayments.list(uuid).map(({ ticket }) => ticket)
    for (const eventId of eventIds) ledger.revertedPayments.delete(uuid, eventId)
    ledger.operatorActions.record('write-off', origin, eventIds)
    return eventIds
  })
}
