// Separate from simulate.ts so that the CLI can show these in its help without loading the simulation.
export const DEFAULT_TRIALS = 1_000_000
export const MAX_TRIALS = 1e12
export const MAX_THREADS = 256
