import { Vec3 } from 'vec3'
import type { Random } from '../../src/engine/random.ts'
import { kill } from '../../src/sandbox/gameplay/damage.ts'
import { respawn } from '../../src/sandbox/gameplay/death.ts'
import type { Sandbox, SimulatedPlayer } from '../../src/sandbox/types.ts'
import { createItemStack } from '../../src/sandbox/world/item-stack.ts'
import { SURFACE_Y } from '../../src/sandbox/world/level.ts'
import type { Player } from '../../src/sandbox/world/player.ts'
import { clickLuckyDrop } from './click-lucky-drop.ts'
import { ORE, TOOL } from './config.ts'
import { Journal } from './journal.ts'
import { MenuClient } from './menu-client.ts'
import { getSerial, type WorldRecorder } from './world-recorder.ts'

export const PLAYER_NAMES = ['Alex', 'Sam', 'Robin', '.Kim']
const ALBUM_USER_NAMES = new Set(['Robin', '.Kim'])
const TRADE_PATH = [/^\[Trade/, /^\[Trade/, /^\[Trade/, /^\[Trade/]
const WITHDRAW_PATH = [/^\[Album/, /^\[Take/]
const USE_ALBUM_PATH = [/^\[New cards: inventory/]

/** Each player walks a circuit of this many rows and columns, two blocks apart, in their own quadrant. */
const GRID_SIZE = 12
/** How many steps ahead of themselves a player places ore. */
const PLACEMENT_LEAD = 8
const ORE_STOCK = 10_000
const KEPT_STACK_COUNT = 16
/** A token bucket for kills and breaks, so that the backlog stays short when the controller is down or slow. */
const ACTION_TOKENS = { capacity: 30, perTick: 0.15, perGive: 1.2 }

interface Actor extends SimulatedPlayer {
  menu: MenuClient
}

/** Simulated players who kill, place and mine ore, hand items to each other, open lucky drops, trade and withdraw cards. */
export class LoadGenerator {
  isActive = false
  readonly #random: Random
  readonly #recorder: WorldRecorder
  readonly #actors = new Map<string, Actor>()
  /** Not rolled back, so an ore that a crash has put back is mined again on the next circuit. */
  readonly #stepCounts = new Map<string, number>()
  readonly #oreStocks = new Journal<number>('stock.')
  #sandbox: Sandbox | undefined
  #tokenCount = ACTION_TOKENS.capacity

  constructor(random: Random, recorder: WorldRecorder) {
    this.#random = random
    this.#recorder = recorder
    recorder.on('given', () => (this.#tokenCount += ACTION_TOKENS.perGive))
  }

  get players(): Player[] {
    return Array.from(this.#actors.values(), ({ player }) => player)
  }

  attach(sandbox: Sandbox): void {
    this.#sandbox = sandbox
    this.#actors.clear()
    for (const name of PLAYER_NAMES) this.join(name)
    sandbox.on('tick', ({ tick }) => {
      this.#tokenCount = Math.min(this.#tokenCount + ACTION_TOKENS.perTick, ACTION_TOKENS.capacity)
      for (const actor of this.#actors.values()) {
        if (actor.player.health <= 0) continue
        if (tick % 10 === 0 || !this.isActive) this.#storeOldestStacks(actor.player, KEPT_STACK_COUNT)
        if (this.isActive) this.#performAction(actor)
        if (this.isActive) clickLuckyDrop(actor, tick)
      }
    })
  }

  /** Logs the player in if offline, and respawns them if dead. */
  join(name: string): void {
    const { player } = this.#actors.getOrInsertComputed(name, () => {
      const actor = this.#sandbox!.simulatePlayer(name)
      return { ...actor, menu: new MenuClient(actor.player, () => this.#chooseMenuPath(name)) }
    })
    respawn(player)
    this.#moveToStep(player)
    player.inventory.held = createItemStack(TOOL, 1, new Map([['minecraft:unbreakable', new Map()]]))
  }

  leave(name: string): void {
    this.#actors.get(name)?.leave()
    this.#actors.delete(name)
  }

  /** Empties the inventory first, so that only items given to the dead player can be lost. */
  die(name: string): void {
    const player = this.#actors.get(name)?.player
    if (!player) return
    this.#storeOldestStacks(player, 0)
    player.inventory.held = undefined
    kill(player)
  }

  /** Makes everyone open the menu again, because a new connection knows none of the earlier buttons. */
  reopenMenus(): void {
    if (this.isActive) for (const { menu } of this.#actors.values()) menu.openMenu()
  }

  #chooseMenuPath(name: string): RegExp[] {
    if (!ALBUM_USER_NAMES.has(name)) return TRADE_PATH
    return this.#pickRandom([USE_ALBUM_PATH, TRADE_PATH, TRADE_PATH, WITHDRAW_PATH, WITHDRAW_PATH])!
  }

  #performAction(actor: Actor): void {
    actor.menu.tick()
    const chance = this.#random.fraction()
    if (chance > 0.96) this.#handOverNewestStack(actor.player)
    if (chance >= 0.2 || this.#tokenCount < 1) return
    this.#tokenCount--
    if (chance < 0.1) return this.#placeAndMineOre(actor.player)
    actor.kill('silverfish')
    this.#recorder.recordKill()
  }

  #placeAndMineOre(player: Player): void {
    const { level, name, world } = player
    const step = (this.#stepCounts.get(name) ?? 0) + 1
    this.#stepCounts.set(name, step)
    this.#moveToStep(player)
    const position = getOrePosition(name, step)
    for (const target of [position, getOrePosition(name, step + PLACEMENT_LEAD)]) {
      const stock = this.#oreStocks.getNewest(player) ?? ORE_STOCK
      if (stock > 0 && level.setBlock(target, world.blocks.get(ORE.block))) this.#oreStocks.append(player, stock - 1)
    }
    if (level.getBlock(position).name === ORE.block) this.#recorder.mineOre(player, position)
  }

  #moveToStep(player: Player): void {
    const { x, z } = getOrePosition(player.name, this.#stepCounts.get(player.name) ?? 0)
    player.moveTo(new Vec3(x + 0.5, SURFACE_Y, z + 0.5), player.level)
  }

  #handOverNewestStack(sender: Player): void {
    const canReceive = (player: Player): boolean =>
      player !== sender && player.health > 0 && player.inventory.stacks.length <= 2 * KEPT_STACK_COUNT
    const receiver = this.#pickRandom(this.players.filter(canReceive))
    const [slot] = listSlotsNewestFirst(sender)
    if (receiver && slot !== undefined) this.#recorder.handOver(sender, slot, receiver)
  }

  #storeOldestStacks(player: Player, keptCount: number): void {
    for (const slot of listSlotsNewestFirst(player).slice(keptCount)) this.#recorder.takeStack(player, slot)
  }

  #pickRandom<Element>(elements: readonly Element[]): Element | undefined {
    return elements[Math.floor(this.#random.fraction() * elements.length)]
  }
}

/** The ore is above the player's head, so both observers report the same column for a break. */
function getOrePosition(name: string, step: number): Vec3 {
  const quadrant = PLAYER_NAMES.indexOf(name)
  const row = Math.floor(step / GRID_SIZE) % GRID_SIZE
  const column = row % 2 === 0 ? step % GRID_SIZE : GRID_SIZE - 1 - (step % GRID_SIZE)
  return new Vec3((quadrant & 1 ? 1 : -1) * (6 + 2 * column), SURFACE_Y + 2, (quadrant & 2 ? 1 : -1) * (6 + 2 * row))
}

function listSlotsNewestFirst({ inventory: { slots } }: Player): number[] {
  return [...slots.keys()]
    .filter((slot) => getSerial(slots[slot]) !== undefined)
    .toSorted((a, b) => getSerial(slots[b])! - getSerial(slots[a])!)
}
