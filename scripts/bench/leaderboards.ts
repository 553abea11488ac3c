// No query reads `events`, so the ledger has albums and players but no events.
import { join } from 'node:path'
import { requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { listBoards, queryLeaderboards } from '../../src/rewards/leaderboards.ts'
import { createTempDirectory, IS_SMOKE_RUN } from './support/environment.ts'
import { computeMedian, type Measurement, measureSeconds } from './support/measurement.ts'

const PLAYER_COUNT = IS_SMOKE_RUN ? 100 : 50_000
const MAX_CARDS_PER_PLAYER = 10

const measureMedianMs = (callback: () => unknown): number =>
  1000 * computeMedian(Array.from({ length: 21 }, () => measureSeconds(callback)))

export default async function runBenchmark(): Promise<Measurement[]> {
  using directory = createTempDirectory()
  using ledger = Ledger.open(join(directory.path, 'ledger.db'))
  const { rules } = requireConfig(SHIPPED_CONFIGS)
  const { cards } = rules.cards!
  ledger.transaction(() => {
    for (let playerIndex = 0; playerIndex < PLAYER_COUNT; playerIndex++) {
      const uuid = String(playerIndex).padStart(36, '0')
      ledger.players.upsert({ uuid, name: `Player${playerIndex}` }, 0)
      for (let cardIndex = 0; cardIndex <= 1 + (playerIndex % (MAX_CARDS_PER_PLAYER - 1)); cardIndex++) {
        const card = cards[(playerIndex + 7 * cardIndex) % cards.length]!
        ledger.album.recordFind(uuid, { ...card, kind: 'card', shiny: cardIndex === 0, count: 2 + (playerIndex % 97) })
      }
    }
  })
  // A rank counts the players ahead, so the last player on every board is the slowest case.
  const boards = listBoards(rules)
  for (const { rarity } of boards)
    if (rarity) ledger.album.recordFind('last', { kind: 'card', rarity, series: '', id: '', shiny: true, count: 1 })
  const topMs = measureMedianMs(() => queryLeaderboards(ledger, rules, 15))
  const standingsMs = measureMedianMs(() => boards.map(({ id }) => ledger.leaderboards.getStanding(id, 'last')))
  return [
    { name: 'top 15 of every leaderboard, 50,000 players', value: topMs, unit: 'ms', atMost: 2 },
    { name: "a last player's rank on every leaderboard, 50,000 players", value: standingsMs, unit: 'ms', atMost: 2 },
  ]
}
