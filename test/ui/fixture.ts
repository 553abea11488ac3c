import { vi } from 'vitest'
import type { ConfigOverrides } from '../../src/config/load.ts'
import type { CommandChannel } from '../../src/connection/command-channel.ts'
import { OnlinePlayers } from '../../src/connection/online-players.ts'
import type { Reward } from '../../src/engine/rewards.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { hasForbiddenCharacter } from '../../src/minecraft/characters.ts'
import { getDialect } from '../../src/minecraft/dialect.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'
import { type PlayerUi, startPlayerUi } from '../../src/ui/player-ui.ts'
import type { UiContext } from '../../src/ui/ui-context.ts'
import { loadConfig } from '../rewards/helpers.ts'
import { CommandFixture } from '../sandbox/command-fixture.ts'
import { BaseFixture } from '../support/base-fixture.ts'
import { type FakeChatClient, createFakeChatClient } from './fake-chat-client.ts'

/** Returns a channel that runs commands synchronously on `server`, and enforces Paper's limit of 256 characters. */
export function createFakeChannel(
  server: CommandFixture,
  version: string,
  sentCommands: string[] = [],
): CommandChannel {
  const qualifyCommand = (command: string): string => `minecraft:${command}`
  const canSend = (command: string): boolean => qualifyCommand(command).length <= 256 && !hasForbiddenCharacter(command)
  const send = (command: string): void => {
    if (!canSend(command)) throw new RangeError(`Command is too long or has a forbidden character: ${command}`)
    sentCommands.push(command)
    const reply = server.getFeedback(qualifyCommand(command))
    if (reply.includes('<--[HERE]')) throw new SyntaxError(`${reply}\nin: ${command}`)
  }
  // `holder` can be a selector, so the server resolves it.
  const readScore = ({ holder, objective }: { holder: string; objective: string }): string =>
    / has (-?\d+) /.exec(server.getFeedback(qualifyCommand(`scoreboard players get ${holder} ${objective}`)))?.[1] ?? ''
  return {
    dialect: getDialect(version),
    signal: new AbortController().signal,
    qualifyCommand,
    canSend,
    send,
    flush: async () => {},
    read: async (values) => values.map((value) => ('holder' in value ? readScore(value) : '')),
    pushes: {
      recipient: 'Bot',
      prefix: '',
      onMessage: () => () => {},
      watchScores(objective, listener) {
        const onPacket = ({ name, params }: { name: string; params: object }): void => {
          const { itemName, value } = params as { itemName: string; value: number }
          if (name === 'scoreboard_score') queueMicrotask(() => listener(itemName, value))
        }
        server.world.on('scoreboardPacket', onPacket)
        send(`scoreboard objectives setdisplay sidebar.team.black ${objective}`)
        return () => server.world.off('scoreboardPacket', onPacket)
      },
    },
  }
}

const VERSION = '1.21.4'

/** The UI on the sandbox's command engine, with no network and no delivery scheduler. */
export class UiFixture extends BaseFixture {
  readonly server = new CommandFixture(VERSION, { profile: 'paper' })
  readonly ledger = Ledger.open(':memory:', { secret: 'ui-fixture' })
  readonly sentCommands: string[] = []
  readonly scheduledUuids: string[] = []
  readonly context: UiContext
  ui!: PlayerUi
  #config
  #nowMs = 0

  static async open(overrides?: ConfigOverrides): Promise<UiFixture> {
    const fixture = new UiFixture(overrides).disposeAfterTest()
    fixture.ui = await startPlayerUi(fixture.context)
    fixture.resources.defer(() => fixture.ui.stop())
    return fixture
  }

  private constructor(overrides: ConfigOverrides | undefined) {
    super()
    this.resources.defer(() => void vi.restoreAllMocks())
    vi.spyOn(performance, 'now').mockImplementation(() => this.#nowMs)
    this.#config = loadConfig(overrides)
    this.context = {
      connection: {
        channel: createFakeChannel(this.server, VERSION, this.sentCommands),
        onlinePlayers: new OnlinePlayers(),
        close() {},
      },
      ledger: this.ledger,
      rewardService: new RewardService(this.ledger, this.#config.rules),
      observer: { readModifierInputs: async () => ({}) },
      getMessages: () => this.#config.messages,
      log: this.log,
      scheduleDelivery: (uuid) => this.scheduledUuids.push(uuid),
    }
  }

  get rewardService(): RewardService {
    return this.context.rewardService
  }

  get loggedErrors(): string[] {
    return this.log.getLines('warn', 'error')
  }

  get eventCount(): number {
    return this.ledger.events.getNextId() - 1
  }

  join(name = 'Alex'): FakeChatClient {
    const client = createFakeChatClient(this.server, name, (milliseconds) => (this.#nowMs += milliseconds))
    this.context.connection.onlinePlayers.add(client.player)
    return client
  }

  give({ player }: FakeChatClient, ...rewards: Reward[]): void {
    this.rewardService.grantRewards(player, 'gift', rewards)
  }

  reload(overrides: ConfigOverrides): void {
    this.#config = loadConfig(overrides)
    this.rewardService.setRules(this.#config.rules)
  }

  /** Simulates a controller restart: only the ledger and the server keep their state. */
  async restart(): Promise<void> {
    this.ui.stop()
    this.context.rewardService = new RewardService(this.ledger, this.#config.rules)
    this.ui = await startPlayerUi(this.context)
  }
}
