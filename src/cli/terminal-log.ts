import { styleText } from 'node:util'
import { pino } from 'pino'
import type { Log } from '../common/log.ts'

const COLORS = { debug: 'gray', info: 'cyan', warn: 'yellow', error: 'red' } as const

/** Creates a logger that writes colored text to a terminal, and JSON lines to any other output. */
export function createLog(options: { verbose?: boolean; json?: boolean }): Log {
  // Ignore write errors, so that a failing log does not stop deliveries.
  process.stdout.on('error', () => {})
  if (options.json || !process.stdout.isTTY) {
    const settings = {
      level: options.verbose ? 'debug' : 'info',
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level: string) => ({ level }) },
    }
    // pino's default stream would hang the process when the disk is full.
    return pino(settings, process.stdout)
  }
  const createWriter = (level: keyof Log) => (message: string) => {
    const time = styleText('gray', new Date().toTimeString().slice(0, 8))
    console.log(`${time} ${styleText(COLORS[level], level.padEnd(5))} ${message}`)
  }
  const debug = options.verbose ? createWriter('debug') : () => {}
  return { debug, info: createWriter('info'), warn: createWriter('warn'), error: createWriter('error') }
}
