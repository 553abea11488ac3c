import { randomInt } from 'node:crypto'
import { setTimeout as delay } from 'node:timers/promises'
import type { Log } from '../common/log.ts'
import type { ServerConnection } from '../connection/command-channel.ts'
import { formatPlayerSelector } from '../minecraft/selectors.ts'
import { TRIGGER_IDLE_SCORE, TRIGGER_OBJECTIVE } from '../minecraft/trigger.ts'

type ClickListener = (playerName: string, score: number) => void

/** Calls `listener` with each new trigger score, and returns a function that unsubscribes. */
export type ClickSource = (listener: ClickListener) => () => void

const POLL_INTERVAL_MS = 500
/** The score holder that `verifyScorePushes` writes to. It is longer than any player name. */
const PROBE_HOLDER = '#dropwright.probe'

/** The scoreboard objective of `/trigger dropwright`. Each use disables it for that player until `enable`. */
export class TriggerObjective {
  readonly #connection: ServerConnection
  readonly #log: Log
  readonly #onClick: ClickListener
  readonly #fallbackSource: ClickSource | undefined
  #unsubscribe: (() => void) | undefined
  #lastProbeScore = 0
  #isProbing = false
  #arePushesBlocked = false
  #isStopped = false

  /** `fallbackSource` reports the clicks if the channel receives no score packets. */
  constructor(connection: ServerConnection, log: Log, fallbackSource: ClickSource | undefined, onClick: ClickListener) {
    this.#connection = connection
    this.#log = log
    this.#onClick = onClick
    this.#fallbackSource = fallbackSource
    const { channel } = connection
    channel.send(`scoreboard objectives add ${TRIGGER_OBJECTIVE} trigger`)
    // Discard clicks made while the controller was offline: their buttons have expired.
    channel.send(`scoreboard players reset * ${TRIGGER_OBJECTIVE}`)
    const listener: ClickListener = (holder, score) => {
      if (holder === PROBE_HOLDER) this.#lastProbeScore = score
      else this.#reportClick(holder, score)
    }
    this.#unsubscribe = channel.pushes
      ? channel.pushes.watchScores(TRIGGER_OBJECTIVE, listener)
      : fallbackSource?.(listener)
  }

  /** Sets the score to the idle value, so that the next click changes it. */
  resetScore(selector: string): void {
    this.#connection.channel.send(`scoreboard players set ${selector} ${TRIGGER_OBJECTIVE} ${TRIGGER_IDLE_SCORE}`)
  }

  enable(selector: string): void {
    this.#connection.channel.send(`scoreboard players enable ${selector} ${TRIGGER_OBJECTIVE}`)
  }

  /** Enables the trigger for every player whose score is idle. `execute as` hides the error if it is already enabled. */
  enableIdlePlayers(): void {
    const { channel } = this.#connection
    const enable = `${channel.qualifyCommand('scoreboard')} players enable @s ${TRIGGER_OBJECTIVE}`
    channel.send(`execute as @a[scores={${TRIGGER_OBJECTIVE}=${TRIGGER_IDLE_SCORE}}] run ${enable}`)
  }

  /** Checks that score packets arrive, which a sidebar plugin can prevent. If not, uses the fallback source or polls. */
  async verifyScorePushes(): Promise<void> {
    const { channel } = this.#connection
    if (!channel.pushes || this.#isProbing || this.#arePushesBlocked) return
    this.#isProbing = true
    const probeScore = this.#lastProbeScore + randomInt(1, 1000)
    channel.send(`scoreboard players set ${PROBE_HOLDER} ${TRIGGER_OBJECTIVE} ${probeScore}`)
    await channel.flush()
    this.#isProbing = false
    if (this.#lastProbeScore === probeScore || this.#isStopped) return
    this.#arePushesBlocked = true
    this.#unsubscribe?.()
    this.#unsubscribe = this.#fallbackSource?.((name, score) => this.#reportClick(name, score))
    if (this.#fallbackSource) return
    this.#log.warn(
      'The bot receives no score updates, so menu clicks are polled and slower. Exempt the bot from any sidebar plugin.',
    )
    // This rejects only when the connection ends, which the controller reports.
    this.#pollScores().catch(() => {})
  }

  stop(): void {
    this.#isStopped = true
    this.#unsubscribe?.()
  }

  async #pollScores(): Promise<void> {
    const { channel, onlinePlayers } = this.#connection
    while (!this.#isStopped) {
      const names = onlinePlayers.players.map(({ name }) => name).filter((name) => name !== channel.pushes?.recipient)
      const scores =
        names.length > 0
          ? await channel.read(
              names.map((name) => ({ holder: formatPlayerSelector(name), objective: TRIGGER_OBJECTIVE })),
            )
          : []
      for (const [index, name] of names.entries()) if (scores[index]) this.#reportClick(name, Number(scores[index]))
      await delay(POLL_INTERVAL_MS, undefined, { signal: channel.signal, ref: false })
    }
  }

  #reportClick(playerName: string, score: number): void {
    if (score !== TRIGGER_IDLE_SCORE && !this.#isStopped) this.#onClick(playerName, score)
  }
}
