import { startSandbox } from '../../src/sandbox/sandbox.ts'
import type { SandboxLocation, Sandbox, SandboxOptions, SimulatedPlayer } from '../../src/sandbox/types.ts'
import { BaseFixture } from './base-fixture.ts'
import { waitUntil } from './wait-until.ts'

export const BOT_NAME = 'Dropwright'

/** The heartbeat, the grant poll, the revision, enabling the trigger, a leaderboard, and the empty read after one. */
const PERIODIC_COMMANDS = [
  /session\.ack/,
  /dropwright:inbox/,
  / revisions\./,
  /^\S*execute as @a\[scores=.* players enable /,
  / dw\.top\./,
  /^\S*tellraw @s \["\w+"\]$/,
]

/** Whether a wall-clock timer may have sent `command`. */
export function isPeriodicCommand(command: string): boolean {
  return PERIODIC_COMMANDS.some((pattern) => pattern.test(command))
}

function countInStacks(stacks, itemId: string): number {
  return stacks.reduce((total, stack) => total + (stack.id === itemId ? stack.count : 0), 0)
}

/** Counts the items with `itemId` in the inventory of `player`. */
export function countItems({ player }: Pick<SimulatedPlayer, 'player'>, itemId: string): number {
  return countInStacks(player.inventory.stacks, itemId)
}

/** A sandbox server with simulated players, which have no sockets. */
export class ServerFixture extends BaseFixture {
  #sandbox: Sandbox | undefined

  constructor() {
    super()
    this.resources.defer(async () => {
      await this.#sandbox?.stop()
    })
  }

  get sandbox(): Sandbox {
    return this.#sandbox!
  }

  /** Starts a sandbox in which the bot is an operator. The caller must have stopped the previous one. */
  async startSandbox(options: SandboxOptions = {}): Promise<void> {
    this.#sandbox = await startSandbox({ operators: [BOT_NAME], ...options })
  }

  /** Runs a vanilla command on the console and returns its output. On Paper, the namespace bypasses plugins. */
  runCommand(command: string): string[] {
    return this.sandbox.console(this.sandbox.world.profile === 'paper' ? `minecraft:${command}` : command)
  }

  /** Replaces the installed data packs and reloads the server. */
  installDataPacks(...dataPacks: Uint8Array[]): void {
    this.sandbox.setDatapacks(dataPacks)
    this.runCommand('reload')
  }

  /** Adds a simulated player who holds a diamond pickaxe. */
  addPlayer(name: string, position?: SandboxLocation): SimulatedPlayer {
    const actor = this.sandbox.simulatePlayer(name, position)
    this.setHeldItem(actor, 'diamond_pickaxe')
    return actor
  }

  setHeldItem({ player }: SimulatedPlayer, item: string): void {
    this.runCommand(`item replace entity @a[name=${player.name}] weapon.mainhand with ${item}`)
  }

  /** Counts the items with `itemId` on the ground and in all inventories, since players may have picked them up. */
  countItemsInWorld(itemId: string): number {
    const { entities, players } = this.sandbox.world
    const groundStacks = [...entities.values()].flatMap((entity) => ('stack' in entity ? entity.stack : []))
    const inventoryStacks = [...players].flatMap(({ inventory }) => inventory.stacks)
    return countInStacks([...groundStacks, ...inventoryStacks], itemId)
  }

  waitUntil(predicate: () => unknown): Promise<void> {
    return waitUntil(this.sandbox, predicate)
  }

  /** Kicks the bot after the next command that matches `pattern`, before it can read the result of that command. */
  disconnectAfterCommand(pattern: RegExp): void {
    const { sandbox } = this
    let hasMatched = false
    const onCommand = (command: string, origin: string): void => {
      if (!hasMatched) hasMatched = pattern.test(command)
      else if (origin === 'player') {
        sandbox.off('command', onCommand)
        this.runCommand(`kick ${BOT_NAME}`)
      }
    }
    sandbox.on('command', onCommand)
  }
}
