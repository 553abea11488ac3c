import { existsSync, writeFileSync } from 'node:fs'
import type { Command } from 'commander'
import { requireConfig } from '../config/load.ts'
import { findCardArt } from '../resource-pack/card-art.ts'
import { openOutputFile, withLedger } from './ledger-access.ts'
import type { GlobalOptions } from './main.ts'
import { parseTime } from './option-values.ts'

interface ReportFlags extends GlobalOptions {
  out: string
  oddsOnly?: boolean
  at?: number
}

export function registerCommand(program: Command): void {
  program
    .command('report')
    .description("write the odds, and the ledger's audit if there is one, as one HTML page")
    .option('--out <file>', 'the HTML file to write', 'report.html')
    .option('--odds-only', 'omit the audit of the ledger')
    .option('--at <time>', 'the time at which to evaluate scheduled series (default: now)', parseTime)
    .action(async (_options, command: Command) => {
      const { config, ledger, json, out, oddsOnly, at = Date.now() } = command.optsWithGlobals<ReportFlags>()
      const { rules, settings } = requireConfig(config)
      const { audit } = await import('../audit/audit.ts')
      const { renderReport } = await import('../audit/report/report.ts')
      const file = ledger ?? settings.ledger
      const includesAudit = !oddsOnly && (ledger !== undefined || existsSync(file))
      const result = includesAudit ? withLedger({ config, ledger: file }, 'read', audit) : undefined
      const page = renderReport(rules, at, result, findCardArt(config))
      writeFileSync(openOutputFile(out, file), page)
      const auditSummary = result ? ` The ledger ${result.passed ? 'passes' : 'FAILS'} its audit.` : ''
      console.log(json ? JSON.stringify({ file: out, passed: result?.passed }) : `Wrote ${out}.${auditSummary}`)
      if (result?.passed === false) process.exitCode = 1
    })
}
