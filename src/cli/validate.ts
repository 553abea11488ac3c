import type { Command } from 'commander'
import { formatCount } from '../common/format.ts'
import { sortDiagnostics } from '../config/diagnostics.ts'
import { type Config, loadConfig, renderDiagnostics } from '../config/load.ts'
import { validateCardArt } from '../resource-pack/card-art.ts'
import type { GlobalOptions } from './main.ts'

export function registerCommand(program: Command): void {
  program
    .command('validate')
    .description('check the config directory and list every problem')
    .option('--strict', 'fail on warnings too')
    .action((_options, command: Command) => {
      const options = command.optsWithGlobals<GlobalOptions & { strict?: boolean }>()
      const { config, diagnostics: configDiagnostics } = loadConfig(options.config)
      const diagnostics = sortDiagnostics([...configDiagnostics, ...validateCardArt(options.config, config?.rules)])
      const [errors = 0, warnings = 0] = ['error', 'warning'].map(
        (expected) => diagnostics.filter(({ severity }) => severity === expected).length,
      )
      const passed = errors === 0 && !(options.strict && warnings > 0)
      if (!passed) process.exitCode = 1

      if (options.json) return console.log(JSON.stringify({ passed, diagnostics }))
      if (diagnostics.length > 0) console.log(`${renderDiagnostics(diagnostics)}\n`)
      console.log(
        `${options.config}: ${formatCount(errors, 'error')}, ${formatCount(warnings, 'warning')}.${config ? describeContents(config) : ''}`,
      )
    })
}

function describeContents({ rules }: Config): string {
  const parts = [
    formatCount(rules.cards?.cards.length ?? 0, 'card'),
    formatCount(rules.lucky?.tiers.length ?? 0, 'lucky tier'),
    formatCount(rules.fortune?.yields.length ?? 0, 'block yield'),
  ]
  return ` It has ${parts.join(', ')}.`
}
