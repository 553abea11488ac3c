/** Resolves at the first tick of `sandbox` after which `predicate` is true. The test's timeout bounds the wait. */
export async function waitUntil(sandbox, predicate) {
  while (!predicate()) await sandbox.ticks(1)
}
