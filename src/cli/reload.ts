import type { Command } from 'commander'
import { renderDiagnostics } from '../config/diagnostics.ts'
import { formatRemovals } from '../config/outline.ts'
import { sendControlRequest } from '../controller/control-channel.ts'
import { getLedgerFile } from './ledger-access.ts'
import type { GlobalOptions } from './main.ts'

export function registerCommand(program: Command): void {
  program
    .command('reload')
    .description('make the running controller apply its config directory, including any removals')
    .action(async (_options, command: Command) => {
      const options = command.optsWithGlobals<GlobalOptions>()
      const result = await sendControlRequest(getLedgerFile(options), 'reload')
      const { accepted, message, diagnostics, removals } = result
      if (!accepted) process.exitCode = 1

      if (options.json) return console.log(JSON.stringify(result))
      if (diagnostics.length > 0) console.log(`${renderDiagnostics(diagnostics)}\n`)
      console.log(message)
      if (removals.length > 0) console.log(`Removed:\n${formatRemovals(removals)}`)
    })
}
