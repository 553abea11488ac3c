import { setTimeout as delay } from 'node:timers/promises'
import type { ModifierInputs, Position, Player } from '../../engine/events.ts'
import { couldBeNaturalDrop, getStacksPerBreak } from '../../engine/fortune/natural-drops.ts'
import type { GroundStack } from '../../engine/rewards.ts'
import type { Observation } from '../../rewards/observer.ts'
import { computeDistance, type EntityQueryBatch, toBlockPosition } from './entity-query-batch.ts'
import type { PendingEvent } from './event-attributor.ts'
import type { Point, Slot } from './packets.ts'
import { getMinedObjective } from './statistic-tracker.ts'
import { isSameTool, type PacketTool, type Tool } from './tools.ts'
import type { WorldView } from './world-view.ts'

/** A player's reach, measured from the feet, plus the distance that they may walk before their position is read. */
const BREAK_REACH = 10
/** The maximum distance to a block whose breaker a pushed score names. A vein miner breaks blocks out of reach. */
const VEIN_REACH = 32
/** The server sends a change of tool at the end of the tick. */
const EQUIPMENT_DELAY_MS = 150
const MAX_STACK_SIZE = 64

export interface BrokenBlock {
  block: string
  position: Position
  isRipe: boolean
  /** The players who were digging the block. Empty for an instant break. */
  diggers: Player[]
  /** Whether one of `diggers` was seen to finish, which rules out all other players. */
  wasFinished: boolean
  /** Whether a yield is to replace its drops. */
  replace: boolean
}

/** A broken block that awaits attribution, with the items that spawned at its position. */
export class PendingBreak implements PendingEvent {
  readonly objective: string
  readonly observedActors: Player[]
  readonly possibleActors: Player[]
  readonly reach = BREAK_REACH
  readonly drops: GroundStack[] = []
  actor?: Player
  /** An item in the block has components, or spawned outside the volume in which a block spawns its drops. */
  hasAlteredDrop = false
  readonly #brokenBlock: BrokenBlock
  readonly #view: WorldView
  readonly #readTool: (heldItem: Slot | undefined) => PacketTool
  readonly #timestamp = Date.now()
  /** The item that each player in view held at the time of the break. */
  readonly #heldItems: Map<Player, Slot | undefined>

  constructor(brokenBlock: BrokenBlock, view: WorldView, readTool: (heldItem: Slot | undefined) => PacketTool) {
    const players = view.playersInView
    this.objective = getMinedObjective(brokenBlock.block)
    this.observedActors = brokenBlock.diggers
    this.possibleActors = brokenBlock.wasFinished ? brokenBlock.diggers : players
    this.#brokenBlock = brokenBlock
    this.#view = view
    this.#readTool = readTool
    this.#heldItems = new Map(players.map((player) => [player, view.getPlayerEntity(player)?.heldItem]))
  }

  getPosition(): Promise<Point> {
    return Promise.resolve(this.#brokenBlock.position)
  }

  prefetch(queries: EntityQueryBatch): Promise<unknown> {
    const likelyActor = this.actor ?? (this.possibleActors.length === 1 ? this.possibleActors[0] : undefined)
    return likelyActor && this.#brokenBlock.isRipe ? readPlayerState(likelyActor, queries) : Promise.resolve()
  }

  async toObservation(player: Player, queries: EntityQueryBatch): Promise<Observation | undefined> {
    const { block, position, isRipe, replace } = this.#brokenBlock
    if (!isRipe || this.hasAlteredDrop || !this.#heldItems.has(player)) return undefined
    const [playerPosition, currentTool, inputs] = await readPlayerState(player, queries)
    if (!this.observedActors.includes(player) && computeDistance(playerPosition, position) > VEIN_REACH)
      return undefined

    const tool = await this.#resolveTool(player, currentTool, queries)
    // More items may have spawned while the queries were pending.
    if (!tool || tool.silkTouch || this.hasAlteredDrop || hasExtraStack(this.drops)) return undefined
    if (!couldBeNaturalDrop(block, tool.fortune, this.drops)) return undefined
    const place = { dimension: position.dimension, ...toBlockPosition(playerPosition ?? position) }
    const event = {
      kind: 'break',
      player,
      at: this.#timestamp,
      place,
      ...inputs,
      block,
      fortune: tool.fortune,
    } as const
    return replace ? { event, groundStacks: [...this.drops] } : { event: { ...event, droppedNaturally: true } }
  }

  /**
   * Returns the tool that broke the block, or undefined if it is uncertain. Packets can be a tick late or obfuscated;
   * `currentTool` is exact, but was read after the break.
   */
  async #resolveTool(player: Player, currentTool: Tool, queries: EntityQueryBatch): Promise<Tool | undefined> {
    const packetTool = this.#readTool(this.#heldItems.get(player))
    if (isSameTool(packetTool, currentTool)) return packetTool

    await delay(EQUIPMENT_DELAY_MS)
    await queries.flush()
    const heldItem = this.#view.getPlayerEntity(player)?.heldItem
    const isSameItem = heldItem?.itemId === this.#heldItems.get(player)?.itemId
    if (packetTool.mayBeObfuscated && isSameItem && this.#readTool(heldItem).mayBeObfuscated) return currentTool
    // A tool change restarts digging, so it came after an observed dig. With an instant break, that is unknown.
    const changedAfter = this.observedActors.includes(player) && !isSameTool(this.#readTool(heldItem), packetTool)
    return changedAfter && !packetTool.mayBeObfuscated ? packetTool : undefined
  }
}

/** Detects a plugin's double drop, whose total Fortune alone could explain. Vanilla splits only a full stack off. */
function hasExtraStack(drops: readonly GroundStack[]): boolean {
  const partialStacks = drops.filter(({ count }) => count < MAX_STACK_SIZE)
  return Map.groupBy(partialStacks, ({ item }) => item)
    .entries()
    .some(([item, stacks]) => stacks.length > getStacksPerBreak(item))
}

function readPlayerState(
  { uuid }: Player,
  queries: EntityQueryBatch,
): Promise<[Point | undefined, Tool, ModifierInputs]> {
  return Promise.all([queries.readPosition(uuid), queries.readTool(uuid), queries.readModifierInputs(uuid)])
}
