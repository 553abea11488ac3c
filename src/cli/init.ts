import { type Command, Option } from 'commander'
import { formatCount } from '../common/format.ts'
import { hasErrors, renderDiagnostics } from '../config/diagnostics.ts'
import { writeDefaultFiles } from '../config/init.ts'
import { compareWithPlugin, importPluginConfig } from '../config/migrate/import-plugin-config.ts'
import type { GlobalOptions } from './main.ts'

export function registerCommand(program: Command): void {
  program
    .command('init')
    .description('write a starter config directory, keeping any files that already exist')
    .argument('[dir]', 'where to write it (default: the config directory)')
    .option('--from <dir>', 'import the config of a TradingCards or LuckyDrops directory, and enable nothing else')
    .option('--compare', 'with --from: write nothing, and list how the copy now differs from the plugin')
    .addOption(
      new Option(
        '--convert-thresholds <release>',
        'with --from: keep the odds of a TradingCards release from 5.4.0 to 5.7.11, whose rarity numbers were thresholds',
      ).conflicts('compare'),
    )
    .action((directoryArgument: string | undefined, _options, command: Command) => {
      const { config, from, compare, convertThresholds, json } = command.optsWithGlobals<
        GlobalOptions & { from?: string; compare?: boolean; convertThresholds?: string }
      >()
      if (compare && from === undefined) command.error("error: --compare needs --from, with the plugin's directory")
      if (convertThresholds !== undefined && from === undefined)
        command.error("error: --convert-thresholds needs --from, with the plugin's directory")
      const directory = directoryArgument ?? config
      const result =
        from === undefined
          ? { ...writeDefaultFiles(directory), diagnostics: [] }
          : compare
            ? compareWithPlugin(from, directory)
            : importPluginConfig(from, directory, convertThresholds)
      const { written, kept, differences, diagnostics } = result
      if (hasErrors(diagnostics)) process.exitCode = 1
      if (json) return console.log(JSON.stringify(result))

      console.log(
        compare
          ? `Compared ${directory} with ${from}.`
          : `Wrote ${formatCount(written.length, 'file')} to ${directory}.${kept.length > 0 ? ` Kept ${formatCount(kept.length, 'existing file')} unchanged.` : ''}`,
      )
      if (differences.length > 0)
        console.log(`\nWhat will be different:\n${differences.map((line) => `  - ${line}`).join('\n')}`)
      if (diagnostics.length > 0) console.log(`\n${renderDiagnostics(diagnostics)}`)
      const nextStep = hasErrors(diagnostics)
        ? 'fix the errors, and check the result with `dropwright validate'
        : "enter your server's address in controller.yml, and check it with `dropwright doctor"
      console.log(`\nNext, ${nextStep} --config ${directory}\`.`)
    })
}
