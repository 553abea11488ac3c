import { styleText } from 'node:util'
import type { Command } from 'commander'
import { requireConfig } from '../config/load.ts'
import type { CheckResult, CheckStatus } from '../doctor/check-runner.ts'
import type { GlobalOptions } from './main.ts'
import { createIntegerParser } from './option-values.ts'

const COLORS = { ok: 'green', failed: 'red', warning: 'yellow', note: 'cyan', skipped: 'gray' } as const
const STATUS_WIDTH = 9
const CHECK_WIDTH = 16

export function registerCommand(program: Command): void {
  program
    .command('doctor')
    .description('check your server, and say how to fix what is wrong')
    .option('--controller-stopped', 'confirm that no controller is running, when the server list cannot show it')
    .option('--player <name>', 'also test a kill, a break and a delivery with this online player')
    .option('--wait <seconds>', 'time for --player to act (default: 120)', createIntegerParser(0, 3600))
    .action(async (_options, command: Command) => {
      const options = command.optsWithGlobals<
        GlobalOptions & { controllerStopped?: boolean; player?: string; wait?: number }
      >()
      const config = requireConfig(options.config)
      const actionTimeoutMs = options.wait === undefined ? undefined : options.wait * 1000
      const { runDoctor } = await import('../doctor/run-doctor.ts')
      const abortController = new AbortController()
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => abortController.abort())

      const log = { debug() {}, info() {}, warn: console.error, error: console.error }
      const checks = await runDoctor({ ...options, config, actionTimeoutMs, log, signal: abortController.signal })
      const passed = checks.every(({ status }) => status !== 'failed')
      const report = options.json ? JSON.stringify({ passed, checks }) : formatCheckResults(checks)
      // Exit explicitly: a stalled socket or an abandoned Microsoft sign-in would keep the process alive.
      process.stdout.write(`${report}\n`, () => process.exit(passed ? 0 : 1))
    })
}

/** Formats one line for each check, with its fix on the next line, followed by a summary. */
function formatCheckResults(results: readonly CheckResult[]): string {
  const lines = results.flatMap(({ status, check, message, fix }) => {
    const label = status.padEnd(STATUS_WIDTH)
    const line = `${styleText(COLORS[status], label)}${check.padEnd(CHECK_WIDTH)}${message}`
    const fixLabel = status === 'failed' || status === 'warning' ? 'Fix: ' : ''
    return fix ? [line, `${' '.repeat(STATUS_WIDTH + CHECK_WIDTH)}${fixLabel}${fix}`] : [line]
  })
  const countByStatus = (expectedStatus: CheckStatus): number =>
    results.filter(({ status }) => status === expectedStatus).length
  const summary = `${countByStatus('ok')} ok, ${countByStatus('failed')} failed, ${countByStatus('warning')} to look at, ${countByStatus('skipped')} skipped.`
  return [...lines, '', summary].join('\n')
}
