// The ledger of ten million events uses about 4 GB in the temporary directory. `TICKETS_EVENT_COUNT` selects another size.
import { join } from 'node:path'
import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { Engine } from '../../src/engine/engine.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { getLedgerView } from '../../src/operations/history.ts'
import { getPlayerSummary, searchPlayers } from '../../src/operations/players.ts'
import { groupUncertainDeliveries } from '../../src/operations/uncertain-deliveries.ts'
import { createPlayers, createTempDirectory, IS_SMOKE_RUN } from './support/environment.ts'
import { generateLedger } from './support/generate-ledger.ts'
import { type Measurement, measureSeconds } from './support/measurement.ts'

const EVENT_COUNT = IS_SMOKE_RUN ? 200 : Number(process.env.TICKETS_EVENT_COUNT ?? 1e7)
const PLAYERS = createPlayers(IS_SMOKE_RUN ? 10 : 50_000)
const SAMPLE_COUNT = 10
const OPTIONS = { limit: 20 }

export default async function runBenchmark(): Promise<Measurement[]> {
  using directory = createTempDirectory()
  const file = join(directory.path, 'ledger.db')
  const { rules } = requireConfig(SHIPPED_CONFIGS)
  // The first player has 1% of all events, and each of the others an equal share of the rest.
  generateLedger(file, rules, EVENT_COUNT, [...PLAYERS, ...Array(Math.ceil(PLAYERS.length / 99)).fill(PLAYERS[0])])

  const queries: Record<string, (ledger: Ledger, player: (typeof PLAYERS)[number]) => unknown> = {
    player: (ledger, { name }) => getPlayerSummary(ledger, new Engine(rules), name, OPTIONS),
    "a player's history": (ledger, { uuid }) => getLedgerView(ledger, { player: uuid }, OPTIONS),
    "a player's history of a mob that they never killed": (ledger, { uuid }) =>
      getLedgerView(ledger, { player: uuid, subject: 'wither' }, OPTIONS),
    'player search': (ledger, { name }) => searchPlayers(ledger, name, OPTIONS.limit),
    'uncertain deliveries by cause': (ledger) => groupUncertainDeliveries(ledger, OPTIONS.limit),
  }
  return Object.entries(queries).map(([name, runQuery]) => {
    const samples = PLAYERS.slice(0, SAMPLE_COUNT).map((player) =>
      measureSeconds(() => {
        using ledger = Ledger.open(file, { access: 'read' })
        runQuery(ledger, player)
      }),
    )
    return { name: `${name}, slowest of ${SAMPLE_COUNT}`, value: 1000 * Math.max(...samples), unit: 'ms', atMost: 200 }
  })
}
