import type { Command } from 'commander'
import { requireConfig } from '../config/load.ts'
import { cancelGrant, listPendingGrants, type PendingGrant } from '../operations/grants.ts'
import { describeGrantContent, formatTime } from '../operations/reward-text.ts'
import { withLedger } from './ledger-access.ts'
import type { GlobalOptions } from './main.ts'
import { createIntegerParser } from './option-values.ts'

export function registerCommand(program: Command): void {
  program
    .command('grants')
    .description('list the grants and gifts that wait for a player to join, or for their reward to be defined')
    .option('--cancel <number>', 'cancel this pending grant', createIntegerParser(1, Number.MAX_SAFE_INTEGER))
    .action((_options, command: Command) => {
      const options = command.optsWithGlobals<GlobalOptions & { cancel?: number }>()
      const { cancel, json } = options
      if (cancel !== undefined) {
        withLedger(options, 'write', (ledger) => cancelGrant(ledger, cancel, 'command-line'))
        return console.log(json ? JSON.stringify({ cancelled: cancel }) : `Grant ${cancel} is cancelled.`)
      }
      const { rules } = requireConfig(options.config)
      const grants = withLedger(options, 'read', (ledger) => listPendingGrants(ledger, rules))
      console.log(json ? JSON.stringify({ grants }) : grants.map(formatGrant).join('\n') || 'No grant is pending.')
    })
}

function formatGrant({ id, receivedAt, player, content, reason }: PendingGrant): string {
  return `Grant ${id}  ${formatTime(receivedAt)}  ${player}  ${describeGrantContent(content)}  ${reason}`
}
