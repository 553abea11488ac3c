import { strToU8, zipSync } from 'fflate'
import nbt from 'prismarine-nbt'
import { Vec3 } from 'vec3'
import { CommandEngine } from '../../src/sandbox/commands/command-engine.ts'
import { type Text, toPlainText } from '../../src/sandbox/syntax/text.ts'
import { type Packet, Player } from '../../src/sandbox/world/player.ts'
import { World } from '../../src/sandbox/world/world.ts'

const METADATA = {
  pack: { description: '', pack_format: 48, supported_formats: [48, 101], min_format: 48, max_format: 101 },
}

/** Creates a data pack zip. The paths in `files` are relative to the `data` directory. */
export function createDataPack(files: Record<string, string | object>, metadata: object = METADATA): Uint8Array {
  const entries = Object.entries(files).map(([path, content]) => [
    `data/${path}`,
    strToU8(typeof content === 'string' ? content : JSON.stringify(content)),
  ])
  return zipSync({ ...Object.fromEntries(entries), 'pack.mcmeta': strToU8(JSON.stringify(metadata)) })
}

/** A world and its command engine without a network, with the player Steve and a dummy objective `n`. */
export class CommandFixture {
  readonly world: World
  readonly engine: CommandEngine
  readonly steve: Player
  readonly #sentPackets = new Map<Player, Packet[]>()

  constructor(
    version = '26.1',
    { profile = 'vanilla', saved }: { profile?: 'vanilla' | 'paper'; saved?: unknown } = {},
  ) {
    this.world = new World({ version, profile, seed: 1 })

    this.engine = new CommandEngine(this.world, { saveAll() {}, saved })
    this.world.scripting = this.engine
    this.steve = this.join('Steve')
    this.getFeedback('scoreboard objectives add n dummy')
  }

  join(name: string): Player {
    const player = new Player(this.world.overworld, new Vec3(0.5, 64, 0.5), name, crypto.randomUUID())
    const sentPackets: Packet[] = []
    player.connection = { write: (packet, params) => sentPackets.push({ name: packet, params }), kick() {} }
    this.#sentPackets.set(player, sentPackets)
    this.world.add(player)
    return player
  }

  /** Runs commands that must succeed, and returns the last one's feedback. */
  run(...commands: string[]): string {
    let feedback = ''
    for (const command of commands) {
      const { succeeded, lines } = this.engine.runAsServer('console', command)
      feedback = lines.join('\n')
      if (!succeeded) throw new Error(`${feedback}\nin: ${command}`)
    }
    return feedback
  }

  /** Runs `command` and returns its feedback, whether or not it succeeds. */
  getFeedback(command: string): string {
    return this.engine.runAsServer('console', command).lines.join('\n')
  }

  /** Returns the value that `execute store result` stores for `command`, or `undefined` if it stores none. */
  getResult(command: string): number | undefined {
    this.run('scoreboard players reset #result n')
    this.getFeedback(`execute store result score #result n run ${command}`)
    return this.getScore('#result')
  }

  getScore(holder: string, objective = 'n'): number | undefined {
    return this.engine.scoreboard.objectives.get(objective)?.scores.get(holder)
  }

  install(files: Record<string, string | object>, metadata?: object): void {
    this.engine.setDatapacks([createDataPack(files, metadata)])
    this.run('reload')
  }

  /** Returns and clears the packets sent to `player`. */
  takePackets(player = this.steve): Packet[] {
    return this.#sentPackets.get(player)?.splice(0) ?? []
  }

  /** Returns and clears the chat components sent to `player`. */
  takeMessages(player = this.steve): Text[] {
    return this.takePackets(player)
      .filter(({ name }) => name === 'system_chat')
      .map(({ params }) => JSON.stringify(nbt.simplify((params as { content: nbt.NBT }).content)))
      .map((json) => JSON.parse(json, (_key, value) => value?.[''] ?? value))
  }

  takeChatLines(player = this.steve): string[] {
    return this.takeMessages(player).map((text) => toPlainText(text, this.world.version))
  }
}
