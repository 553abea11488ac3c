import { setTimeout as delay } from 'node:timers/promises'
import { writeYield } from './config.ts'
import { BOT_NAME, type FaultHarness, waitForEvent } from './fault-harness.ts'
import { restoreLedger, startLedgerCopy } from './ledger-faults.ts'
import { PLAYER_NAMES } from './load-generator.ts'

type Inject = (harness: FaultHarness) => Promise<void>

export interface Fault {
  name: string
  /** The relative frequency. Faults that start a process are slow, and so are rarer. */
  weight: number
  inject: Inject
}

/** The controller doubles its reconnection delay after each connection that is shorter than this. */
const STABLE_CONNECTION_MS = 1050

/** Waits, three times out of four, until a disconnection would not lengthen the controller's back-off. */
async function waitForStableConnection(harness: FaultHarness): Promise<void> {
  if (harness.randomInt(4) > 0) await delay(Math.max(0, harness.connectedAt + STABLE_CONNECTION_MS - performance.now()))
}

/** Creates a fault that runs `action`, which disconnects the controller, and waits for the reconnection. */
function createConnectionFault(action: (harness: FaultHarness) => unknown): Inject {
  return async (harness) => {
    await waitForStableConnection(harness)
    await action(harness)
    await harness.waitForConnection()
  }
}

/** Creates a fault that kills or logs out a random player, who rejoins within 40 ticks while other faults continue. */
function createPlayerFault(action: 'die' | 'leave'): Inject {
  return async (harness) => {
    const { loadGenerator, sandbox } = harness
    const name = PLAYER_NAMES[harness.randomInt(PLAYER_NAMES.length)]!
    loadGenerator[action](name)
    void sandbox.ticks(1 + harness.randomInt(40)).then(() => sandbox === harness.sandbox && loadGenerator.join(name))
  }
}

async function killController({ controller }: FaultHarness): Promise<void> {
  await controller.stop('SIGKILL')
  controller.start()
}

async function killDuringRecovery(harness: FaultHarness): Promise<void> {
  await killController(harness)
  let remainingCount = 1 + harness.randomInt(12)
  await waitForEvent(harness.sandbox, 'command', (_, origin) => origin !== 'macro' && --remainingCount === 0)
  await killController(harness)
}

async function stall(harness: FaultHarness): Promise<void> {
  const resume = harness.proxy.stall()
  await harness.sandbox.ticks(2 + harness.randomInt(10))
  resume()
}

async function stallAndDisconnect(harness: FaultHarness): Promise<void> {
  harness.proxy.stall()
  await harness.sandbox.ticks(2 + harness.randomInt(6))
  harness.proxy.dropConnections()
}

function kickBot({ sandbox, proxy, options }: FaultHarness): void {
  if (options.observer === 'rcon') proxy.dropConnections()
  else sandbox.console(`kick ${BOT_NAME}`)
}

async function restartServer(harness: FaultHarness): Promise<void> {
  await harness.startServer(await harness.sandbox.stop())
  // The controller cannot always distinguish a clean restart from a crash that followed a save.
  harness.allowUnconfirmedDeliveries()
}

async function reloadConfig(harness: FaultHarness): Promise<void> {
  writeYield(harness.directory, 1 + harness.randomInt(5))
  harness.controller.signalReload()
}

/** Crashes the server, and restores the world and each player file from independently chosen saves. */
async function crashServer(harness: FaultHarness): Promise<void> {
  const { sandbox } = harness
  const earlier = sandbox.save()
  await sandbox.ticks(harness.randomInt(15))
  // A stall or a kill leaves the controller ignorant of the last moments before the crash.
  const outage = (['none', 'none', 'none', 'stall', 'stall', 'kill'] as const)[harness.randomInt(6)]
  if (outage === 'stall') harness.proxy.stall()
  if (outage === 'kill') await harness.controller.stop('SIGKILL')
  await sandbox.ticks(1 + harness.randomInt(6))
  if (harness.randomInt(4) > 0) sandbox.save()
  await sandbox.ticks(harness.randomInt(6))
  await waitForStableConnection(harness)
  await harness.crashServer((later) => {
    if (outage === 'kill') harness.controller.start()
    const pickSave = (): typeof later => (harness.randomInt(2) === 0 ? earlier : later)
    const players = Object.keys(later.players).map((uuid) => [uuid, pickSave().players[uuid] ?? later.players[uuid]])
    return { world: pickSave().world, players: Object.fromEntries(players) }
  })
}

export const FAULTS: Fault[] = [
  { name: 'kill -9', weight: 4, inject: createConnectionFault(killController) },
  { name: 'kill -9 while recovering', weight: 1, inject: createConnectionFault(killDuringRecovery) },
  { name: 'disconnect', weight: 5, inject: createConnectionFault(({ proxy }) => proxy.dropConnections()) },
  { name: 'stall', weight: 14, inject: stall },
  { name: 'stall, then disconnect', weight: 4, inject: createConnectionFault(stallAndDisconnect) },
  { name: 'kick', weight: 2, inject: createConnectionFault(kickBot) },
  { name: 'restart', weight: 3, inject: createConnectionFault(restartServer) },
  { name: 'reload', weight: 12, inject: reloadConfig },
  { name: 'death', weight: 20, inject: createPlayerFault('die') },
  { name: 'logout', weight: 20, inject: createPlayerFault('leave') },
  { name: 'ledger copy', weight: 0.5, inject: startLedgerCopy },
  { name: 'ledger restore, reverted', weight: 0.5, inject: (harness) => restoreLedger(harness, false) },
  { name: 'ledger restore, confirmed', weight: 1, inject: (harness) => restoreLedger(harness, true) },
]

export const CRASH: Fault = { name: 'crash', weight: 12, inject: crashServer }
