import { once } from 'node:events'
import type { GameEvent } from '../../src/engine/events.ts'
import type { Reward } from '../../src/engine/rewards.ts'
import type { EnvironmentOptions } from '../../src/playtest/environment/environment-options.ts'
import { TestEnvironment } from '../../src/playtest/environment/test-environment.ts'
import type { SandboxLocation, Sandbox, SandboxSave, SimulatedPlayer } from '../../src/sandbox/types.ts'
import { DISTINCT_REWARDS_CONFIG } from '../e2e/cases/support.ts'
import { ServerFixture } from '../support/server-fixture.ts'

/** A playtest environment: by default a Paper sandbox with the data pack, and a connected controller. */
export class DataPackFixture extends ServerFixture {
  environment!: TestEnvironment

  /** In this config, a hostile kill yields a card, diamond ore and crops an emerald, and drops stay in the menu. */
  static async open(options: EnvironmentOptions = {}): Promise<DataPackFixture> {
    const fixture = new DataPackFixture()
    fixture.environment = await TestEnvironment.open({
      observer: 'datapack',
      profile: 'paper',
      seed: 1,
      ...options,
      overrides: {
        ...DISTINCT_REWARDS_CONFIG,
        ...options.overrides,
        'controller.yml': { 'items-in-hand': false, ...options.overrides?.['controller.yml'] },
      },
      // The transcript does not include log levels.
      note(source, line) {
        if (source === 'controller') fixture.log.info(line)
      },
    })
    fixture.resources.defer(() => fixture.environment.close())
    return fixture
  }

  override get sandbox(): Sandbox {
    return this.environment.sandbox
  }

  get controller() {
    return this.environment.controller
  }

  get ledger() {
    return this.controller.ledger
  }

  /** Adds a player and waits until the controller, if one is running, has registered them. */
  async joinPlayer(name: string, position?: SandboxLocation): Promise<SimulatedPlayer> {
    const actor = this.addPlayer(name, position)
    await this.waitUntilIdle()
    return actor
  }

  async giveRewards(playerName: string, ...rewards: Reward[]): Promise<void> {
    this.controller.give(playerName, rewards)
    await this.waitUntilIdle()
  }

  waitUntilIdle(): Promise<void> {
    return this.environment.waitUntilIdle()
  }

  /** Waits for the next `eventName` event of the controller. Unlike `waitUntilIdle`, it does not flush the observer. */
  waitForEvent(eventName: 'delivered' | 'ready' | 'observed' | 'disconnected') {
    return once(this.controller, eventName)
  }

  /** Crashes the server and restarts it from the files that `selectSave` returns, by default those of the last save. */
  async crashServer(selectSave = (lastSave: SandboxSave): SandboxSave => lastSave): Promise<void> {
    await this.environment.restartServer(async (sandbox) => selectSave(await sandbox.crash()))
  }

  listRecordedEvents(): GameEvent[] {
    return this.ledger.sql
      .all<{ event: string }>("SELECT event FROM events WHERE kind IN ('kill', 'break', 'fish', 'chest') ORDER BY id")
      .map(({ event }) => JSON.parse(event))
  }

  listDeliveryStates(): string[] {
    return this.ledger.sql.all<{ state: string }>('SELECT state FROM deliveries').map(({ state }) => state)
  }
}
