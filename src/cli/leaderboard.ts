import type { Command } from 'commander'
import { DropwrightError } from '../common/error.ts'
import { formatNumber } from '../common/format.ts'
import { requireConfig } from '../config/load.ts'
import { type Leaderboard, queryLeaderboards } from '../rewards/leaderboards.ts'
import { withLedger } from './ledger-access.ts'
import type { GlobalOptions } from './main.ts'
import { createIntegerParser } from './option-values.ts'

const MAX_LIMIT = 100_000

export function registerCommand(program: Command): void {
  program
    .command('leaderboard')
    .description('list the players with the largest collections and the most rare finds')
    .option('--limit <count>', 'how many players each board lists', createIntegerParser(1, MAX_LIMIT), 10)
    .action((_options, command: Command) => {
      const options = command.optsWithGlobals<GlobalOptions & { limit: number }>()
      const { rules, settings } = requireConfig(options.config)
      if (!rules.cards)
        throw new DropwrightError(
          'no-cards',
          `${options.config} has no trading-cards directory, so it has no leaderboards.`,
        )
      const leaderboards = withLedger({ ledger: settings.ledger, ...options }, 'read', (ledger) =>
        queryLeaderboards(ledger, rules, options.limit),
      )
      console.log(options.json ? JSON.stringify({ leaderboards }) : leaderboards.map(formatLeaderboard).join('\n\n'))
    })
}

function formatLeaderboard({ id, rarity, objective, entries }: Leaderboard): string {
  const title = id === 'collection' ? 'Different cards collected' : `Finds of ${rarity ?? 'shiny'} cards`
  const lines = entries.map(
    ({ rank, uuid, name, score }) =>
      `${String(rank).padStart(4)}. ${(name ?? uuid).padEnd(16)} ${formatNumber(score).padStart(9)}`,
  )
  return [`${title} (objective ${objective})`, ...(lines.length > 0 ? lines : ['  Nobody yet.'])].join('\n')
}
