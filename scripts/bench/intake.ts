// Measures throughput from observation to committed, synced row, at the data pack's batch size.
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { type ConfigOverrides, requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import type { ModifierInputs } from '../../src/engine/events.ts'
import { LedgerHealth } from '../../src/ledger/ledger-health.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { ObservationRecorder } from '../../src/rewards/observation-recorder.ts'
import type { Observation } from '../../src/rewards/observer.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'
import { createPlayers, createTempDirectory, IS_SMOKE_RUN } from './support/environment.ts'
import { measureLiveMegabytes } from './support/measure-live-megabytes.ts'
import { type Measurement, computeMedian } from './support/measurement.ts'

const BATCH_SIZE = 100
const PLAYERS = createPlayers(100)
const EVENT_COUNTS = IS_SMOKE_RUN
  ? { warmUp: 100, heap: 100, largeLedger: 1000, round: 100 }
  : { warmUp: 200_000, heap: 1_000_000, largeLedger: 10_000_000, round: 50_000 }

/** The regions cover nearly all of the area in which events happen, so that almost every event meets a modifier. */
const REGIONS = Object.fromEntries(
  Array.from({ length: 1000 }, (_, index) => {
    const [x, z] = [(index % 100) * 200, Math.floor(index / 100) * 100]
    return [`r${index}`, { from: [x, z], to: [x + 198, z + 98] }]
  }),
)
const SEASON: ConfigOverrides = {
  'rules.yml': {
    regions: REGIONS,
    modifiers: Array.from({ length: 100 }, (_, index) => ({
      multiplier: 0.75 + (index % 11) / 20,
      region: Object.keys(REGIONS).slice(index * 10, index * 10 + 10),
      ...[
        {},
        { rank: 'vip' },
        { biome: 'plains', mob: 'hostile' },
        { 'per-looting-level': 0.01 },
        { schedule: { type: 'DAILY', 'active-from': '06:00', 'active-until': '23:00' } },
      ][index % 5],
    })),
  },
}
const MODIFIER_INPUTS = { ranks: ['vip'], biome: 'plains', looting: 3 }

/** Alternates kills and breaks, one second apart per player, at scattered positions that avoid the farm limit. */
function createObservation(index: number, inputs?: ModifierInputs): Observation {
  const position = { dimension: 'minecraft:overworld', x: (index * 37) % 20_000, y: 64, z: index % 1000 }
  const commonFields = { player: PLAYERS[index % PLAYERS.length]!, at: 1.8e12 + index * 10, place: position, ...inputs }
  const key = `bench:${index}`
  return Math.floor(index / PLAYERS.length + index) % 2 === 0
    ? { key, event: { ...commonFields, kind: 'kill', mob: 'zombie' } }
    : {
        key,
        event: { ...commonFields, kind: 'break', block: 'iron_ore', fortune: 3 },
        taken: [{ item: 'raw_iron', count: 2 }],
      }
}

/** Duplicates rows until the ledger in `file` has `eventCount` events. Copying in SQL is much faster than rolling. */
function growLedger(file: string, eventCount: number): void {
  const database = new Database(file)
  const copyEvents = database.prepare(
    `INSERT INTO events (key, at, player, kind, subject, config_id, event, outcome, status)
     SELECT 'copy:' || (id + @lastId), at, player, kind, subject, config_id, event, outcome, status
     FROM events WHERE id <= @copyCount`,
  )
  const copyDeliveries = database.prepare(
    `INSERT INTO deliveries (event_id, player, reward, state, changed_at)
     SELECT event_id + @lastId, player, reward, 'delivered', changed_at FROM deliveries WHERE event_id <= @copyCount`,
  )
  let lastId = database.prepare<[], number>('SELECT max(id) FROM events').pluck().get()!
  while (lastId < eventCount) {
    const parameters = { lastId, copyCount: Math.min(1_000_000, lastId, eventCount - lastId) }
    lastId += copyEvents.run(parameters).changes
    copyDeliveries.run(parameters)
  }
  database.close()
}

function markAllDelivered(file: string): void {
  new Database(file).exec("UPDATE deliveries SET state = 'delivered' WHERE state IN ('pending', 'sent')").close()
}

function openRecorder(
  file: string,
  overrides?: ConfigOverrides,
): { ledger: Ledger; measureThroughput: (count: number) => number } {
  const ledger = Ledger.open(file)
  const config = requireConfig(SHIPPED_CONFIGS, overrides)
  const recorder = new ObservationRecorder({
    ledger,
    rewardService: new RewardService(ledger, config.rules),
    log: console,
    emit() {},
    stopping: new AbortController().signal,
    ledgerHealth: new LedgerHealth(console),
  })
  let index = 0
  const measureThroughput = (count: number): number => {
    const start = performance.now()
    for (let recordedCount = 0; recordedCount < count; recordedCount += BATCH_SIZE)
      recorder.record(
        Array.from({ length: BATCH_SIZE }, () => createObservation(index++, overrides && MODIFIER_INPUTS)),
      )
    const milliseconds = performance.now() - start
    markAllDelivered(file)
    return (count / milliseconds) * 1000
  }
  return { ledger, measureThroughput }
}

export default async function runBenchmark(): Promise<Measurement[]> {
  using directory = createTempDirectory()
  const largeFile = join(directory.path, 'large.db')
  const [fresh, large] = [openRecorder(join(directory.path, 'new.db')), openRecorder(largeFile)]
  const season = openRecorder(join(directory.path, 'season.db'), SEASON)
  try {
    large.measureThroughput(EVENT_COUNTS.warmUp)
    const before = measureLiveMegabytes()
    large.measureThroughput(EVENT_COUNTS.heap)
    const heapGrowth = measureLiveMegabytes() - before
    growLedger(largeFile, EVENT_COUNTS.largeLedger)

    // Alternates the ledgers, so that disk load affects both equally.
    const rounds = Array.from({ length: 9 }, () => ({
      fresh: fresh.measureThroughput(EVENT_COUNTS.round),
      season: season.measureThroughput(EVENT_COUNTS.round),
      large: large.measureThroughput(EVENT_COUNTS.round),
    }))
    const summarizeThroughput = (name: string, ledger: 'fresh' | 'large'): Measurement => ({
      name: `event to committed row, ${name}`,
      value: computeMedian(rounds.map((round) => round[ledger])),
      unit: 'events/s',
      atLeast: 20_000,
    })
    const ratio = computeMedian(rounds.map((round) => round.large / round.fresh))
    return [
      summarizeThroughput('new ledger', 'fresh'),
      summarizeThroughput('ledger with ten million rows', 'large'),
      { name: 'large ledger / new ledger', value: ratio, unit: '×', atLeast: 0.9 },
      {
        name: '1,000 regions and 100 modifiers / none',
        value: computeMedian(rounds.map((round) => round.season / round.fresh)),
        unit: '×',
        atLeast: 0.8,
      },
      { name: 'heap growth over a million events', value: heapGrowth, unit: 'MB', atMost: 5 },
    ]
  } finally {
    for (const { ledger } of [fresh, large, season]) ledger.close()
  }
}
