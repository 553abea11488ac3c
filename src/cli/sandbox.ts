import { readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { type Command, Option } from 'commander'
import { DropwrightError } from '../common/error.ts'
import { RCON_PASSWORD_VARIABLE } from '../config/controller-file.ts'
import { NEWEST_PROTOCOL_VERSION } from '../minecraft/versions.ts'
import type { GlobalOptions } from './main.ts'
import { createIntegerParser } from './option-values.ts'

interface SandboxFlags extends GlobalOptions {
  minecraft: string
  profile: 'vanilla' | 'paper'
  port: number
  rconPort?: number
  op: string[]
  datapack: string[]
}

const parsePort = createIntegerParser(0, 65_535)

export function registerCommand(program: Command): void {
  program
    .command('sandbox')
    .description('run the simulated server on this machine, with a console, until "stop" or Ctrl+C')
    .option('--minecraft <version>', 'the Minecraft version to simulate', NEWEST_PROTOCOL_VERSION)
    .addOption(new Option('--profile <name>', 'the server software').choices(['vanilla', 'paper']).default('vanilla'))
    .option('--port <number>', 'the port on 127.0.0.1, or 0 for a free one', parsePort, 25_565)
    .option('--rcon-port <number>', `serve RCON too, with the password in ${RCON_PASSWORD_VARIABLE}`, parsePort)
    .option('--op <names...>', 'the players who are operators', ['Dropwright'])
    .option('--datapack <zips...>', 'data packs to load', [])
    .action((_options, command: Command) => runSandbox(command.optsWithGlobals<SandboxFlags>()))
}

async function runSandbox(flags: SandboxFlags): Promise<void> {
  const { minecraft: version, profile, port, rconPort, op: operators, datapack, json } = flags
  const { startSandbox } = await import('../sandbox/sandbox.ts')
  const datapacks = datapack.map((file) => readFileSync(file))
  const rcon = rconPort === undefined ? undefined : { port: rconPort, password: requireRconPassword() }
  const sandbox = await startSandbox({ version, profile, port, operators, datapacks, rcon })
  const print = json ? console.error : console.log
  sandbox.on('log', print)
  if (json)
    console.log(JSON.stringify({ host: '127.0.0.1', port: sandbox.port, rconPort: sandbox.rconPort, version, profile }))
  print(`Simulating ${profile} ${version} on 127.0.0.1:${sandbox.port}. Operators: ${operators.join(', ')}.`)
  if (rcon) print(`RCON is on port ${sandbox.rconPort}.`)

  const input = createInterface({ input: process.stdin })
  await new Promise<void>((stop) => {
    process.once('SIGINT', stop).once('SIGTERM', stop)
    input.on('line', (line) => {
      const command = line.trim()
      if (/^\/?stop$/.test(command)) return stop()
      try {
        if (command !== '') for (const text of sandbox.console(command)) print(text)
      } catch (error) {
        print((error as Error).message)
      }
    })
  })
  input.close()
  await sandbox.stop()
}

function requireRconPassword(): string {
  const password = process.env[RCON_PASSWORD_VARIABLE]
  if (password) return password
  throw new DropwrightError(
    'no-rcon-password',
    `Put a password for RCON in the environment variable ${RCON_PASSWORD_VARIABLE}.`,
  )
}
