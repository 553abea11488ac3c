import { type EventEmitter, on, once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { requireConfig } from '../../src/config/load.ts'
import { buildDataPack } from '../../src/datapack/build-data-pack.ts'
import { Random } from '../../src/engine/random.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { startSandbox } from '../../src/sandbox/sandbox.ts'
import type { Sandbox, SandboxSave } from '../../src/sandbox/types.ts'
import { CliProcessPool } from './cli-process-pool.ts'
import { writeConfigFile, writeLuckyRules, writeRules, writeTradeRules } from './config.ts'
import { ControllerProcess } from './controller-process.ts'
import { FaultProxy } from './fault-proxy.ts'
import { LedgerReader } from './ledger-reader.ts'
import { LoadGenerator, PLAYER_NAMES } from './load-generator.ts'
import { Allowances, type Discrepancy, findDiscrepancies } from './reconcile.ts'
import { WorldRecorder } from './world-recorder.ts'

export interface FaultHarnessOptions {
  observer: 'witness' | 'datapack' | 'rcon'
  version: string
  seed: number
  afterCrash?: 'redeliver'
}

export const BOT_NAME = 'Dropwright'
/** The account of a second controller. With `BOT_NAME`, its login would kick the first one. */
export const SECOND_BOT_NAME = 'Standby'
const ENVIRONMENT = { DROPWRIGHT_RCON_PASSWORD: 'for-this-sandbox-only' }
/** Keeps commands in flight for long enough that most faults hit some. RCON waits for each command's reply. */
const ROUND_TRIP_MS = { witness: 20, datapack: 20, rcon: 4 }
const EVENT_TIMEOUT_MS = 90_000
const POLL_INTERVAL_TICKS = 20
const DRAIN_TIMEOUT_TICKS = 600

/** Shared by all harnesses. Dispose of it before exiting. */
export const processPool = new CliProcessPool(ENVIRONMENT)

/** Resolves with the arguments of the first event called `name` that satisfies `predicate`. */
export async function waitForEvent<Arguments extends unknown[]>(
  emitter: EventEmitter<any>,
  name: string,
  predicate: (...args: Arguments) => boolean = () => true,
): Promise<Arguments> {
  const events = on(emitter, name, { signal: AbortSignal.timeout(EVENT_TIMEOUT_MS) })
  for await (const args of events) if (predicate(...(args as Arguments))) return args as Arguments
  throw new Error(`The emitter closed before the event "${name}"`)
}

/** A sandbox under load, a controller process, and a proxy between them. */
export class FaultHarness {
  readonly options: FaultHarnessOptions
  readonly random: Random
  readonly directory = mkdtempSync(join(tmpdir(), 'dropwright-faults-'))
  readonly ledgerFile = join(this.directory, 'ledger.db')
  readonly controller = new ControllerProcess(this.directory, (args) => processPool.spawnCli(args))
  readonly recorder = new WorldRecorder(() => this.ledger)
  readonly allowances = new Allowances()
  readonly loadGenerator: LoadGenerator
  readonly proxy: FaultProxy
  sandbox!: Sandbox
  /** The value of `performance.now()` when the controller last connected. */
  connectedAt = 0
  #ledger: LedgerReader | undefined
  #proxyPort = 0
  #datapacks: Uint8Array[] = []

  constructor(options: FaultHarnessOptions) {
    this.options = options
    this.random = Random.fromSeed(options.seed)
    this.loadGenerator = new LoadGenerator(Random.fromSeed(`load ${options.seed}`), this.recorder)
    this.proxy = new FaultProxy(ROUND_TRIP_MS[options.observer])
    this.controller.on('connected', () => {
      this.connectedAt = performance.now()
      this.loadGenerator.reopenMenus()
    })
  }

  get ledger(): LedgerReader {
    return (this.#ledger ??= new LedgerReader(this.ledgerFile))
  }

  /** Call it before replacing the ledger's file. The next use of `ledger` opens it again. */
  closeLedger(): void {
    this.#ledger?.[Symbol.dispose]()
    this.#ledger = undefined
  }

  async start(): Promise<void> {
    const { observer, version } = this.options
    this.#proxyPort = await this.proxy.listen()
    this.writeConfig(this.directory, BOT_NAME)
    if (observer !== 'witness') this.#datapacks = [buildDataPack(requireConfig(this.directory).rules, version)]
    await this.startServer()
    this.controller.start()
    await this.waitForConnection()
    // An operator installs the pack some time before the first crash.
    this.sandbox.save()
    this.loadGenerator.isActive = true
  }

  writeConfig(directory: string, username: string): void {
    const { observer, version, afterCrash } = this.options
    const port = this.#proxyPort
    writeRules(directory)
    writeTradeRules(directory)
    writeLuckyRules(directory)
    writeConfigFile(directory, 'controller.yml', {
      server: { host: '127.0.0.1', port, protocol: version, minecraft: version },
      account: { username },
      ...(observer === 'rcon' ? { rcon: { port } } : { observer }),
      ...(observer === 'witness' && { witness: { place: { dimension: 'overworld', x: 0, y: 70, z: 0 } } }),
      'after-crash': afterCrash,
      'items-in-hand': true,
      ledger: 'ledger.db',
    })
  }

  async startServer(save?: SandboxSave): Promise<void> {
    const { observer, version, seed } = this.options
    this.sandbox = await startSandbox({
      version,
      seed,
      save,
      // Without the pack, Paper's commands are too short for cards.
      profile: observer === 'witness' ? 'vanilla' : 'paper',
      operators: [BOT_NAME, SECOND_BOT_NAME],
      datapacks: this.#datapacks,
      rcon: { password: ENVIRONMENT.DROPWRIGHT_RCON_PASSWORD },
    })
    this.proxy.targetPort = observer === 'rcon' ? this.sandbox.rconPort! : this.sandbox.port
    this.recorder.attach(this.sandbox)
    this.loadGenerator.attach(this.sandbox)
  }

  /** Crashes the server, restarts it from the files that `chooseSave` returns, and waits for the controller. */
  async crashServer(chooseSave: (lastSave: SandboxSave) => SandboxSave): Promise<void> {
    const save = chooseSave(await this.sandbox.crash())
    this.proxy.dropConnections()
    await this.startServer(save)
    this.allowUnconfirmedDeliveries()
    await this.waitForConnection()
  }

  /** Call it after a restart. The controller cannot know the result of what is still `sent` at its first command. */
  allowUnconfirmedDeliveries(): void {
    const { sandbox } = this
    const onCommand = (command: string, origin: string): void => {
      if ((origin !== 'player' && origin !== 'rcon') || command.startsWith('trigger ')) return
      sandbox.off('command', onCommand)
      const sent = this.loadGenerator.players.flatMap(({ uuid }) => this.ledger.listSent(uuid))
      for (const { key } of sent) this.allowances.unknowableKeys.add(key)
    }
    sandbox.on('command', onCommand)
  }

  async waitForConnection(): Promise<void> {
    await waitForEvent(this.controller, 'connected')
  }

  /** Returns a random integer from 0 to `limit - 1`. */
  randomInt(limit: number): number {
    return Math.floor(this.random.fraction() * limit)
  }

  /** Runs `dropwright --json` with `args` until it exits, or until it has connected to the server as a controller. */
  async runCli(args: string[], directory = this.directory): Promise<{ status: number | null; output: string }> {
    const child = processPool.spawnCli([...args, '--json', '--config', directory])
    using _timeout = setTimeout(() => child.kill('SIGKILL'), EVENT_TIMEOUT_MS)
    let output = ''
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output += text
      if (output.includes('Connected to Minecraft')) child.kill('SIGKILL')
    })
    const [status] = await once(child, 'close')
    return { status, output }
  }

  /** Stops the load, waits for outstanding deliveries, stops the controller, and compares the world with the ledger. */
  async verify(): Promise<Discrepancy[]> {
    const { loadGenerator, recorder, allowances, options } = this
    loadGenerator.isActive = false
    for (const name of PLAYER_NAMES) loadGenerator.join(name)
    await this.#drainBacklog()
    const status = await this.controller.stop('SIGTERM')
    const audit = await this.runCli(['audit', '--false-alarm-rate', '0.000001'])
    const { players } = loadGenerator
    const seesEveryKill = options.observer !== 'witness'
    const discrepancies = findDiscrepancies({ ledger: this.ledger, recorder, players, allowances, seesEveryKill })
    if (status !== 0) discrepancies.push({ check: 'shutdown', message: `SIGTERM gave the exit status ${status}` })
    if (audit.status !== 0) discrepancies.push({ check: 'audit', message: audit.output.slice(0, 500) })
    return discrepancies
  }

  async close({ keepFiles }: { keepFiles: boolean }): Promise<void> {
    await this.controller.stop('SIGKILL')
    this.proxy.close()
    await this.sandbox?.crash()
    this.closeLedger()
    if (!keepFiles) return rmSync(this.directory, { recursive: true })
    writeFileSync(join(this.directory, 'controller.log'), this.controller.output.join('\n'))
    console.log(`Failed. The ledger and the controller's log are in ${this.directory}.`)
  }

  /** Waits while the backlog shrinks. RCON sends one command at a time, so its backlog grows large between faults. */
  async #drainBacklog(): Promise<void> {
    using ledger = Ledger.open(this.ledgerFile, { access: 'write' })
    const uuids = this.loadGenerator.players.map(({ uuid }) => uuid)
    const countOwed = (): number =>
      uuids.reduce((sum, uuid) => sum + ledger.backlog.countParked(uuid), ledger.deliveries.countOutstanding())
    for (let stalledTicks = 0; stalledTicks < DRAIN_TIMEOUT_TICKS;) {
      // Claim parked deliveries, as the menu's Claim button does.
      for (const uuid of uuids) ledger.backlog.claim(uuid, Number.MAX_SAFE_INTEGER)
      const [dataVersion, owedCount] = [ledger.dataVersion, countOwed()]
      await this.sandbox.ticks(POLL_INTERVAL_TICKS)
      if (owedCount === 0 && dataVersion === ledger.dataVersion) return
      stalledTicks = countOwed() < owedCount ? 0 : stalledTicks + POLL_INTERVAL_TICKS
    }
  }
}
