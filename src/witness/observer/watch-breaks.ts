import type { Client } from 'minecraft-protocol'
import loadBlock from 'prismarine-block'
import { isAllowedByList } from '../../engine/cards/rules.ts'
import type { Player } from '../../engine/events.ts'
import { NATURAL_DROPS } from '../../engine/fortune/natural-drops.ts'
import type { EventFilter } from '../../rewards/observer.ts'
import type { PendingEvent } from './event-attributor.ts'
import { addPacketListeners, type Packets, type Point, type Slot } from './packets.ts'
import { PendingBreak } from './pending-break.ts'
import type { ScoreKey, StatisticTracker } from './statistic-tracker.ts'
import { createToolReader } from './tools.ts'
import type { TrackedEntity, WorldView } from './world-view.ts'

const BLOCK_BREAK_EFFECT = 2001
const LAST_DIG_STAGE = 9
/** How long the packets of one break may be apart. The server sends them together, so this is a wide margin. */
const SAME_BREAK_MS = 1000

/**
 * Detects block breaks. For each, the server sends the end of the digging (unless the break was instant), an effect
 * that names the block but no player, the player's score, and then the drops. Returns a function that stops watching.
 */
export function watchBreaks(
  client: Client,
  view: WorldView,
  statistics: StatisticTracker,
  getFilter: () => EventFilter,
  onBreak: (pendingBreak: PendingEvent) => void,
): () => void {
  const Block = loadBlock(view.data.version.minecraftVersion!)
  const readTool = createToolReader(view)
  const digs = new WeakMap<Player, { blockKey: string; expiresAt: number }>()
  /** Keyed by block position, oldest first. */
  const recentBreaks = new Map<string, { pendingBreak: PendingBreak; expiresAt: number }>()
  let awaitingScore: PendingBreak | undefined

  const onDig = ({ entityId, location, destroyStage }: Packets['block_break_animation']): void => {
    const player = view.getPlayerByEntityId(entityId)
    const hasEnded = destroyStage < 0 || destroyStage > LAST_DIG_STAGE
    if (player) digs.set(player, { blockKey: getBlockKey(location), expiresAt: hasEnded ? computeExpiry() : Infinity })
  }

  const onEffect = ({ effectId, location, data: stateId }: Packets['world_event']): void => {
    if (effectId !== BLOCK_BREAK_EFFECT) return
    awaitingScore = undefined
    const blockKey = getBlockKey(location)
    recentBreaks.delete(blockKey)
    const block = view.data.blocksByStateId[stateId]?.name ?? ''
    const { blocks, worlds } = getFilter()
    const blockFilter = blocks.get(block)
    if (!blockFilter) return

    const { dimension, playersInView } = view
    const ripeAge = NATURAL_DROPS.get(block)?.ripeAge
    const isRipe = ripeAge === undefined || Number(Block.fromStateId(stateId, 0).getProperties().age) === ripeAge
    const diggers = playersInView.filter(
      (player) => digs.get(player)?.blockKey === blockKey && isUnexpired(digs.get(player)),
    )
    const wasFinished = diggers.some((player) => digs.get(player)?.expiresAt !== Infinity)
    for (const digger of diggers) digs.delete(digger)
    const replace = blockFilter.replace && (!worlds || isAllowedByList(worlds, dimension))
    // An unripe crop earns nothing, but it raises the statistic, which has to be accounted for.
    const pendingBreak = new PendingBreak(
      { block, position: { dimension, ...location }, isRipe, diggers, wasFinished, replace },
      view,
      readTool,
    )

    for (const [oldBlockKey, entry] of recentBreaks) {
      if (isUnexpired(entry)) break
      recentBreaks.delete(oldBlockKey)
    }
    recentBreaks.set(blockKey, { pendingBreak, expiresAt: computeExpiry() })
    onBreak((awaitingScore = pendingBreak))
  }

  const onPush = ({ objective, holder }: ScoreKey): void => {
    if (awaitingScore?.objective === objective) awaitingScore.actor = view.getPlayerByName(holder)
    awaitingScore = undefined
  }

  const onItem = ({ uuid, origin }: TrackedEntity, { itemId = -1, itemCount, components = [] }: Slot): void => {
    const entry = recentBreaks.get(getBlockKey(origin))
    if (!entry || !isUnexpired(entry)) return
    // If the drops arrive before any score, a later score does not belong to this break.
    if (entry.pendingBreak === awaitingScore) awaitingScore = undefined
    entry.pendingBreak.drops.push({ uuid, item: view.data.items[itemId]?.name ?? '', count: itemCount })
    if (components.length > 0 || !isInSpawnVolume(origin)) entry.pendingBreak.hasAlteredDrop = true
  }

  statistics.on('pushed', onPush)
  view.on('itemAppeared', onItem)
  const removeListeners = addPacketListeners(client, { block_break_animation: onDig, world_event: onEffect })
  return () => {
    statistics.off('pushed', onPush)
    view.off('itemAppeared', onItem)
    removeListeners()
  }
}

function getBlockKey({ x, y, z }: Point): string {
  return `${Math.floor(x)} ${Math.floor(y)} ${Math.floor(z)}`
}

/**
 * A block spawns each drop at a random offset of up to 0.25 on each axis. Item frames and droppers spawn theirs outside
 * that volume, except for a frame on the ceiling on Paper, whose item has no horizontal offset.
 */
function isInSpawnVolume({ x, y, z }: Point): boolean {
  const horizontalOffset = Math.max(Math.abs(x - Math.floor(x) - 0.5), Math.abs(z - Math.floor(z) - 0.5))
  return horizontalOffset > 0 && horizontalOffset <= 0.25 && Math.abs(y - Math.floor(y) - 0.375) <= 0.25
}

function computeExpiry(): number {
  return performance.now() + SAME_BREAK_MS
}

function isUnexpired(entry: { expiresAt: number } | undefined): boolean {
  return entry !== undefined && performance.now() < entry.expiresAt
}
