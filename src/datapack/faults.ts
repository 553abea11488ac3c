/** What the pack reports when the server contradicts one of its assumptions, by the code in the `fault` event. */
export const FAULT_DESCRIPTIONS = {
  'ambiguous-kill': 'A kill matched several mob types, so it earned nothing.',
  'unmatched-kill':
    "A kill matched no mob type, so it earned nothing. Check that the pack's advancements are not disabled.",
  'tool-mismatch':
    "A tool's enchantments differ between its data and the item predicates, so the block dropped naturally.",
  'item-format': 'A dropped item lacks Age, PickupDelay or Item.count, so the block dropped naturally.',
  'player-format': "A player's data lacks UUID, Health, Dimension or Tags, so their rewards wait in the ledger.",
} as const

export type FaultCode = keyof typeof FAULT_DESCRIPTIONS

export const SYNTAX_CHANGE_HINT =
  'This Minecraft release may have changed its syntax. Update Dropwright, and install a new data pack.'

/** Returns the log message for a self-test in which `failedFunctions` did not load. */
export function describeFailedFunctions(failedFunctions: ReadonlySet<string>): string {
  const names = [...failedFunctions].toSorted().join(', ')
  return `The data pack records, takes and delivers nothing, because the server cannot load these functions: ${names}.`
}
