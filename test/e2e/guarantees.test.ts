import { describe, vi } from 'vitest'
import { TESTED_VERSIONS } from '../../src/minecraft/versions.ts'
import { createFullSuite, createSuite, SMOKE_CASES } from './create-suite.ts'

// A case spends nearly all its time waiting for ticks.
vi.setConfig({ maxConcurrency: 50 })

/** Each observer runs every case on this version, and only the smoke cases on the others. */
const FULL_SUITE_VERSIONS = { witness: '1.21.4', datapack: '26.1', rcon: '1.21.11' } as const

const listOtherVersions = (observer: keyof typeof FULL_SUITE_VERSIONS) =>
  TESTED_VERSIONS.filter((version) => version !== FULL_SUITE_VERSIONS[observer])

for (const version of listOtherVersions('witness'))
  describe.concurrent(`witness on ${version}`, createSuite({ observer: 'witness', version }, SMOKE_CASES))

describe(
  `witness on ${FULL_SUITE_VERSIONS.witness}`,
  createFullSuite({ observer: 'witness', version: FULL_SUITE_VERSIONS.witness }),
)

function createPaperSuite(observer: 'datapack' | 'rcon'): () => void {
  return createFullSuite({ observer, version: FULL_SUITE_VERSIONS[observer], profile: 'paper' })
}

// Not concurrent: RCON sends one command at a time, and each would wait behind the other suites' work.
describe(`rcon on Paper ${FULL_SUITE_VERSIONS.rcon}`, createPaperSuite('rcon'))

// The data pack records events as they happen, so the lag of concurrent suites does not affect it.
describe.concurrent(`datapack on Paper ${FULL_SUITE_VERSIONS.datapack}`, createPaperSuite('datapack'))

for (const version of listOtherVersions('datapack'))
  describe.concurrent(`datapack on ${version}`, createSuite({ observer: 'datapack', version }, SMOKE_CASES))
