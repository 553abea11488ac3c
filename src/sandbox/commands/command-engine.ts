import type { GameVersion } from '../game-version.ts'
import { fireTrigger, type TriggerEvent } from '../packs/advancement.ts'
import { PackRepository } from '../packs/pack-repository.ts'
import { asCommandError } from '../syntax/command-error.ts'
import { toPlainText } from '../syntax/text.ts'
import type { Dialog } from '../text/dialog-schema.ts'
import type { SandboxOptions } from '../types.ts'
import { type Packet, Player } from '../world/player.ts'
import type { CommandOutcome, Scripting } from '../world/scripting.ts'
import type { World } from '../world/world.ts'
import { type CommandContext, type CommandData, createSource, type Output } from './command-source.ts'
import { createSenderDispatcher, getVanillaDispatcher } from './dispatchers.ts'
import { Execution, runServerFunction, type Task } from './execution.ts'
import { createOutput, reportSyntaxError, sendText } from './feedback.ts'
import { type SavedScoreboard, Scoreboard } from './scoreboard.ts'
import { createTreePacket, type Dispatcher } from './tree/dispatcher.ts'

const CONSOLE_LEVEL = 4

interface SavedState {
  scoreboard: SavedScoreboard
  data: CommandData
}

interface CommandEngineOptions extends Pick<SandboxOptions, 'datapacks' | 'quirks'> {
  /** The result of an earlier `save()`. */
  saved?: unknown
  saveAll: () => void
}

/** Commands, data packs and the scoreboard of one server. */
export class CommandEngine implements Scripting, CommandContext {
  readonly world: World
  readonly version: GameVersion
  readonly saveAll: () => void
  readonly scoreboard = new Scoreboard()
  readonly data: CommandData
  readonly packs: PackRepository
  tickStats = { commands: 0, nonPlayerScans: 0 }
  readonly #dispatcher: Dispatcher
  readonly #hidesNamespaces: boolean
  #activeExecution: Execution | undefined

  constructor(world: World, options: CommandEngineOptions) {
    const { quirks = {} } = options
    const saved = options.saved as SavedState | undefined
    this.world = world
    this.saveAll = options.saveAll
    this.#hidesNamespaces = quirks.hideNamespacedCommands ?? false
    this.version = world.version
    this.#dispatcher = createSenderDispatcher(this.version, world.profile, quirks)
    this.data = structuredClone(saved?.data) ?? {
      storage: new Map(),
      forcedChunks: new Map(),
      disabledPacks: new Set(),
    }
    if (saved) this.scoreboard.restore(saved.scoreboard)
    this.scoreboard.on('packet', (packet) => world.emit('scoreboardPacket', packet))
    world.on('entityRemoved', (entity) => {
      if (!(entity instanceof Player)) this.scoreboard.resetHolder(entity.scoreHolder)
    })
    this.packs = new PackRepository({
      version: this.version,
      dispatcher: getVanillaDispatcher(this.version),
      onMacroLine: (command) => world.emit('macroExpanded', command),
      isFutureVersion: quirks.futureVersion !== undefined,
    })
    this.setDatapacks(options.datapacks ?? [])
    const errors = this.packs.reload(this.data.disabledPacks)
    // Deferred, because the caller can add a `log` listener only after construction.
    if (errors.length > 0) setImmediate(() => errors.forEach((error) => world.emit('log', error)))
  }

  runAsPlayer(player: Player, command: string): void {
    this.#dispatch(
      command,
      player,
      createOutput(this.world, player, (text) => sendText(player, text)),
    )
  }

  runAsServer(origin: 'console' | 'rcon', command: string): CommandOutcome {
    const name = origin === 'rcon' ? 'Rcon' : 'Server'
    const outcome: CommandOutcome = { succeeded: true, lines: [] }
    const output = createOutput(this.world, name, (text) => outcome.lines.push(toPlainText(text, this.version)))
    this.#dispatch(command, name, {
      ...output,
      failure(text) {
        outcome.succeeded = false
        output.failure(text)
      },
    })
    return outcome
  }

  execute(start: (execution: Execution) => Task): void {
    if (this.#activeExecution) return this.#activeExecution.enqueue(start(this.#activeExecution))
    const { maxCommandChainLength: commands, maxCommandForkCount: forks } = this.world.rules
    const execution = (this.#activeExecution = new Execution({ commands, forks }))
    try {
      if (!execution.run(start(execution)))
        this.world.emit('log', `Command execution stopped due to limit (executed ${commands} commands)`)
    } finally {
      this.#activeExecution = undefined
      this.tickStats.commands += execution.commandCount
    }
  }

  tick(): void {
    if (this.packs.isLoadPending) {
      this.packs.isLoadPending = false
      runServerFunction(this, '#minecraft:load')
    }
    runServerFunction(this, '#minecraft:tick')
  }

  fireTrigger(player: Player, event: TriggerEvent): void {
    fireTrigger(this, player, event)
  }

  incrementCriterion(criterion: string, player: Player): void {
    this.scoreboard.incrementCriterion(player.name, criterion)
  }

  createCommandTree(player: Player): object {
    return createTreePacket(
      this.#dispatcher.root,
      (name, node) => node.level <= player.permissionLevel && !(this.#hidesNamespaces && name.includes(':')),
    )
  }

  listPauseScreenDialogs(): Dialog[] {
    return this.packs.findDialogs('minecraft:pause_screen_additions')
  }

  createScoreboardPackets(): Packet[] {
    return this.scoreboard.createJoinPackets()
  }

  takeTickStats(): CommandContext['tickStats'] {
    const { tickStats } = this
    this.tickStats = { commands: 0, nonPlayerScans: 0 }
    return tickStats
  }

  setDatapacks(zips: readonly Uint8Array[]): void {
    this.packs.archives = zips
  }

  save(): unknown {
    return { scoreboard: this.scoreboard.save(), data: structuredClone(this.data) } satisfies SavedState
  }

  #dispatch(command: string, sender: Player | string, output: Output): void {
    const isPlayer = sender instanceof Player
    const source = isPlayer ? createSource(this, sender, output) : createSource(this, undefined, output, sender)
    try {
      const line = this.#dispatcher.parse(command, {
        version: this.version,
        level: isPlayer ? sender.permissionLevel : CONSOLE_LEVEL,
      })
      this.execute((execution) => execution.runLine(line, source, { onReturn: undefined, returned: false }))
    } catch (error) {
      reportSyntaxError(output, asCommandError(error))
    }
  }
}
