import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { buildDataPack } from '../../src/datapack/build-data-pack.ts'

const cache = new Map()

/** Returns the data pack zip for `version` and the default config with `overrides`. Callers must not modify it. */
export function buildDefaultDataPack(version, overrides?) {
  return cache.getOrInsertComputed(JSON.stringify([version, overrides]), () =>
    buildDataPack(requireConfig(SHIPPED_CONFIGS, overrides).rules, version),
  )
}
