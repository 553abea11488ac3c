import { once } from 'node:events'
import { cpSync, mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { type Controller, startController } from '../../src/controller/controller.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import type { SandboxOptions } from '../../src/sandbox/types.ts'
import { ServerFixture } from './server-fixture.ts'

/** A sandbox, a temporary copy of the default config, and the controllers that a test starts on them. */
export class ControllerFixture extends ServerFixture {
  readonly directory = this.resources.use(mkdtempDisposableSync(join(tmpdir(), 'dropwright-test-'))).path
  readonly ledgerFile = join(this.directory, 'ledger.db')

  /** Starts a controller. `settings` is merged over controller.yml, and `options` go to `startController`. */
  startController({ settings = {}, ...options } = {}): Controller {
    const server = { host: '127.0.0.1', port: this.sandbox.port, ...settings.server }
    const controller = startController({
      configDir: this.directory,
      ledger: this.ledgerFile,
      log: this.log,
      overrides: { 'controller.yml': { ...settings, server } },
      ...options,
    })
    this.resources.defer(() => controller.stop())
    return controller
  }

  /** Starts a controller and waits until it is ready. */
  async connectController(options?): Promise<Controller> {
    const controller = this.startController(options)
    await controller.ready()
    return controller
  }

  /** Adds a player and waits until `controller` has registered them. */
  async joinPlayer(name: string, controller: Controller) {
    const actor = this.addPlayer(name)
    await this.waitUntilIdle(controller)
    return actor
  }

  /** Waits until the server has reported recent events and `controller` has processed them. */
  async waitUntilIdle(controller: Controller): Promise<void> {
    await this.sandbox.ticks(2)
    await controller.settled()
  }
}

/** Creates a `ControllerFixture` with a running sandbox. It is disposed of after the current test. */
export async function createControllerFixture(sandboxOptions?: SandboxOptions): Promise<ControllerFixture> {
  const fixture = new ControllerFixture().disposeAfterTest()
  cpSync(SHIPPED_CONFIGS, fixture.directory, { recursive: true })
  await fixture.startSandbox(sandboxOptions)
  return fixture
}

/** Creates a `ControllerFixture` with a connected controller and the player Alex. */
export async function createFixtureWithPlayer(sandboxOptions?: SandboxOptions) {
  const fixture = await createControllerFixture(sandboxOptions)
  const controller = await fixture.connectController()
  return { fixture, controller, alex: await fixture.joinPlayer('Alex', controller) }
}

/** Resolves with the error of the next `disconnected` event of `controller`. */
export async function waitForDisconnect(controller: Controller) {
  const [error] = await once(controller, 'disconnected')
  return error
}

/** Does what `dropwright ledger confirm` does. */
export function confirmRestoredLedger(file: string): void {
  using ledger = Ledger.open(file, { access: 'write' })
  ledger.sequences.save({ restoreState: 'confirmed' })
}

export function getDeliveryState(controller: Controller, deliveryId: number) {
  return controller.ledger.deliveries.get(deliveryId).state
}
