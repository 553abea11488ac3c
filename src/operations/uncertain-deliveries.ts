import type { DeliveryList, QueryFilter } from '../ledger/ledger-queries.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { Origin } from '../ledger/operator-action-store.ts'

/** The uncertain deliveries of one cause: a server crash, or else one reason. */
export interface UncertainGroup extends DeliveryList {
  /** Selects the whole group in `resolveDeliveries`. The reason is empty for a delivery of release 0.1.0. */
  filter: { crash: number } | { reason: string }
}

export interface ResolutionRequest {
  action: 'replay' | 'write-off'
  filter?: QueryFilter
  /** Delivery ids. By id, deliveries in some other states can be resolved too. */
  ids?: readonly number[]
}

/** Returns the groups, oldest first, each with up to `limit` of its deliveries. */
export function groupUncertainDeliveries({ queries }: Ledger, limit: number): UncertainGroup[] {
  return queries
    .listUncertainCauses()
    .map((filter) => ({ filter, ...queries.listDeliveries('uncertain', filter, limit) }))
}

/**
 * Replays or writes off deliveries, and returns them as they were before. A controller notices writes by other
 * processes only, so a caller that uses the controller's own `Ledger` must make it rescan after a replay.
 */
export function resolveDeliveries(
  ledger: Ledger,
  { action, filter = {}, ids }: ResolutionRequest,
  origin: Origin,
): DeliveryList {
  return ledger.transaction(() => {
    const newState = action === 'replay' ? 'pending' : 'written-off'
    const { eventIds, ...resolved } = ledger.queries.resolveUncertain(newState, filter, ids)
    ledger.operatorActions.record(action, origin, eventIds)
    return resolved
  })
}
