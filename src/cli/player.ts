import type { Command } from 'commander'
import { requireConfig } from '../config/load.ts'
import { Engine } from '../engine/engine.ts'
import { getCardPath } from '../engine/rewards.ts'
import { describePlayer } from '../operations/player-text.ts'
import { getPlayerSummary, type PlayerSummary } from '../operations/players.ts'
import { requestDeliveryStatus, withLedger } from './ledger-access.ts'
import { formatUnfinishedDeliveries } from './ledger-text.ts'
import type { GlobalOptions } from './main.ts'
import { createIntegerParser } from './option-values.ts'

export function registerCommand(program: Command): void {
  program
    .command('player')
    .description("show a player's album, unopened drops and packs, coins, ranks, pity, settings and pending deliveries")
    .argument('<player>', 'a name or a UUID')
    .option('--limit <lines>', 'the maximum number of lines in each list', createIntegerParser(1, 1_000_000), 20)
    .action(async (name: string, _options, command: Command) => {
      const options = command.optsWithGlobals<GlobalOptions & { limit: number }>()
      const { rules, settings } = requireConfig(options.config)
      const { ledger: file = settings.ledger, limit } = options
      const deliveryStatus = await requestDeliveryStatus(file)
      const summary = withLedger({ ...options, ledger: file }, 'read', (ledger) =>
        getPlayerSummary(ledger, new Engine(rules), name, { limit, deliveryStatus }),
      )
      console.log(options.json ? JSON.stringify(summary) : formatSummary(summary, limit))
    })
}

function formatSummary(summary: PlayerSummary, limit: number): string {
  const { name, uuid, album } = summary
  const details = Object.entries(describePlayer(summary)).map(
    ([label, values]) => `  ${label.padEnd(12)} ${values.join(', ') || 'none'}`,
  )
  return [
    [`${name} (${uuid})`, ...details].join('\n'),
    ...formatCards(album.cards, limit),
    formatUnfinishedDeliveries(summary),
  ].join('\n\n')
}

function formatCards(cards: PlayerSummary['album']['cards'], limit: number): string[] {
  if (cards.length === 0) return []
  const lines = cards.slice(0, limit).map((card) => {
    const label = `${card.shiny ? 'shiny ' : ''}${getCardPath(card)}`
    return `  ${label.padEnd(40)} ${card.found} found, ${card.stored + card.bound} in the album`
  })
  if (cards.length > limit) lines.push(`  and ${cards.length - limit} more; raise --limit to see them`)
  return [['Cards:', ...lines].join('\n')]
}
