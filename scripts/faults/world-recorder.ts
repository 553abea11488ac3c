import { EventEmitter } from 'node:events'
import { Vec3 } from 'vec3'
import { breakBlock } from '../../src/sandbox/gameplay/break-block.ts'
import { summon } from '../../src/sandbox/gameplay/summon.ts'
import type { Sandbox } from '../../src/sandbox/types.ts'
import type { Entity } from '../../src/sandbox/world/entity.ts'
import { readCompound, readNumber, readString } from '../../src/sandbox/world/fields.ts'
import { ItemEntity } from '../../src/sandbox/world/item-entity.ts'
import type { ItemStack } from '../../src/sandbox/world/item-stack.ts'
import type { Player } from '../../src/sandbox/world/player.ts'
import { ORE, TOOL } from './config.ts'
import { Journal } from './journal.ts'
import type { DeliveryRow, LedgerReader } from './ledger-reader.ts'
import type { Discrepancy } from './reconcile.ts'

const CUSTOM_DATA = 'minecraft:custom_data'
const SERIAL_KEY = 'harness-serial'
const REMOVAL_COMMAND = /execute as (?<uuid>[\da-f-]{36}) .* store success score (?<receipt>\S+)/
const MARKER_POSITION = new Vec3(1000, 64, 1000)
/** The age at which a dropped item is collected, long after the controller could have removed it. */
const GROUND_ITEM_AGE_TICKS = 100
/** How much earlier than its break an event's estimated time may be. */
const EVENT_TIME_TOLERANCE_MS = 3000

export interface OreBreak {
  position: Vec3
  at: number
}

/** One stack that the server gave. Its index in `gives` is stamped on the stack as a serial number. */
export interface Give {
  delivery: DeliveryRow
  oreBreak: OreBreak | undefined
}

interface PlayerEntry {
  /** The cards in the inventory after this entry. Any that are missing later were taken as a payment. */
  cardCount: number
  given?: Give
  handedOver?: Give
  paidCardCount?: number
}

interface RecorderEvents {
  given: [Give]
  handedOver: [Give]
  paid: [Player]
  dropRemoved: []
}

/** Records what happens in the sandbox, in journals that roll back with the world and with each player's file. */
export class WorldRecorder extends EventEmitter<RecorderEvents> {
  readonly gives: Give[] = []
  readonly playerJournal = new Journal<PlayerEntry>()
  readonly discrepancies: Discrepancy[] = []
  killCount = 0
  breakCount = 0
  handoverCount = 0
  /** The breaks whose natural drop a command has removed in the current world. */
  replacedBreaks = new Set<OreBreak>()
  readonly #worldJournal = new Journal<OreBreak | 'kill'>()
  readonly #breaksByColumn = new Map<string, OreBreak[]>()
  readonly #breaksByDropUuid = new Map<string, OreBreak>()
  /** The witness's breaks, keyed by the id and time of their event. A restored ledger reuses ids. */
  readonly #breaksByEvent = new Map<string, OreBreak>()
  readonly #collectedItems = new WeakSet<Entity>()
  /** The deliveries that have been given, each with the receipt of that attempt. */
  readonly #attempts = new Set<string>()
  readonly #getLedger: () => LedgerReader
  /** The entity that holds the world's journal. */
  #marker!: Entity

  constructor(getLedger: () => LedgerReader) {
    super()
    this.#getLedger = getLedger
  }

  attach(sandbox: Sandbox): void {
    const { world } = sandbox
    this.#marker =
      world.entities.values().find(({ type }) => type === 'marker') ??
      summon(world.overworld, 'marker', MARKER_POSITION)!
    this.replacedBreaks = new Set(this.#worldJournal.list(this.#marker).filter((entry) => entry !== 'kill'))
    world.on('given', (player) => this.#recordGive(player))
    world.on('pickedUp', (item, { inventory }) => {
      this.#collectedItems.add(item)
      inventory.take(inventory.slots.findIndex(isUnstamped))
    })
    world.on('entityRemoved', (entity) => this.#recordRemoval(entity))
    sandbox.on('command', (command) => this.#recordRemovalCommand(command))
    sandbox.on('tick', () => {
      for (const player of world.players) this.recordPayment(player)
      for (const entity of Array.from(world.entities.values())) {
        if (!(entity instanceof ItemEntity) || entity.age < GROUND_ITEM_AGE_TICKS) continue
        this.#collectedItems.add(entity)
        world.remove(entity)
      }
    })
  }

  recordKill(): void {
    this.killCount++
    this.#worldJournal.append(this.#marker, 'kill')
  }

  countSurvivingKills(): number {
    return this.#worldJournal.list(this.#marker).filter((entry) => entry === 'kill').length
  }

  /** Breaks the ore at `position`, which must be in the column in which `player` stands. */
  mineOre(player: Player, position: Vec3): void {
    const oreBreak = { position, at: Date.now() }
    this.breakCount++
    this.#breaksByColumn.getOrInsert(getColumnKey(position), []).push(oreBreak)
    player.world.once('entityAdded', (drop) => {
      this.#breaksByDropUuid.set(drop.uuid, oreBreak)
      // A drop that drifted could merge with its neighbor, and lose its identity.
      drop.velocity = new Vec3(0, drop.velocity.y, 0)
    })
    breakBlock(player, position)
  }

  /** Finds the break that a delivery's event reports. No column is mined twice within several seconds. */
  findBreak({ event, eventId }: DeliveryRow): OreBreak | undefined {
    if (event.kind !== 'break') return undefined
    const witnessedBreak = this.#breaksByEvent.get(`${eventId} ${event.at}`)
    if (witnessedBreak) return witnessedBreak
    const candidates = this.#breaksByColumn.get(getColumnKey(event.place))
    return candidates?.findLast(({ at }) => at <= event.at + EVENT_TIME_TOLERANCE_MS)
  }

  /** Removes the stack in `slot` from the inventory, as if into a chest. */
  takeStack(player: Player, slot: number): ItemStack | undefined {
    this.recordPayment(player)
    const stack = player.inventory.take(slot)
    this.#append(player, {})
    return stack
  }

  handOver(sender: Player, slot: number, receiver: Player): void {
    const emptySlot = receiver.inventory.slots.indexOf(undefined)
    const stack = this.takeStack(sender, slot)!
    const handedOver = this.gives[getSerial(stack)!]!
    this.recordPayment(receiver)
    receiver.inventory.slots[emptySlot] = stack
    this.#append(receiver, { handedOver })
    this.handoverCount++
    this.emit('handedOver', handedOver)
  }

  /** Records the cards that a command has taken from the inventory since the player's newest entry. */
  recordPayment(player: Player): void {
    const paidCardCount = (this.playerJournal.getNewest(player)?.cardCount ?? 0) - countCards(player)
    if (paidCardCount <= 0) return
    this.#append(player, { paidCardCount })
    this.emit('paid', player)
  }

  #append(player: Player, entry: Omit<PlayerEntry, 'cardCount'>): void {
    this.playerJournal.append(player, { ...entry, cardCount: countCards(player) })
  }

  /** The witness reads a player's position a round trip late, so only the drop that it removes identifies a break. */
  #recordRemovalCommand(command: string): void {
    const { uuid = '', receipt = '' } = REMOVAL_COMMAND.exec(command)?.groups ?? {}
    const oreBreak = this.#breaksByDropUuid.get(uuid)
    const event = oreBreak && this.#getLedger().findRemovalEvent(receipt)
    if (event) this.#breaksByEvent.set(`${event.id} ${event.at}`, oreBreak)
  }

  #recordRemoval(entity: Entity): void {
    const oreBreak = this.#breaksByDropUuid.get(entity.uuid)
    if (!oreBreak || this.#collectedItems.has(entity)) return
    this.replacedBreaks.add(oreBreak)
    this.#worldJournal.append(this.#marker, oreBreak)
    this.emit('dropRemoved')
  }

  /** Stamps the new stack. The ledger only names it: it is the oldest equal `sent` delivery that was not given yet. */
  #recordGive(player: Player): void {
    const { inventory, name, uuid } = player
    const slot = inventory.slots.findIndex(isUnstamped)
    const stack = inventory.take(slot)
    if (!stack || player.health <= 0) {
      this.discrepancies.push({ check: 'lost-item', message: `${name} was dead or had no room at a give` })
      return
    }
    this.recordPayment(player)
    const itemId = getCardId(stack) ?? stack.id
    const delivery = this.#getLedger()
      .listSent(uuid)
      .find(({ key, receipt, reward }) => {
        const isEqual = (reward.kind === 'card' ? reward.id : reward.item) === itemId && reward.count === stack.count
        return isEqual && !this.#attempts.has(`${key} ${receipt}`)
      })
    if (!delivery) {
      const message = `${name} was given ${stack.count} × ${itemId}, which matches no unfulfilled sent delivery`
      this.discrepancies.push({ check: 'duplicate-item', message })
      return
    }
    this.#attempts.add(`${delivery.key} ${delivery.receipt}`)

    const given = { delivery, oreBreak: this.findBreak(delivery) }
    const customData = new Map(readCompound(stack.components, CUSTOM_DATA)).set(SERIAL_KEY, this.gives.push(given) - 1)
    inventory.slots[slot] = { ...stack, components: new Map(stack.components).set(CUSTOM_DATA, customData) }
    this.#append(player, { given })
    if (stack.id === ORE.yield && !(given.oreBreak && this.replacedBreaks.has(given.oreBreak))) {
      const message = `delivery ${delivery.id} paid ${name} while its ore or natural drop was in the world`
      this.discrepancies.push({ check: 'unearned-yield', message })
    }
    this.emit('given', given)
  }
}

function getColumnKey({ x, z }: { x: number; z: number }): string {
  return `${Math.floor(x)} ${Math.floor(z)}`
}

export function getSerial(stack: ItemStack | undefined): number | undefined {
  const customData = stack && readCompound(stack.components, CUSTOM_DATA)
  return customData && readNumber(customData, SERIAL_KEY)
}

function isUnstamped(stack: ItemStack | undefined): boolean {
  return stack !== undefined && stack.id !== TOOL && getSerial(stack) === undefined
}

function getCardId({ components }: ItemStack): string | undefined {
  const identity = readCompound(readCompound(components, CUSTOM_DATA) ?? new Map(), 'trading-cards')
  return identity && readString(identity, 'tc-card-id')
}

function countCards({ inventory }: Player): number {
  return inventory.stacks.reduce((sum, stack) => sum + (getCardId(stack) ? stack.count : 0), 0)
}
