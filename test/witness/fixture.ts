import type { Client } from 'minecraft-protocol'
import { Vec3 } from 'vec3'
import { joinServer } from '../../src/connection/bot/join-server.ts'
import { NATURAL_DROPS } from '../../src/engine/fortune/natural-drops.ts'
import type { EventFilter, Observation } from '../../src/rewards/observer.ts'
import { hurt } from '../../src/sandbox/gameplay/damage.ts'
import { summon } from '../../src/sandbox/gameplay/summon.ts'
import type { SandboxOptions, SimulatedPlayer } from '../../src/sandbox/types.ts'
import type { Living } from '../../src/sandbox/world/living.ts'
import type { PositionSettings } from '../../src/witness/observer/spectator-positioner.ts'
import { WitnessObserver } from '../../src/witness/observer/witness-observer.ts'
import { WorldView } from '../../src/witness/observer/world-view.ts'
import { BOT_NAME, ServerFixture } from '../support/server-fixture.ts'

const observableDrops = [...NATURAL_DROPS.values()].filter(({ alwaysDrops }) => alwaysDrops)

/** Has more blocks than there are sidebar slots, so scores are pushed for crops and polled for deepslate ores. */
export const EVENT_FILTER: EventFilter = {
  kills: true,
  blocks: new Map(observableDrops.map(({ block }) => [block, { replace: true }])),
}

/** A `WitnessObserver` without a controller, and two simulated players whose actions run synchronously. */
export class WitnessFixture extends ServerFixture {
  ann!: SimulatedPlayer
  bob!: SimulatedPlayer
  witness!: WitnessObserver
  client!: Client
  view!: WorldView
  readonly #observations: Observation[] = []

  static async open(sandboxOptions: SandboxOptions, settings: PositionSettings = {}): Promise<WitnessFixture> {
    const fixture = new WitnessFixture()
    await fixture.startSandbox({ seed: 1, ...sandboxOptions })
    fixture.ann = fixture.sandbox.simulatePlayer('Ann', { x: 8.5, y: 64, z: 0.5 })
    fixture.bob = fixture.sandbox.simulatePlayer('.Bob', { x: 8.5, y: 64, z: 3.5 })
    await fixture.#connectWitness(settings)
    return fixture
  }

  /** Returns the observations that were reported since the last call. */
  async takeObservations(): Promise<Observation[]> {
    await this.witness.flush()
    return this.#observations.splice(0)
  }

  /** Like `takeObservations`, with each one formatted as `<player> <mob or block>`. */
  async takeActions(): Promise<string[]> {
    const events = (await this.takeObservations()).map(({ event }) => event)
    return events.map((event) => `${event.player.name} ${event.kind === 'kill' ? event.mob : event.block}`)
  }

  /** Sets the held item and waits for the end of the tick, when the server broadcasts equipment changes. */
  async equipItem(actor: SimulatedPlayer, item: string): Promise<void> {
    this.setHeldItem(actor, item)
    await this.sandbox.ticks(1)
  }

  summonMob(mob: string, position = new Vec3(10.5, 64, 2.5)): Living {
    return summon(this.sandbox.world.overworld, mob, position) as Living
  }

  attackEntity({ player }: SimulatedPlayer, victim: Living, damage = 1000): void {
    hurt(victim, damage, { type: 'player_attack', cause: player, direct: player })
  }

  async #connectWitness(settings: PositionSettings): Promise<void> {
    const connection = await joinServer({
      server: { host: '127.0.0.1', port: this.sandbox.port, protocol: this.sandbox.version },
      account: { username: BOT_NAME, auth: 'offline', cacheFolder: '' },
      log: this.log,
      abortController: new AbortController(),
      onBot: (bot) => (this.view = new WorldView((this.client = bot._client))),
    })
    this.resources.defer(() => connection.close())
    this.witness = new WitnessObserver({
      client: this.client,
      view: this.view,
      connection,
      report: (observations) => void this.#observations.push(...observations),
      log: this.log,
      settings,
    })
    await this.witness.watch(EVENT_FILTER)
    await this.waitUntil(() => this.view.playersInView.length === 2)
  }
}
