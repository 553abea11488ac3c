import { setTimeout as delay } from 'node:timers/promises'
import { LEADERBOARD_OBJECTIVES, queryLeaderboards } from '../rewards/leaderboards.ts'
import type { UiContext } from './ui-context.ts'

const PUBLISH_INTERVAL_MS = 10_000
/** The number of lines in a sidebar. */
const PUBLISHED_ENTRY_COUNT = 15
/** Matches a name that a command reads as one literal score holder, never as a selector or the wildcard. */
const LITERAL_HOLDER = /^[.*]?\w[\w.-]*$/

type PublisherContext = Pick<UiContext, 'connection' | 'ledger' | 'rewardService' | 'log'>

/** Copies the top of each leaderboard to a scoreboard objective, for sidebars and holograms. */
export class LeaderboardPublisher {
  readonly #context: PublisherContext
  /** The scores that the server has, by objective and player name. */
  readonly #published = new Map<string, Map<string, number>>()

  constructor(context: PublisherContext) {
    this.#context = context
  }

  /** Publishes at an interval until `signal` aborts. */
  async run(signal: AbortSignal): Promise<void> {
    while (await delay(PUBLISH_INTERVAL_MS, true, { signal, ref: false }).catch(() => false)) {
      await this.publish(signal).catch((error: unknown) => {
        // It is unknown which commands arrived, so the next attempt starts from empty objectives.
        this.#published.clear()
        if (!signal.aborted) this.#context.log.error(`Failed to publish the leaderboards: ${String(error)}`)
      })
    }
  }

  /** Sends the changed scores. It waits for the server after each command, so a delivery never queues behind many. */
  async publish(signal?: AbortSignal): Promise<void> {
    const { channel } = this.#context.connection
    for (const command of this.#takeChanges()) {
      signal?.throwIfAborted()
      channel.send(command)
      await channel.flush()
    }
  }

  #takeChanges(): string[] {
    const { ledger, rewardService } = this.#context
    const leaderboards = queryLeaderboards(ledger, rewardService.engine.rules, PUBLISHED_ENTRY_COUNT)
    const commands: string[] = []
    for (const objective of LEADERBOARD_OBJECTIVES) {
      const entries = leaderboards.find((leaderboard) => leaderboard.objective === objective)?.entries
      const previous = this.#published.get(objective)
      if (!entries && !previous) continue
      if (!previous)
        commands.push(`scoreboard objectives add ${objective} dummy`, `scoreboard players reset * ${objective}`)

      // If two players have had the same name, the higher score stays.
      const scores = new Map<string, number>()
      for (const { name, score } of entries ?? [])
        if (name && LITERAL_HOLDER.test(name)) scores.getOrInsert(name, score)
      for (const name of previous?.keys() ?? [])
        if (!scores.has(name)) commands.push(`scoreboard players reset ${name} ${objective}`)
      for (const [name, score] of scores)
        if (previous?.get(name) !== score) commands.push(`scoreboard players set ${name} ${objective} ${score}`)
      this.#published.set(objective, scores)
    }
    return commands
  }
}
