import { closeSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import type { Position } from '../engine/events.ts'
import { openOutputFile } from './ledger-access.ts'
import type { GlobalOptions } from './main.ts'
import { createIntegerParser } from './option-values.ts'
import { addJarFlags, readJarFlags, readEnvironmentFlags, addEnvironmentFlags } from './playtest-options.ts'

interface PlaytestFlags extends GlobalOptions {
  junit?: string
  server?: { host: string; port: number }
  throttle: number
  at?: Position
  profile?: 'vanilla' | 'paper'
}

function parseServer(input: string): PlaytestFlags['server'] {
  const [, ipv6Host, plainHost, port = '25565'] = /^(?:\[(.+)\]|([^:\s]+))(?::(\d+))?$/.exec(input) ?? []
  const host = ipv6Host ?? plainHost
  if (!host || Number(port) < 1 || Number(port) > 65_535) throw new InvalidArgumentError('Use the form HOST:PORT.')
  return { host, port: Number(port) }
}

function parsePosition(input: string): Position {
  if (!/^-?\d+,-?\d+,-?\d+$/.test(input)) throw new InvalidArgumentError('Use the form X,Y,Z.')
  const [x = 0, y = 0, z = 0] = input.split(',').map(Number)
  return { dimension: 'minecraft:overworld', x, y, z }
}

/** Rejects YAML file names, because `--junit *.yml` would overwrite the first scenario. */
function parseReportFile(input: string): string {
  if (/\.ya?ml$/i.test(input)) throw new InvalidArgumentError('Name the report to write, such as playtest.xml.')
  return input
}

export function registerCommand(program: Command): void {
  const profileOption = new Option('--profile <kind>', 'the server software that the sandbox simulates').choices([
    'vanilla',
    'paper',
  ])
  addJarFlags(addEnvironmentFlags(program.command('playtest')))
    .description('play scenario files with bots, and check what they receive')
    .argument('<files...>', 'scenario files, or directories of them')
    .option('--junit <file>', 'also write the results as JUnit XML', parseReportFile)
    .addOption(profileOption.conflicts('server'))
    .option('--server <host:port>', 'play on this test server instead of the sandbox', parseServer)
    .option('--throttle <seconds>', "that server's connection throttle", createIntegerParser(0, 600), 4)
    .option(
      '--at <x,y,z>',
      'the center of the test area, whose blocks are overwritten (default: 1000,200,1000)',
      parsePosition,
    )
    .action(async (paths: string[], _options, command: Command) => {
      const { json, ledger, junit, server, throttle, at, profile } = command.optsWithGlobals<PlaytestFlags>()
      const { runSuite } = await import('../playtest/run-suite.ts')
      const { formatJunitXml } = await import('../playtest/report.ts')
      // Delete any earlier report, so that it is not mistaken for the result of a run that fails to start.
      if (junit && existsSync(junit)) {
        closeSync(openOutputFile(junit, ledger))
        rmSync(junit)
      }
      const abortController = new AbortController()
      // A second signal exits at once, which still kills a server jar and removes its directory.
      const interrupt = () => (abortController.signal.aborted ? process.exit(1) : abortController.abort())
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt)
      const options = {
        signal: abortController.signal,
        ...readEnvironmentFlags(command),
        ...readJarFlags(command),
        server: server && { ...server, throttleSeconds: throttle },
        origin: at,
        profile,
      }
      const { diagnostics, scenarios } = await runSuite(paths, options, json ? () => {} : console.log)
      const passed =
        !abortController.signal.aborted && scenarios.length > 0 && scenarios.every((scenario) => scenario.passed)
      if (junit && scenarios.length > 0) {
        mkdirSync(dirname(junit), { recursive: true })
        writeFileSync(junit, formatJunitXml(scenarios))
      }
      if (json) console.log(JSON.stringify({ passed, diagnostics, scenarios }))
      if (!passed) process.exitCode = 1
      // Exit explicitly, because the aborted step may still be waiting.
      if (abortController.signal.aborted) process.exit(1)
    })
}
