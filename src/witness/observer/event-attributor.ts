import type { Player } from '../../engine/events.ts'
import type { Observation } from '../../rewards/observer.ts'
import { computeDistance, type EntityQueryBatch } from './entity-query-batch.ts'
import type { Point } from './packets.ts'
import type { ScoreIncrement, ScoreKey, StatisticTracker } from './statistic-tracker.ts'

/** A death or a block break that the packets showed. It earns nothing until a statistic confirms who caused it. */
export interface PendingEvent {
  /** The objective that increases for the player who caused the event. */
  objective: string
  /** The players whom the packets showed hitting the mob or digging the block. */
  observedActors: Player[]
  /** The player whom the statistic confirms. */
  actor?: Player
  /** The players whose statistic is polled if no pushed score identifies the actor. */
  possibleActors: Player[]
  /** The maximum distance, in blocks, between the event and its actor. */
  reach: number
  getPosition(queries: EntityQueryBatch): Promise<Point>
  /** Starts the queries that `toObservation` is likely to need, so that they share a round trip with the poll. */
  prefetch(queries: EntityQueryBatch): Promise<unknown>
  /** Returns undefined if the event earns nothing. */
  toObservation(actor: Player, queries: EntityQueryBatch): Promise<Observation | undefined>
}

/** How many consecutive batches may postpone their events because the polled scores are ambiguous. */
const MAX_POSTPONEMENTS = 10

/** Matches pending events to statistic increments, in batches. A batch usually needs one round trip to the server. */
export class EventAttributor {
  readonly #statistics: StatisticTracker
  #pendingEvents: PendingEvent[] = []
  /** The increments that were polled for postponed events. */
  #carriedIncrements: ScoreIncrement[] = []
  #postponementCount = 0

  constructor(statistics: StatisticTracker) {
    this.#statistics = statistics
  }

  /** Whether the last batch postponed events. If so, the event that caused it has already scheduled another batch. */
  get hasPostponed(): boolean {
    return this.#postponementCount > 0
  }

  add(event: PendingEvent): void {
    this.#pendingEvents.push(event)
  }

  /** Attributes every pending event, and returns those that earn a reward. Calls must not overlap. */
  async processBatch(queries: EntityQueryBatch): Promise<Observation[]> {
    const events = this.#pendingEvents.splice(0)
    const carriedIncrements = this.#carriedIncrements.splice(0)
    const keys = new Map<string, ScoreKey>()
    for (const { objective, possibleActors } of events.filter(({ actor }) => !actor)) {
      for (const { name } of possibleActors) keys.set(`${objective} ${name}`, { objective, holder: name })
    }
    // Any reply also proves that all packets of these events have arrived.
    const [polledIncrements] = await Promise.all([
      keys.size > 0 ? this.#statistics.poll([...keys.values()]) : [],
      ...events.map((event) => event.prefetch(queries)),
    ])

    const increments = [...carriedIncrements, ...polledIncrements]
    const objectives = new Set(increments.map(({ objective }) => objective))
    await Promise.all(
      Array.from(objectives, (objective) => this.#attributeObjective(objective, events, increments, queries)),
    )
    this.#postponementCount = this.#carriedIncrements.length > 0 ? this.#postponementCount + 1 : 0

    const observations = await Promise.all(
      events.map(async (event) => event.actor && event.toObservation(event.actor, queries)),
    )
    return observations.filter((observation) => observation !== undefined)
  }

  async #attributeObjective(
    objective: string,
    events: PendingEvent[],
    allIncrements: ScoreIncrement[],
    queries: EntityQueryBatch,
  ): Promise<void> {
    const isUnattributed = (event: PendingEvent): boolean => event.objective === objective && !event.actor
    const [batchEvents, laterEvents] = [events.filter(isUnattributed), this.#pendingEvents.filter(isUnattributed)]
    const increments = allIncrements.filter((increment) => increment.objective === objective)
    const total = increments.reduce((sum, { amount }) => sum + amount, 0)

    // The poll may or may not include events that arrived during it. It is unambiguous only if there were none, or if
    // `total` covers them all.
    const isComplete = laterEvents.length === 0 || total >= batchEvents.length + laterEvents.length
    if (!isComplete && this.#postponementCount < MAX_POSTPONEMENTS) {
      this.#pendingEvents.unshift(...batchEvents)
      this.#carriedIncrements.push(...increments)
      return
    }
    if (isComplete) await attributeIncrements([...batchEvents, ...laterEvents], increments, queries)
    const discardedEvents = new Set(laterEvents.filter(isUnattributed))
    this.#pendingEvents = this.#pendingEvents.filter((event) => !discardedEvents.has(event))
  }
}

/**
 * Matches the `events` of one objective to `polledIncrements`, which are unordered. An event gets an `actor` only if
 * exactly one player can have caused it, and that player's increment covers it.
 */
async function attributeIncrements(
  events: PendingEvent[],
  polledIncrements: ScoreIncrement[],
  queries: EntityQueryBatch,
): Promise<void> {
  const possibleActors = events.flatMap((event) => event.possibleActors)
  const increments = new Map<Player, number>()
  for (const { holder, amount } of polledIncrements) {
    const player = possibleActors.find(({ name }) => name === holder)
    if (player) increments.set(player, (increments.get(player) ?? 0) + amount)
  }
  const [eventPositions, playerPositions] = await Promise.all([
    mapAsync(events, (event) => event.getPosition(queries)),
    mapAsync([...increments.keys()], ({ uuid }) => queries.readPosition(uuid)),
  ])
  const couldReach = (player: Player, event: PendingEvent): boolean =>
    computeDistance(playerPositions.get(player), eventPositions.get(event)) <= event.reach

  const claims = Array.from(increments, ([player, increment]) => {
    const observedEvents = events.filter(({ observedActors }) => observedActors.includes(player))
    // No packet names the player for an instant break, or for a hit while the victim is invulnerable.
    const hasSurplus = increment > observedEvents.length
    const unobservedEvents = events.filter(
      (event) => hasSurplus && !event.observedActors.includes(player) && couldReach(player, event),
    )
    return { player, increment, observedEvents, possibleEvents: new Set([...observedEvents, ...unobservedEvents]) }
  })

  for (const { player, increment, observedEvents, possibleEvents } of claims) {
    // A smaller increment means that another player, a piston or a fall caused some of these events.
    if (increment < possibleEvents.size) continue
    // A larger one means that the player also acted out of view, so only their observed events are certain.
    for (const event of increment > possibleEvents.size ? observedEvents : possibleEvents) {
      const isContested = claims.some((other) => other.player !== player && other.possibleEvents.has(event))
      if (!isContested) event.actor = player
    }
  }
}

async function mapAsync<K, V>(keys: K[], getValue: (key: K) => Promise<V>): Promise<Map<K, V>> {
  return new Map(await Promise.all(keys.map(async (key) => [key, await getValue(key)] as const)))
}
