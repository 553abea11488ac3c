import { setFlagsFromString } from 'node:v8'
import type { Command } from 'commander'
import { DropwrightError } from '../common/error.ts'
import type { Log } from '../common/log.ts'
import type { GlobalOptions } from './main.ts'

/** Differs from Node's default of 1, which here tells a supervisor that a restart cannot help. */
const CRASH_EXIT_CODE = 70
/** An unanswered ping or sign-in cannot be cancelled, and would keep the process alive. */
const FORCED_EXIT_DELAY_MS = 100
const DUPLICATE_SIGNAL_WINDOW_MS = 1000

export function registerCommand(program: Command): void {
  program
    .command('run')
    .description('join the server and pay out drops, until stopped')
    .option('--verbose', 'log every delivery too')
    .action(async (_options, command: Command) => {
      const { config, ledger, json, verbose } = command.optsWithGlobals<GlobalOptions & { verbose?: boolean }>()
      // Without this flag, V8 retains about 35 MB of start-up garbage while the controller is idle.
      setFlagsFromString('--optimize-for-size')
      const { createLog } = await import('./terminal-log.ts')
      const log = createLog({ verbose, json })
      process.on('uncaughtException', (error) => {
        log.error(error.stack ?? String(error))
        process.exit(CRASH_EXIT_CODE)
      })
      try {
        await runUntilStopped({ configDir: config, ledger, log })
      } catch (error) {
        // main.ts prints the error to stderr, which a log collector may not capture.
        if (error instanceof DropwrightError && !json && !process.stdout.isTTY) log.error(error.message)
        throw error
      } finally {
        setTimeout(() => process.exit(), FORCED_EXIT_DELAY_MS).unref()
      }
    })
}

async function runUntilStopped(options: { configDir: string; ledger?: string; log: Log }): Promise<void> {
  const { log } = options
  // Ignore SIGHUP during the slow import. By default it ends the process, which systemd treats as a clean stop.
  process.on('SIGHUP', () => {})
  const { startController } = await import('../controller/controller.ts')
  const controller = startController({ ...options, watch: true })
  process.on('SIGHUP', () => void controller.reload())
  const { file, events } = controller.ledger
  if (file) log.info(`The ledger ${file} holds ${events.getNextId() - 1} events.`)
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      // Wrappers such as npm and timeout forward a signal twice. A later signal kills the process, which is crash-safe.
      setTimeout(() => process.removeAllListeners(signal), DUPLICATE_SIGNAL_WINDOW_MS).unref()
      log.info('Stopping after the deliveries in progress have finished.')
      void controller.stop()
    })
  }
  try {
    const { web } = controller.context.config.settings
    await using _webConsole = web && (await (await import('../web/server.ts')).serveWebConsole(controller, web))
    await controller.done
  } finally {
    // Disconnects and closes the ledger if the console could not start.
    await controller.stop()
  }
}
