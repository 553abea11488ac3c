import { formatCount, formatNumber, formatPercent } from '../common/format.ts'
import { isDeliverable } from '../engine/rewards.ts'
import type { DeliveryEntry } from '../ledger/ledger-queries.ts'
import type { ExplainedEvent } from './history.ts'
import { describeReward, describeRewards, formatTime } from './reward-text.ts'

export const UNRECORDED_EVENTS_NOTE =
  'The ledger has no event for what no observer saw, or for a block that was broken in creative mode, with Silk Touch, with the wrong tool or unripe.'

export const ORIGIN_NAMES = {
  'command-line': 'the command line',
  'web-console': 'the web console',
  library: 'the library',
}
const ARRIVAL_TEXTS = { inventory: 'reached the inventory', album: 'was stored in the album', command: 'was run' }

export function formatEventName({ kind, subject }: { kind: string; subject: string }): string {
  return kind === subject ? kind : `${kind} ${subject}`
}

export function formatExplainedEvents(events: readonly ExplainedEvent[]): string {
  return events.map(formatExplainedEvent).join('\n\n') || `No event matches. ${UNRECORDED_EVENTS_NOTE}`
}

function formatExplainedEvent(event: ExplainedEvent): string {
  const rows = Object.entries(describeEvent(event, 'raise --limit to see them'))
  return [
    `Event ${event.id}  ${formatTime(event.at)}  ${event.player.name}  ${formatEventName(event)}${formatLocation(event)}`,
    ...rows.flatMap(([label, lines]) => lines.map((line) => `  ${label.padEnd(9)} ${line}`)),
  ].join('\n')
}

/** Returns the event's position with a leading space, or an empty string if it has none. */
export function formatLocation({ position }: ExplainedEvent): string {
  return position ? ` at ${position.x} ${position.y} ${position.z} in ${position.dimension}` : ''
}

/** Returns the lines of an explanation by label. `omissionHint` says how to see the deliveries past the limit. */
export function describeEvent(event: ExplainedEvent, omissionHint: string): Record<string, string[]> {
  const { chances, modifiers, pity, rewards, debits, reasons, deliveries, actions } = event
  const omittedCount = deliveries.total - deliveries.lines.length
  return {
    Chance: chances.map(
      ({ target, chance }) =>
        `${formatPercent(chance)} for ${typeof target === 'string' ? `a ${target}` : describeReward(target)}`,
    ),
    Modifier: modifiers.map(
      ({ name, multiplier, appliesTo }) => `× ${formatNumber(multiplier, 4)} on ${appliesTo.join(' and ')}: ${name}`,
    ),
    Pity: pity.map(({ rarity, missCount, chance, forced }) => {
      const effect = forced
        ? ', so it forced a card'
        : chance > 0
          ? `, so ${formatPercent(chance)} to force a card`
          : ''
      return `${formatCount(missCount, 'earlier kill')} without ${rarity}${effect}`
    }),
    Grant: event.grant ? describeGrant(event.grant) : [],
    Taken: debits.map(describeReward),
    Result: rewards.length > 0 || reasons.length > 0 ? [describeRewards(rewards) || 'nothing'] : [],
    Reason: reasons.map(({ text }) => text),
    Reward: [
      ...rewards.flatMap((reward) =>
        isDeliverable(reward) ? [] : `${describeReward(reward)} went to the player's menu`,
      ),
      ...deliveries.lines.map(describeDelivery),
      ...(omittedCount > 0 ? [`and ${omittedCount} more; ${omissionHint}`] : []),
    ],
    Operator: actions.map((entry) => `${entry.action} from ${ORIGIN_NAMES[entry.origin]} at ${formatTime(entry.at)}`),
  }
}

function describeGrant({ reward, transactionId, rankChanges }: NonNullable<ExplainedEvent['grant']>): string[] {
  return [
    `${reward}${transactionId === undefined ? '' : `, with the id ${JSON.stringify(transactionId)}`}`,
    ...rankChanges.map(({ rank, days }) =>
      days === 0 ? `removed the rank ${rank}` : `the rank ${rank}${days ? ` for ${formatCount(days, 'day')}` : ''}`,
    ),
  ]
}

function describeDelivery({ id, reward, state, destination, changedAt, reason }: DeliveryEntry): string {
  const progress = state === 'delivered' ? `${ARRIVAL_TEXTS[destination]} at` : `is ${state} since`
  return `${describeReward(reward)} ${progress} ${formatTime(changedAt)} (delivery ${id})${reason ? `. ${reason}` : ''}`
}
