import type { CommandChannel } from '../connection/command-channel.ts'
import { findRecipients } from '../delivery/recipients.ts'
import type { RollbackDetector } from '../delivery/rollback-detector.ts'
import type { BreakEvent } from '../engine/events.ts'
import type { GroundStack } from '../engine/rewards.ts'
import { isLedgerFailure } from '../ledger/database.ts'
import { RECEIPT_OBJECTIVE } from '../minecraft/world-names.ts'
import { type ObservationRecorder, type RecorderContext, returnStacks } from '../rewards/observation-recorder.ts'
import { createReceipt, type ScoreReceipts } from './score-receipts.ts'

export interface WitnessedBreak {
  event: BreakEvent
  groundStacks: GroundStack[]
}

export interface ReplacerContext extends RecorderContext {
  recorder: ObservationRecorder
  receipts: ScoreReceipts
  rollbackDetector: RollbackDetector
}

/** A break's key names the inspection that followed its removals. A world with a lower number has the block or its drop. */
export const BREAK_KEY = /^break\.(?<inspection>\d+)\./

interface HeldRoll {
  eventId: number
  stacks: (GroundStack & { receipt: string })[]
}

/** Replaces natural drops with yields. A yield is credited only once the server confirms removing every stack. */
export class DropReplacer {
  readonly #context: ReplacerContext
  readonly #channel: CommandChannel

  constructor(context: ReplacerContext, channel: CommandChannel) {
    this.#context = context
    this.#channel = channel
  }

  /** Finalizes the rolls that an earlier connection left `held`. It removes no further items. */
  recover(): Promise<void> {
    return this.#reconcileRemovals(this.#context.ledger.removals.listEventIds())
  }

  async replace(breaks: readonly WitnessedBreak[]): Promise<void> {
    const players = new Map(breaks.map(({ event }) => [event.player.uuid, event.player]))
    const inspection = this.#context.rollbackDetector.startInspection()
    const recipients = await findRecipients(this.#channel, [...players.values()])
    const { engine } = this.#context.rewardService
    const replaceable = breaks.filter(({ event }) => {
      const recipient = recipients.get(event.player.uuid)
      if (!recipient?.freeSlots.length) return false
      return engine.allowsDimension(recipient.dimension) && engine.findYield(event.block) !== undefined
    })

    const heldRolls = this.#holdRolls(replaceable, inspection)
    this.#context.recorder.recordWithRetry(
      heldRolls.length > 0 ? breaks.filter((candidate) => !replaceable.includes(candidate)) : breaks,
    )
    for (const { stacks } of heldRolls) for (const stack of stacks) removeStack(this.#channel, stack, stack.receipt)
    if (heldRolls.length === 0) return
    const eventIds = heldRolls.map(({ eventId }) => eventId)
    await this.#reconcileRemovals(eventIds, this.#context.rollbackDetector.startInspection())
  }

  /** Holds no roll if the ledger is not writable, because a removal that cannot be recorded must not happen. */
  #holdRolls(breaks: readonly WitnessedBreak[], inspection: number): HeldRoll[] {
    const { ledger, rewardService, emit, ledgerHealth, rollbackDetector } = this.#context
    try {
      return ledger.transaction(() =>
        breaks.map(({ event, groundStacks }) => {
          rollbackDetector.confirmInspection(inspection)
          const eventId = rewardService.holdRoll(
            ledger.ranks.addToInputs(event.player.uuid, event),
            `break.${rollbackDetector.nextInspection}.${createReceipt()}`,
          ).id
          const stacks = groundStacks.map((stack) => ({ ...stack, receipt: createReceipt() }))
          for (const stack of stacks) ledger.removals.add(eventId, stack)
          ledger.afterCommit(() => emit('observed', event))
          return { eventId, stacks }
        }),
      )
    } catch (error) {
      if (!isLedgerFailure(error)) throw error
      ledgerHealth.reportFailure(error)
      return []
    }
  }

  /** The read of the receipts also confirms `inspection`. */
  async #reconcileRemovals(eventIds: readonly number[], inspection = 0): Promise<void> {
    if (eventIds.length === 0) return
    const { ledger, ledgerHealth } = this.#context
    const receipts = eventIds.flatMap((id) => ledger.removals.list(id).map(({ receipt }) => receipt))
    const confirmed = await this.#context.receipts.readConfirmed(receipts)
    const write = (): void =>
      ledger.transaction(() => {
        this.#context.rollbackDetector.confirmInspection(inspection)
        for (const id of eventIds) this.#finalizeRoll(id, confirmed)
      })
    await ledgerHealth.retryWrite(write, this.#channel.signal)
  }

  #finalizeRoll(eventId: number, confirmed: ReadonlySet<string>): void {
    const { ledger, rewardService } = this.#context
    const removals = ledger.removals.list(eventId)
    const removed = removals.filter(({ receipt }) => confirmed.has(receipt))
    const isPaid = removed.length === removals.length
    rewardService.finalizeRoll(eventId, isPaid)
    if (!isPaid) returnStacks(this.#context, ledger.events.get(eventId).event, removed)
    ledger.removals.delete(eventId)
    for (const { receipt } of removals) ledger.spentReceipts.add(receipt)
  }
}

/** Kills an item entity unless it has merged, has been partly picked up, or was thrown by a player. */
function removeStack(channel: CommandChannel, { uuid, item, count }: GroundStack, receipt: string): void {
  const isUnchanged = `if entity @s[nbt={Item:{id:"minecraft:${item}",count:${count}}}]`
  const kill = `store success score ${receipt} ${RECEIPT_OBJECTIVE} run ${channel.qualifyCommand('kill')} @s`
  channel.send(`execute as ${uuid} ${isUnchanged} unless data entity @s Thrower ${kill}`)
}
