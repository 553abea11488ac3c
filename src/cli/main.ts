#!/usr/bin/env node
import { readFileSync } from 'node:fs'
import { enableCompileCache } from 'node:module'
import { Command, CommanderError } from 'commander'
import { DropwrightError } from '../common/error.ts'

/** The options of every command, which `command.optsWithGlobals()` returns. */
export interface GlobalOptions {
  config: string
  ledger?: string
  json?: boolean
}

const COMMANDS = [
  'init',
  'validate',
  'odds',
  'simulate',
  'run',
  'reload',
  'status',
  'demo',
  'playtest',
  'audit',
  'datapack',
  'resourcepack',
  'doctor',
  'sandbox',
  'player',
  'give',
  'grants',
  'revoke',
  'ledger',
  'leaderboard',
  'report',
  'import',
]

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))

const program = new Command('dropwright')
  .description('Card drops, lucky drops and Fortune yields for Minecraft Java servers')
  .option('--config <dir>', 'the config directory', './configs')
  .option('--ledger <file>', 'the ledger file (default: the one that controller.yml names)')
  .option('--json', 'print one JSON document and nothing else')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride()

// Start-up dominates `validate` and `odds`, so compiled code is cached and only the requested command is imported.
enableCompileCache()
const [requestedCommand = ''] = program.parseOptions(process.argv.slice(2)).operands
program.version(version)
for (const name of COMMANDS.includes(requestedCommand) ? [requestedCommand] : COMMANDS) {
  const { registerCommand }: { registerCommand: (program: Command) => void } = await import(`./${name}.ts`)
  registerCommand(program)
}

try {
  await program.parseAsync()
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2
  } else if (error instanceof DropwrightError || (error instanceof Error && 'syscall' in error)) {
    const code = 'code' in error ? error.code : undefined
    if (program.opts().json) console.log(JSON.stringify({ error: { code, message: error.message } }))
    console.error(error.message)
    process.exitCode = 1
  } else {
    throw error
  }
}
