import type { Vec3 } from 'vec3'
import { RANK_TAG_PREFIX } from '../../minecraft/world-names.ts'
import type { ChatLine } from '../client/chat.ts'
import type { Address } from '../client/client.ts'
import { attack, shoot, waitForDeaths, type Entity } from '../client/combat.ts'
import { dig } from '../client/digging.ts'
import { castRod } from '../client/fishing.ts'
import { collectItems, placeBlock, equipFixtureTool, tossItem } from '../client/item-actions.ts'
import { StepFailure } from '../failure.ts'
import { ClientState } from './client-state.ts'
import { runIdempotent, wrapInExecute, type CommandRunner } from './command-runner.ts'
import {
  ANY_FILLER,
  ANY_TOOL,
  createUuid,
  FILLER,
  formatToolArgument,
  getBestTool,
  getBlockName,
  getSoilBlock,
  type Enchantments,
} from './fixture-items.ts'
import { formatCoordinates, type TestArea } from './test-area.ts'

/** 85% of catches are fish, so this many casts without one mean that the hook does not reach the water. */
const MAX_CASTS = 20

export interface TestPlayerOptions {
  commandRunner: CommandRunner
  area: TestArea
  /** The number of blocks between the area's centre and this player, towards the south. */
  southOffset: number
  address: Address
  throttleConnection: (connect: () => Promise<void>) => Promise<void>
  onLine: (line: ChatLine) => void
}

export interface ToolOptions {
  tool?: string
  enchantments?: Enchantments
}

export interface MobOptions {
  at?: Vec3
  /** Defaults to 0.1, so that any attack kills the mob. */
  health?: number
  /** More entity data, such as `CustomName:"Bob"`. */
  data?: string
}

/** A mineflayer player in a test area. Commands create the mobs and blocks, and its own client acts on them. */
export class TestPlayer extends ClientState {
  readonly area: TestArea
  /** The block that the player stands in. */
  readonly home: Vec3
  /** Where mobs and blocks are created: three blocks east of `home`, so that drops cannot slide into pickup range. */
  readonly target: Vec3
  /** The ranks that `setRank` has given. */
  readonly ranks = new Set<string>()
  readonly #options: TestPlayerOptions
  readonly #commandRunner: CommandRunner
  #heldTool = { argument: formatToolArgument('diamond_sword', {}), efficiency: 0 }

  constructor(name: string, options: TestPlayerOptions) {
    super(name, options.onLine)
    this.#options = options
    this.#commandRunner = options.commandRunner
    this.area = options.area
    this.home = this.area.centre.offset(-2, 0, options.southOffset)
    this.target = this.home.offset(3, 0, 0)
  }

  /** Connects or reconnects, and teleports to `home` if the player is alive. */
  async join(): Promise<void> {
    const { address, throttleConnection } = this.#options
    await throttleConnection(() => this.connect(address))
    if (this.bot.health > 0) await this.teleportHome()
  }

  /** Runs `command` with operator permissions. In it, `~ ~ ~` is `target` and `@s` is this player. */
  runCommand(command: string): Promise<string[]> {
    const executor = command.includes('@s') ? ` as ${this.name}` : ''
    return this.area.runCommand(wrapInExecute(`positioned ${formatCoordinates(this.target)}${executor}`, command))
  }

  async teleportHome(): Promise<void> {
    const { bot, client } = this
    const destination = this.home.offset(0.5, 0, 0.5)
    await this.area.runCommand(`tp ${this.name} ${formatCoordinates(destination)} -90 0`)
    await client.roundTrip()
    const hasLanded = () => bot.entity.onGround && bot.entity.position.distanceTo(destination) < 1
    await client.withPhysics(() =>
      client.waitUntil(`${this.name} to arrive`, () => hasLanded() && bot.blockAt(this.target)),
    )
    await client.roundTrip()
  }

  /** Replaces the held tool with an unbreakable fixture tool. */
  async equipTool(tool: string, enchantments: Enchantments = {}): Promise<void> {
    const argument = formatToolArgument(tool, enchantments)
    if (argument === this.#heldTool.argument) return
    this.#heldTool = { argument, efficiency: enchantments.efficiency ?? 0 }
    await this.#commandRunner.run(`item replace entity ${this.name} weapon.mainhand with ${argument}`)
    // Other clients receive the equipment change one tick later.
    await this.waitForTicks(2)
  }

  /** Equips the current tool again, because a crash may have reverted the player's file to an earlier tool or none. */
  async restoreTool(): Promise<void> {
    if (this.bot.health <= 0) return
    await runIdempotent(this.#commandRunner, `clear ${this.name} ${ANY_TOOL}`)
    await this.#giveFixtureTool()
  }

  async setGameMode(mode: string): Promise<void> {
    if (this.bot.game.gameMode === mode) return
    await this.#commandRunner.run(`gamemode ${mode} ${this.name}`)
    await this.client.waitUntil(`${this.name} to be in ${mode} mode`, () => this.bot.game.gameMode === mode)
  }

  async setRank(rank: string, hasRank: boolean): Promise<void> {
    await runIdempotent(this.#commandRunner, `tag ${this.name} ${hasRank ? 'add' : 'remove'} ${RANK_TAG_PREFIX}${rank}`)
    this.ranks[hasRank ? 'add' : 'delete'](rank)
  }

  /** Summons a mob without AI, and resolves once the client has received it. */
  async summon(mob: string, { at = this.target, health = 0.1, data }: MobOptions = {}): Promise<Entity> {
    const { uuid, nbtUuid } = createUuid()
    const fields = [`UUID:${nbtUuid},NoAI:1b,Health:${health}f`, ...(data ? [data] : [])].join(',')
    await this.area.runCommand(`summon ${mob} ${formatCoordinates(at.offset(0.5, 0, 0.5))} {${fields}}`)
    return this.client.waitUntil(`a ${mob} to appear`, () => this.bot.nearestEntity((entity) => entity.uuid === uuid))
  }

  /** Attacks `entity` once. It may come from another player's client. */
  attack(entity: Entity): Promise<void> {
    return attack(this.client, entity)
  }

  /** Equips a bow and an arrow, and shoots `entity` once. */
  async shoot(entity: Entity, enchantments?: Enchantments): Promise<void> {
    await this.equipTool('bow', enchantments)
    await this.#commandRunner.run(`item replace entity ${this.name} weapon.offhand with arrow`)
    await shoot(this.client, entity)
  }

  /** Summons a mob and kills it, with an arrow if the tool is a bow. */
  async kill(mob: string, options: ToolOptions & MobOptions = {}): Promise<void> {
    const { tool = 'diamond_sword', enchantments } = options
    await this.equipTool(tool, enchantments)
    const victim = await this.summon(mob, options)
    await waitForDeaths(this.client, [victim], () =>
      tool === 'bow' ? this.shoot(victim, enchantments) : this.attack(victim),
    )
  }

  /** Sets a block such as `wheat[age=7]` on suitable soil, and resolves once the client has received it. */
  async setBlock(state: string, position = this.target): Promise<void> {
    const name = getBlockName(state)
    const ground = position.offset(0, -1, 0)
    const soil = getSoilBlock(name)
    if (this.bot.blockAt(ground)?.name !== soil)
      await this.area.runIdempotent(`setblock ${formatCoordinates(ground)} ${soil}`)
    await this.area.runIdempotent(`setblock ${formatCoordinates(position)} ${state}`)
    await this.client.waitUntil(`${name} to appear`, () => this.bot.blockAt(position)?.name === name)
  }

  /** Digs with the held tool. Resolves with whether the block broke. */
  dig(position = this.target): Promise<boolean> {
    return dig(this.client, position, this.#heldTool.efficiency)
  }

  /** Sets a block and digs it, by default with the right diamond tool. */
  async mine(state: string, { tool, enchantments }: ToolOptions = {}): Promise<boolean> {
    await this.equipTool(tool ?? getBestTool(this.bot, getBlockName(state)), enchantments)
    await this.setBlock(state)
    return this.dig()
  }

  /** Fishes in a block of water until a fish, not junk, is caught. It relies on the sandbox's immediate bite. */
  async catchFish(): Promise<void> {
    await this.equipTool('fishing_rod')
    await this.setBlock('water')
    for (let castCount = 1; !(await this.#castRod()); castCount++)
      if (castCount === MAX_CASTS) throw new StepFailure('a fish', `none in ${MAX_CASTS} casts`)
    await this.setBlock('air')
  }

  /** Summons a mob, pulls it with a fishing rod, and kills it by command. */
  async hookMob(mob: string): Promise<void> {
    await this.equipTool('fishing_rod')
    const { uuid } = await this.summon(mob)
    await this.#castRod()
    await this.#commandRunner.run(`kill ${uuid}`)
  }

  /** Sets a chest with the loot table `tableId`, opens it `openCount` times, and removes it with its contents. */
  async openChest(tableId: string, openCount: number): Promise<void> {
    const { bot, client } = this
    await this.setBlock(`chest[facing=west]{LootTable:"${tableId}"}`)
    for (let index = 0; index < openCount; index++) {
      await client.withPhysics(() => bot.activateBlock(bot.blockAt(this.target)!))
      await client.roundTrip()
      await this.waitForTicks(1)
      if (bot.currentWindow) await bot.closeWindow(bot.currentWindow)
    }
    await this.setBlock('air')
  }

  /** Places one of the player's own blocks. */
  async place(item: string, position = this.target): Promise<void> {
    await placeBlock(this.client, item, position)
    // The server sends the block again at the end of the tick, which `dig` would misread as a refused break.
    await this.waitForTicks(2)
  }

  /** Throws one of the player's own items. */
  toss(item: string, toward = this.target.offset(0.5, 0, 0.5)): Promise<void> {
    return tossItem(this.client, item, toward)
  }

  /** The item entities in the test area that the client knows of. */
  get groundItems(): Entity[] {
    const entities = Object.values(this.bot.entities)
    return entities.filter(({ name, position }) => name === 'item' && this.area.contains(position))
  }

  /** Picks up every item in the test area that fits in the inventory, then returns to `home`. */
  async collect(): Promise<void> {
    await this.client.roundTrip()
    if (this.groundItems.length === 0 || this.bot.game.gameMode === 'spectator') return
    await collectItems(this.client, () => this.groundItems)
    await this.teleportHome()
  }

  /** Adds or removes filler items until the inventory has `freeSlotCount` empty slots. */
  async setFreeSlotCount(freeSlotCount: number): Promise<void> {
    const excessSlotCount = this.bot.inventory.emptySlotCount() - freeSlotCount
    if (excessSlotCount > 0) await this.#commandRunner.run(`give ${this.name} ${FILLER} ${excessSlotCount}`)
    if (excessSlotCount < 0)
      await runIdempotent(this.#commandRunner, `clear ${this.name} ${ANY_FILLER} ${-excessSlotCount}`)
    await this.waitForTicks(1)
  }

  async giveItem(itemArgument: string): Promise<void> {
    await this.#commandRunner.run(`give ${this.name} ${itemArgument}`)
  }

  /** Clears the inventory, but keeps its contents in `stacks`. No delivery may be in progress. */
  async countAndClearInventory(): Promise<void> {
    this.clearedStacks.splice(0, Infinity, ...this.stacks)
    this.clearedUsableItems.splice(0, Infinity, ...this.usableItems)
    await this.clearInventory()
  }

  /** Clears the inventory, except for the fixture tool. */
  async clearInventory(): Promise<void> {
    await runIdempotent(this.#commandRunner, `clear ${this.name}`)
    await this.#giveFixtureTool()
  }

  /** Dies, and stays on the death screen. */
  async die(): Promise<void> {
    await this.#commandRunner.run(`item replace entity ${this.name} weapon.mainhand with air`)
    await this.#commandRunner.run(`kill ${this.name}`)
    await this.client.waitUntil(`${this.name} to die`, () => this.bot.health <= 0)
  }

  /** Respawns, returns to `home` and picks up the items that were dropped there. */
  async respawn(): Promise<void> {
    if (this.bot.health > 0) throw new StepFailure(`${this.name} to be dead`, 'a living player')
    let hasReceivedPosition = false
    this.bot.once('forcedMove', () => void (hasReceivedPosition = true))
    this.bot.respawn()
    await this.client.roundTrip()
    await this.#giveFixtureTool()
    await this.client.waitUntil(`${this.name} to respawn`, () => hasReceivedPosition)
    await this.teleportHome()
    await this.collect()
  }

  /** Waits for `ticks` server ticks, and then until the client has received their packets. */
  async waitForTicks(ticks: number): Promise<void> {
    await this.#commandRunner.waitForTicks(ticks)
    await this.client.roundTrip()
  }

  #castRod(): Promise<boolean> {
    return castRod(this.client, this.target.offset(0.5, 0.5, 0.5), () => this.waitForTicks(1))
  }

  /** Keeps a fixture tool in the main hand, so that `equipTool` can never overwrite a reward. */
  async #giveFixtureTool(): Promise<void> {
    await this.#commandRunner.run(`give ${this.name} ${this.#heldTool.argument}`)
    await this.waitForTicks(2)
    await equipFixtureTool(this.client)
  }
}
