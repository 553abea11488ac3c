import type { DeliveryList, HistoryEntry } from '../ledger/ledger-queries.ts'
import { formatEventName, formatExplainedEvents } from '../operations/event-text.ts'
import type { LedgerView, UnfinishedDeliveries } from '../operations/history.ts'
import { describeReward, describeRewards, formatTime } from '../operations/reward-text.ts'

export function formatLedgerView(view: LedgerView): string {
  const history = view.events ? formatExplainedEvents(view.events) : formatWins(view.history)
  return `${history}\n\n${formatUnfinishedDeliveries(view)}`
}

export function formatUnfinishedDeliveries(lists: Partial<UnfinishedDeliveries>): string {
  const { pending, parked, uncertain, rolledBack, unconfirmed } = lists
  return [
    formatSection(pending, 'pending') ?? 'Nothing is pending.',
    formatSection(parked, 'waiting to be claimed from the menu'),
    formatSection(uncertain, 'uncertain: they may or may not have arrived. Decide with "dropwright ledger settle"'),
    formatSection(unconfirmed, 'whose command was run, but whose result is unconfirmed'),
    formatSection(rolledBack, 'that a rollback undid together with the block or the price, so they are not owed'),
  ]
    .filter((paragraph) => paragraph !== undefined)
    .join('\n\n')
}

function formatWins(history: HistoryEntry[]): string {
  const wins = history.map(
    (win) =>
      `${formatColumns(win.id, win.at, win.player)} ${formatEventName(win).padEnd(28)} ${describeRewards(win.rewards)}${win.status === 'held' ? ' (not confirmed yet)' : ''}`,
  )
  return wins.length > 0 ? ['Latest wins, by event:', ...wins].join('\n') : 'Nothing has been won.'
}

export function formatResolvedDeliveries(list: DeliveryList, resolution: string): string {
  return [`Deliveries ${resolution}: ${list.total}.`, ...formatRows(list)].join('\n')
}

function formatSection(list: DeliveryList | undefined, description: string): string | undefined {
  if (!list?.total) return undefined
  return [`Deliveries ${description} (${list.total}):`, ...formatRows(list, '; raise --limit to see them')].join('\n')
}

function formatRows({ total, lines }: DeliveryList, advice = ''): string[] {
  return [
    ...lines.flatMap(({ id, at, player, reward, reason }) => [
      `${formatColumns(id, at, player)} ${describeReward(reward)}`,
      ...(reason ? [`          ${reason}`] : []),
    ]),
    ...(total > lines.length ? [`  and ${total - lines.length} more${advice}`] : []),
  ]
}

function formatColumns(id: number, at: number, player: string): string {
  return `${String(id).padStart(8)}  ${formatTime(at)}  ${player.padEnd(17)}`
}
