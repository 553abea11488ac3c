import type { Client } from 'minecraft-protocol'
import type { KillEvent, Player } from '../../engine/events.ts'
import { WITNESS_KILLS } from '../../minecraft/world-names.ts'
import { type EntityQueryBatch, toBlockPosition } from './entity-query-batch.ts'
import type { PendingEvent } from './event-attributor.ts'
import { addPacketListeners, type Packets, type Point } from './packets.ts'
import type { ScoreKey, StatisticTracker } from './statistic-tracker.ts'
import { GAME_MODES, type TrackedEntity, type WorldView } from './world-view.ts'

const DEATH_STATUS = 3
/** Minecraft credits a kill to a player for 100 ticks after their hit. */
const HIT_EXPIRY_MS = 5000
/** How long a score may precede the death that it counts. The server sends the two together. */
const SCORE_EXPIRY_MS = 1000
/** The approximate range of an arrow, in blocks. */
const KILL_REACH = 128

/**
 * Detects deaths. For each, the server sends the damage (unless the victim was still invulnerable from a weaker hit),
 * then the killer's score, then the death. Returns a function that stops watching.
 */
export function watchKills(
  client: Client,
  view: WorldView,
  statistics: StatisticTracker,
  onKill: (kill: PendingEvent) => void,
): () => void {
  const hitTimes = new WeakMap<TrackedEntity, Map<Player, number>>()
  /** The victims whose latest damage came from a wolf. */
  const wolfVictims = new WeakSet<TrackedEntity>()
  let lastScore: { holder: string; timestamp: number } | undefined

  const onPush = ({ objective, holder }: ScoreKey): void => {
    lastScore = objective === WITNESS_KILLS ? { holder, timestamp: performance.now() } : undefined
  }

  const onDamage = ({ entityId, sourceCauseId }: Packets['damage_event']): void => {
    // A score that is not directly followed by a death counted a kill out of view.
    lastScore = undefined
    const victim = view.entities.get(entityId)
    const attacker = view.getPlayerByEntityId(sourceCauseId - 1)
    if (victim) wolfVictims[view.entities.get(sourceCauseId - 1)?.type === 'wolf' ? 'add' : 'delete'](victim)
    if (victim && attacker) hitTimes.getOrInsertComputed(victim, () => new Map()).set(attacker, performance.now())
  }

  const onStatus = ({ entityId, entityStatus }: Packets['entity_status']): void => {
    const victim = view.entities.get(entityId)
    if (entityStatus !== DEATH_STATUS || !victim || !canDie(victim, view)) return
    const now = performance.now()
    const scorer =
      lastScore && now - lastScore.timestamp < SCORE_EXPIRY_MS ? view.getPlayerByName(lastScore.holder) : undefined
    // If the victim was invulnerable, no damage packet clears the score of a distant player, so require one in view.
    const actor = scorer && view.getPlayerEntity(scorer) ? scorer : undefined
    lastScore = undefined
    const observedActors = [...(hitTimes.get(victim) ?? [])]
      .filter(([, hitTime]) => now - hitTime < HIT_EXPIRY_MS)
      .map(([player]) => player)
    hitTimes.delete(victim)
    const likelyActor = actor ?? observedActors[0]
    if (likelyActor)
      onKill({ ...createPendingKill(victim, view, likelyActor, wolfVictims.has(victim)), observedActors, actor })
  }

  statistics.on('pushed', onPush)
  const removeListeners = addPacketListeners(client, { damage_event: onDamage, entity_status: onStatus })
  return () => {
    statistics.off('pushed', onPush)
    removeListeners()
  }
}

/** Excludes snowballs and eggs, which send `DEATH_STATUS` when they break. */
function canDie({ type }: TrackedEntity, view: WorldView): boolean {
  return view.data.entitiesByName[type]?.metadataKeys?.includes('health') ?? false
}

function createPendingKill(
  victim: TrackedEntity,
  view: WorldView,
  likelyActor: Player,
  byWolf: boolean,
): Omit<PendingEvent, 'observedActors'> {
  const { dimension } = view
  const at = Date.now()
  const victimPlayer = view.getPlayerByEntityId(victim.id)
  const mobName = victimPlayer?.name ?? victim.customName
  const getPosition = async (queries: EntityQueryBatch): Promise<Point> =>
    (await queries.readPosition(victim.uuid)) ?? victim.origin
  const readDetails = ({ uuid }: Player, queries: EntityQueryBatch) =>
    Promise.all([queries.readPosition(uuid), queries.readModifierInputs(uuid), queries.isFromSpawner(victim.uuid)])

  return {
    objective: WITNESS_KILLS,
    possibleActors: view.playersInView,
    reach: KILL_REACH,
    getPosition,
    prefetch: (queries) => readDetails(likelyActor, queries),
    async toObservation(player, queries) {
      const isCreative = view.getGameMode(player) === GAME_MODES.creative
      const [playerPosition, inputs, fromSpawner] = await readDetails(player, queries)
      // The position of a player who has just left cannot be read.
      const position = toBlockPosition(playerPosition ?? (await getPosition(queries)))
      const event: KillEvent = {
        kind: 'kill',
        player,
        at,
        place: { dimension, ...position },
        ...inputs,
        mob: victim.type,
      }
      if (isCreative) event.paused = 'creative'
      if (byWolf) event.byWolf = true
      if (victimPlayer) event.victim = victimPlayer.uuid
      return { event: { ...event, ...(mobName && { mobName }), ...(fromSpawner && { fromSpawner }) } }
    },
  }
}
