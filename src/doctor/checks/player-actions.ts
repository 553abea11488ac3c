import { setTimeout as delay } from 'node:timers/promises'
import type { Log } from '../../common/log.ts'
import { failed, BUG_REPORT_HINT, skipped, type CheckOutcome } from '../check-runner.ts'
import type { ActionKind, EventCapture } from '../event-capture.ts'
import { DOCTOR_OBJECTIVE, type ProbeContext } from '../probe-context.ts'
import type { Recipient } from '../test-item.ts'

const POLL_INTERVAL_MS = 200
/** Keeps the prompt in chat within 256 characters. */
const PROMPT_BLOCK_COUNT = 3

const MISSED_ACTION_FIXES: Record<ActionKind, string> = {
  kill: `Try again in survival mode, close to the mob. If that fails too: ${BUG_REPORT_HINT}`,
  break: `Try again without Silk Touch, on an ore or a ripe crop whose drops no plugin changes. If that fails too: ${BUG_REPORT_HINT}`,
}

interface ActionTest {
  context: ProbeContext
  player: Recipient
  /** The blocks that the observer watches. */
  blocks: readonly string[]
  timeoutMs: number
  log: Log
}

/**
 * Asks `player` to kill a mob and to break a block, and waits up to `timeoutMs` for `capture` to report both. The
 * server's statistics distinguish an action that the observer missed from one that never happened. Both fail, except
 * that a `timeoutMs` of 0 skips the checks.
 */
export async function checkPlayerActions(
  test: ActionTest,
  capture: EventCapture,
): Promise<Record<ActionKind, CheckOutcome>> {
  const { context, player, blocks, timeoutMs, log } = test
  const objectives = {
    kill: [context.createObjective(`${DOCTOR_OBJECTIVE}.kills`, 'totalKillCount')],
    break: blocks.map((block) =>
      context.createObjective(`${DOCTOR_OBJECTIVE}.${block}`, `minecraft.mined:minecraft.${block}`),
    ),
  }
  const outcomes = new Map<ActionKind, CheckOutcome>()
  if (blocks.length === 0)
    outcomes.set('break', skipped('The config watches no block.', 'Add a block to fortune.yml to test a break.'))
  const poll = async (): Promise<void> => {
    await delay(POLL_INTERVAL_MS)
    for (const [kind, outcome] of await capture.poll()) outcomes.getOrInsert(kind, outcome)
  }

  const seconds = Math.round(timeoutMs / 1000)
  const formatTask = (blockNames: readonly string[]): string =>
    `kill a mob${blockNames.length > 0 ? ` and break one of ${blockNames.join(', ')}` : ''} within ${seconds} s`
  log.warn(`Waiting for ${player.name} to ${formatTask(blocks)}.`)
  const prompt = `Dropwright test: in survival mode, ${formatTask(blocks.slice(0, PROMPT_BLOCK_COUNT))}.`
  context.channel.send(`tellraw ${player.selector} ${JSON.stringify(prompt)}`)
  const deadline = performance.now() + timeoutMs
  while (outcomes.size < Object.keys(objectives).length && performance.now() < deadline) await poll()

  const resolveOutcome = async (kind: ActionKind): Promise<CheckOutcome> => {
    if (outcomes.has(kind)) return outcomes.get(kind)!
    const scores = await context.channel.read(
      objectives[kind].map((objective) => ({ holder: player.selector, objective })),
    )
    if (!scores.some((score) => Number(score) > 0))
      return (timeoutMs === 0 ? skipped : failed)(
        `The server counted no ${kind} by ${player.name} within ${seconds} s.`,
        'Run the doctor again, and follow its prompt in chat. --wait sets the timeout, and --wait 0 skips this check.',
      )
    // The action may have been just before the deadline.
    await poll()
    const message = `The server counted a ${kind} by ${player.name}, but the observer did not report it.`
    return outcomes.get(kind) ?? failed(message, MISSED_ACTION_FIXES[kind])
  }
  const results = { kill: await resolveOutcome('kill'), break: await resolveOutcome('break') }
  await capture.stop()
  return results
}
