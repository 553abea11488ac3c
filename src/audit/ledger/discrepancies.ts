/** Discrepancies beyond this number are counted but not listed. */
const MAX_LISTED_DISCREPANCIES = 1000

export interface Discrepancies {
  count: number
  /** `id` is the id of the event concerned, if there is one. */
  rows: { id?: number; problem: string }[]
}

export interface LedgerDiscrepancies {
  /** Events that are unreadable, or whose replay gives a different outcome. */
  replayFaults: Discrepancies
  /** Events whose deliveries do not match their rewards. */
  deliveryFaults: Discrepancies
  /** Deleted events and edited configs. The audit's filter does not apply to these. */
  recordFaults: Discrepancies
  /**
   * Pity counters, unopened drops and packs, coins and albums that do not match the events. Absent with a filter by
   * time or subject, because the check needs all of a player's events.
   */
  holdingFaults?: Discrepancies
}

export function createDiscrepancies(): Discrepancies {
  return { count: 0, rows: [] }
}

export function recordDiscrepancy(discrepancies: Discrepancies, problem: string | undefined, id?: number): void {
  if (problem !== undefined && discrepancies.count++ < MAX_LISTED_DISCREPANCIES)
    discrepancies.rows.push({ id, problem })
}

export function countDiscrepancies(discrepancies: LedgerDiscrepancies): number {
  const { replayFaults, deliveryFaults, recordFaults, holdingFaults } = discrepancies
  return replayFaults.count + deliveryFaults.count + recordFaults.count + (holdingFaults?.count ?? 0)
}
