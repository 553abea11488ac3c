import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Command } from 'commander'
import { DropwrightError } from '../common/error.ts'
import { ConfigDirectory } from '../config/config-directory.ts'
import { type Diagnostic, hasErrors, createConfigError, renderDiagnostics } from '../config/diagnostics.ts'
import { requireConfig } from '../config/load.ts'
import { findDecksFile } from '../config/migrate/plugin-files.ts'
import { type ImportedCardCount, readDecks } from '../config/migrate/read-decks.ts'
import { DECKS_FILE } from '../config/paths.ts'
import type { Rules } from '../engine/rules.ts'
import { Ledger } from '../ledger/ledger.ts'
import { RewardService } from '../rewards/reward-service.ts'
import { withLedger } from './ledger-access.ts'
import type { GlobalOptions } from './main.ts'

/** Card counts per transaction. Small, so that a running controller waits only briefly for the write lock. */
const BATCH_SIZE = 500

export function registerCommand(program: Command): void {
  program
    .command('import')
    .description("credit TradingCards' decks to players' albums; a second run adds no duplicates")
    .argument('[path]', `the plugin's directory, or its decks.yml (default: the copy at ${DECKS_FILE})`)
    .option('--dry-run', 'show what would be credited, and change nothing')
    .action((path: string | undefined, _options, command: Command) => {
      const { config, ledger, json, dryRun = false } = command.optsWithGlobals<GlobalOptions & { dryRun?: boolean }>()
      const { rules, settings } = requireConfig(config)
      if (!rules.cards) {
        throw new DropwrightError(
          'no-cards',
          `${config} has no trading-cards directory. Run \`dropwright init --from\` with the plugin's directory first.`,
        )
      }
      const diagnostics: Diagnostic[] = []
      const cardCounts = readDecks(resolveDecksFile(config, path), rules.cards.cards, diagnostics)
      if (hasErrors(diagnostics)) throw createConfigError(diagnostics)

      const ledgerFile = ledger ?? settings.ledger
      const access = dryRun ? 'read' : 'write'
      // Collections can be imported before the controller has ever run.
      if (!dryRun && !existsSync(ledgerFile)) Ledger.open(ledgerFile).close()
      const players = existsSync(ledgerFile)
        ? withLedger({ config, ledger: ledgerFile }, access, (openLedger) => {
            const counts = creditAlbums(openLedger, cardCounts, dryRun)
            if (!dryRun) recordCompletions(openLedger, rules, cardCounts)
            return counts
          })
        : creditAlbums(Ledger.open(':memory:'), cardCounts, dryRun)
      const credited = [...players.values()].reduce((sum, count) => sum + count, 0)
      const alreadyCredited = cardCounts.reduce((sum, { total }) => sum + total, 0) - credited
      const summary = { dryRun, credited, alreadyCredited, players: Object.fromEntries(players), diagnostics }
      if (json) return console.log(JSON.stringify(summary))
      if (diagnostics.length > 0) console.log(`${renderDiagnostics(diagnostics)}\n`)
      for (const [uuid, count] of players) console.log(`${uuid} ${String(count).padStart(7)}`)
      console.log(
        `Cards ${dryRun ? 'to credit' : 'credited'}: ${credited}. Players: ${players.size}. Credited by earlier runs: ${alreadyCredited}.`,
      )
    })
}

function resolveDecksFile(config: string, path: string | undefined): string {
  if (path === undefined) return new ConfigDirectory(config).findPath(DECKS_FILE) ?? join(config, DECKS_FILE)
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path
  return findDecksFile(new ConfigDirectory(path)) ?? join(path, 'data', 'decks.yml')
}

/** Returns the number of newly credited cards, by player UUID. */
function creditAlbums(ledger: Ledger, cardCounts: ImportedCardCount[], dryRun: boolean): Map<string, number> {
  const players = new Map<string, number>()
  for (let start = 0; start < cardCounts.length; start += BATCH_SIZE) {
    const creditBatch = (): void => {
      for (const { uuid, card, shiny, total } of cardCounts.slice(start, start + BATCH_SIZE)) {
        const count = ledger.album[dryRun ? 'countNotImported' : 'import'](uuid, card, shiny, total)
        if (count > 0) players.set(uuid, count + (players.get(uuid) ?? 0))
      }
    }
    if (dryRun) creditBatch()
    else ledger.transaction(creditBatch)
  }
  return players
}

/** Records what the imported cards complete. The rewards run when the player next opens the album. */
function recordCompletions(ledger: Ledger, rules: Rules, cardCounts: ImportedCardCount[]): void {
  const { completions } = new RewardService(ledger, rules)
  for (const [uuid, counts] of Map.groupBy(cardCounts, (count) => count.uuid)) {
    completions.handleImportedCards(
      uuid,
      counts.map(({ card }) => card),
    )
  }
}
