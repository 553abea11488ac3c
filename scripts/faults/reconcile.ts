import type { Player } from '../../src/sandbox/world/player.ts'
import { TRADE_PRICE } from './config.ts'
import type { DeliveryRow, LedgerReader } from './ledger-reader.ts'
import type { Give, WorldRecorder } from './world-recorder.ts'

export interface Discrepancy {
  check:
    | 'duplicate-item'
    | 'lost-item'
    | 'unearned-yield'
    | 'unrecorded-yield'
    | 'unfounded-state'
    | 'trade-balance'
    | 'kill-count'
    | 'older-ledger'
    | 'audit'
    | 'shutdown'
  message: string
}

/** What the injected faults justify. Anything else in which the world and the ledger differ is a discrepancy. */
export class Allowances {
  /** The keys of the deliveries that were `sent` at a restart, or unfinished in a backup that was restored. */
  readonly unknowableKeys = new Set<string>()
  /** The keys of the deliveries whose loss only a ledger that a confirmed restore discarded had recorded. */
  readonly discardedLossKeys = new Set<string>()
  /** The deliveries, trades and number of kills that only the ledgers discarded by a confirmed restore recorded. */
  readonly discardedDeliveries: DeliveryRow[] = []
  readonly discardedTrades: { player: string }[] = []
  discardedKillCount = 0
}

export interface ReconciliationInput {
  ledger: LedgerReader
  recorder: WorldRecorder
  players: readonly Player[]
  allowances: Allowances
  seesEveryKill: boolean
}

interface Evidence extends ReconciliationInput {
  deliveries: DeliveryRow[]
  /** The gives that are in their recipient's file. */
  savedGives: Set<Give>
}

/** Compares the journals of the final world and player files with the final ledger. */
export function findDiscrepancies(input: ReconciliationInput): Discrepancy[] {
  const { ledger, recorder, players } = input
  const entries = players.flatMap((player) => recorder.playerJournal.list(player))
  const savedGives = new Set(entries.flatMap(({ given }) => given ?? []))
  const handedOverGives = new Set(entries.flatMap(({ handedOver }) => handedOver ?? []))
  const evidence = { ...input, deliveries: ledger.listDeliveries(), savedGives }
  return [
    ...recorder.discrepancies,
    ...findDuplicates(savedGives.union(handedOverGives)),
    ...findReopenedItems(ledger),
    ...checkDeliveryStates(evidence),
    ...findUnrecordedYields(evidence),
    ...players.flatMap((player) => [...checkTrades(evidence, player)]),
    ...checkKillCount(evidence),
  ]
}

/** One give in two files is the game's own duplicate. Two gives of one reward, or for one ore, are the controller's. */
function* findDuplicates(existingGives: Set<Give>): Generator<Discrepancy> {
  for (const copies of Map.groupBy(existingGives, ({ delivery, oreBreak }) => oreBreak ?? delivery.key).values()) {
    if (copies.length === 1) continue
    yield { check: 'duplicate-item', message: `${formatDelivery(copies[0]!.delivery)} exists ${copies.length} times` }
  }
}

function* findReopenedItems(ledger: LedgerReader): Generator<Discrepancy> {
  for (const { serial, count } of ledger.listOpenedItems())
    if (count > 1) yield { check: 'duplicate-item', message: `the item ${serial} was opened ${count} times` }
}

function* checkDeliveryStates({ deliveries, recorder, allowances, savedGives }: Evidence): Generator<Discrepancy> {
  const givesByKey = Map.groupBy(recorder.gives, ({ delivery }) => delivery.key)
  for (const delivery of deliveries) {
    const { key, state, receipt, reason } = delivery
    const gives = givesByKey.get(key) ?? []
    const savedCount = gives.filter((give) => savedGives.has(give)).length
    const message = `${formatDelivery(delivery)} is ${state}, with ${gives.length} gives of which ${savedCount} survive`
    if (state === 'uncertain' || state === 'rolled-back') {
      const oreBreak = recorder.findBreak(delivery)
      const isBreakUndone = oreBreak !== undefined && !recorder.replacedBreaks.has(oreBreak)
      // `checkTrades` verifies the cause of a rolled-back trade.
      const isEarningUndone =
        savedCount === 0 && (isBreakUndone || (state === 'rolled-back' && isInventoryTrade(delivery)))
      const isUnknowable = allowances.unknowableKeys.has(key) && (state === 'uncertain' || savedCount === 0)
      if (gives.length > savedCount || isEarningUndone || isUnknowable) continue
      yield { check: 'unfounded-state', message: `${message}: ${reason}` }
    } else if (
      state !== 'delivered' ||
      (receipt !== 'album' && savedCount === 0 && !allowances.discardedLossKeys.has(key))
    ) {
      yield { check: 'lost-item', message }
    }
  }
}

function* findUnrecordedYields({ deliveries, recorder, allowances }: Evidence): Generator<Discrepancy> {
  const recordedBreaks = [...deliveries, ...allowances.discardedDeliveries].map((row) => recorder.findBreak(row))
  for (const { position, at } of recorder.replacedBreaks.difference(new Set(recordedBreaks))) {
    const message = `the drop of the ore mined at ${position.toString()} at time ${at} was removed, and has no delivery`
    yield { check: 'unrecorded-yield', message }
  }
}

/** Each trade that stands must be paid in the player's file or be due in the ledger, and each payment must buy one. */
function* checkTrades({ deliveries, recorder, allowances, ledger }: Evidence, player: Player): Generator<Discrepancy> {
  const { uuid, name } = player
  const tradeCount = deliveries.filter(
    (row) => isInventoryTrade(row) && row.event.player.uuid === uuid && row.state !== 'rolled-back',
  ).length
  const discardedCount = allowances.discardedTrades.filter((trade) => trade.player === uuid).length
  const paidCount = recorder.playerJournal.list(player).reduce((sum, entry) => sum + (entry.paidCardCount ?? 0), 0)
  const surplus = paidCount / TRADE_PRICE + ledger.countDuePayments(uuid) - tradeCount
  if (surplus >= 0 && surplus <= discardedCount) return
  const message = `${name} paid ${paidCount} cards for ${tradeCount} trades, and ${discardedCount} in discarded ledgers`
  yield { check: 'trade-balance', message }
}

function* checkKillCount({ ledger, recorder, allowances, seesEveryKill }: Evidence): Generator<Discrepancy> {
  const rolledCount = ledger.countKills() + allowances.discardedKillCount
  const survivingCount = recorder.countSurvivingKills()
  if (rolledCount <= recorder.killCount && (!seesEveryKill || rolledCount >= survivingCount)) return
  const message = `${rolledCount} kills were rolled, of ${recorder.killCount} made and ${survivingCount} not undone`
  yield { check: 'kill-count', message }
}

export function isInventoryTrade({ event }: DeliveryRow): boolean {
  return event.kind === 'upgrade' && event.paid === 'inventory'
}

function formatDelivery({ id, event }: DeliveryRow): string {
  return `delivery ${id} (${event.kind}, ${event.player.name})`
}
