import { type Command, Option } from 'commander'
import { formatCount } from '../common/format.ts'
import type { QueryFilter } from '../ledger/ledger-queries.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { normalizeId } from '../minecraft/ids.ts'
import { getLedgerView, requireRoll } from '../operations/history.ts'
import { resolveDeliveries, type ResolutionRequest } from '../operations/uncertain-deliveries.ts'
import { waivePayments } from '../operations/waive-payments.ts'
import { getLedgerFile, requestDeliveryStatus, withLedger } from './ledger-access.ts'
import { formatLedgerView, formatResolvedDeliveries } from './ledger-text.ts'
import type { GlobalOptions } from './main.ts'
import { parseTime, createIntegerParser } from './option-values.ts'

type Options = GlobalOptions & QueryFilter

const parseId = createIntegerParser(1, Number.MAX_SAFE_INTEGER)
const appendId = (input: string, ids: number[] = []) => [...ids, parseId(input)]

export function registerCommand(program: Command): void {
  const parent = program
    .command('ledger')
    .description('explain events and deliveries, resolve uncertain deliveries, or back up the ledger')

  addFilterFlags(parent.command('show', { isDefault: true }))
    .description('list the latest wins and every unfinished delivery, or explain the events that a filter selects')
    .option('--limit <lines>', 'the maximum number of lines in each list', createIntegerParser(1, 1_000_000), 20)
    .action((_options, command: Command) => showLedger(command.optsWithGlobals()))

  addFilterFlags(parent.command('settle'))
    .description('replay or write off uncertain deliveries, selected by id or by the filters')
    .argument('[deliveries...]', 'ids from the lists of deliveries in "ledger show"', appendId)
    .addOption(
      new Option('--replay', 'deliver them again; by id, this includes written-off and rolled-back ones').conflicts(
        'writeOff',
      ),
    )
    .option('--write-off', 'never deliver them; pending deliveries can be selected by id or --event')
    .action((ids: number[], { replay, writeOff }: Record<string, boolean>, command: Command) => {
      if (!replay && !writeOff) command.error('error: choose --replay or --write-off')
      settleDeliveries(command.optsWithGlobals(), replay ? 'replay' : 'write-off', ids)
    })

  parent
    .command('waive')
    .description('let a player keep the items that a server crash returned after they had spent them')
    .argument('<player>', 'a name or a UUID')
    .action((name: string, _options, command: Command) => waivePlayerPayments(command.optsWithGlobals(), name))

  parent
    .command('confirm')
    .description('let a ledger that is older than the server start, as after restoring a backup')
    .action((_options, command: Command) => confirmRestore(command.optsWithGlobals()))

  parent
    .command('backup')
    .description('write a consistent copy of the ledger, even while the controller runs')
    .argument('<file>', 'the file to create')
    .action((file: string, _options, command: Command) => backUpLedger(command.optsWithGlobals(), file))
}

function addFilterFlags(command: Command): Command {
  return command
    .option('--player <name>', 'only this player, by name or UUID')
    .option('--since <time>', 'only what was earned from then on: a date, a time, or an age such as 12h', parseTime)
    .option('--until <time>', 'only what was earned before then', parseTime)
    .option('--event <id>', 'only this event', parseId)
    .option('--subject <id>', 'only the events of this mob, block, chest, lucky tier or pack', normalizeId)
    .option('--card <id>', 'only the events that gave or took this card', normalizeId)
    .option('--crash <id>', 'only the deliveries that this server crash undid', parseId)
}

function createFilter(ledger: Ledger, { player, since, until, event, subject, card, crash }: Options): QueryFilter {
  const uuid = player === undefined ? undefined : ledger.players.require(player).uuid
  return { player: uuid, since, until, event, subject, card, crash }
}

async function showLedger(options: Options & { limit: number }): Promise<void> {
  const file = getLedgerFile(options)
  const deliveryStatus = await requestDeliveryStatus(file)
  const view = withLedger({ ...options, ledger: file }, 'read', (ledger) => {
    if (options.event !== undefined) requireRoll(ledger, options.event)
    return getLedgerView(ledger, createFilter(ledger, options), { limit: options.limit, deliveryStatus })
  })
  console.log(options.json ? JSON.stringify(view) : formatLedgerView(view))
}

function settleDeliveries(options: Options, action: ResolutionRequest['action'], ids: number[]): void {
  const resolved = withLedger(options, 'write', (ledger) =>
    resolveDeliveries(ledger, { action, filter: createFilter(ledger, options), ids }, 'command-line'),
  )
  const text = formatResolvedDeliveries(resolved, action === 'replay' ? 'owed again' : 'written off')
  console.log(options.json ? JSON.stringify({ settled: resolved.total }) : text)
  if (resolved.total >= Math.max(new Set(ids).size, options.event === undefined ? 0 : 1)) return
  console.error(
    'Some of the selected deliveries were not changed, because they do not exist or their state does not allow it. Run "dropwright ledger" to list the unfinished deliveries. To take back lucky drops, booster packs, coins or album cards, use "dropwright revoke".',
  )
  process.exitCode = 1
}

function waivePlayerPayments(options: GlobalOptions, name: string): void {
  const events = withLedger(options, 'write', (ledger) =>
    waivePayments(ledger, ledger.players.require(name), 'command-line'),
  )
  const text =
    events.length > 0
      ? `Waived ${formatCount(events.length, 'payment')} of ${name}, for event ${events.join(' and event ')}.`
      : `${name} owes no payment.`
  console.log(options.json ? JSON.stringify({ events }) : text)
}

function confirmRestore(options: GlobalOptions): void {
  withLedger(options, 'write', (ledger) => ledger.sequences.save({ restoreState: 'confirmed' }))
  const text =
    'The next start accepts this ledger. If it is older than the server, its unfinished deliveries become uncertain.'
  console.log(options.json ? JSON.stringify({ confirmed: true }) : text)
}

function backUpLedger(options: GlobalOptions, file: string): void {
  withLedger(options, 'read', (ledger) => ledger.backUp(file))
  console.log(options.json ? JSON.stringify({ file }) : `Copied the ledger to ${file}.`)
}
