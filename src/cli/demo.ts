import { join } from 'node:path'
import { type Command, Option } from 'commander'
import type { EnvironmentOptions } from '../playtest/environment/environment-options.ts'
import type { GlobalOptions } from './main.ts'
import { createIntegerParser } from './option-values.ts'
import { readEnvironmentFlags, addEnvironmentFlags } from './playtest-options.ts'

export function registerCommand(program: Command): void {
  addEnvironmentFlags(program.command('demo'))
    .description('watch bots earn drops on the built-in simulated server')
    .addOption(
      new Option('--web [port]', 'keep playing, and serve the web console on this loopback port')
        .preset('8765')
        .argParser(createIntegerParser(0, 65_535)),
    )
    .action(async (_options, command: Command) => {
      const { json, web } = command.optsWithGlobals<GlobalOptions & { web?: number }>()
      if (web !== undefined) return runWebDemo(readEnvironmentFlags(command), web, json)
      const { runDemo } = await import('../playtest/demo.ts')
      const totals = await runDemo(readEnvironmentFlags(command), json ? () => {} : console.log)
      const { kills, breaks, owed, received } = totals
      const summary = `${kills} kills and ${breaks} breaks. The ledger owed ${owed} items, and the bots hold ${received}.`
      console.log(json ? JSON.stringify(totals) : `\n${summary}`)
      if (owed !== received) process.exitCode = 1
    })
}

async function runWebDemo(options: EnvironmentOptions, port: number, json?: boolean): Promise<void> {
  const { LiveDemo } = await import('../playtest/live-demo.ts')
  const { loadOrCreateSecret } = await import('../web/secret.ts')
  const { serveWebConsole } = await import('../web/server.ts')
  if (!json) console.log('Starting a simulated server and its bots.')
  const stopping = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stopping.abort())
  await using demo = await LiveDemo.start(options)
  const { controller, configDir } = demo.environment
  const secretFile = join(configDir, '.dropwright/demo-secret')
  await using webConsole = await serveWebConsole(controller, { host: '127.0.0.1', port, allowedHosts: [], secretFile })
  await demo.populate()
  const { url } = webConsole
  const secret = loadOrCreateSecret(secretFile)
  const instructions = `Open ${url} and sign in with this temporary secret:\n\n  ${secret}\n\nPress Ctrl+C to stop.`
  console.log(json ? JSON.stringify({ url, secret }) : instructions)
  await demo.playUntil(stopping.signal)
}
