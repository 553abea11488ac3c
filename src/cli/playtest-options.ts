import { existsSync } from 'node:fs'
import { Option, type Command } from 'commander'
import type { EnvironmentOptions } from '../playtest/environment/environment-options.ts'
import { SERVER_SOFTWARE, type JarOptions } from '../playtest/jar/jar-options.ts'
import type { GlobalOptions } from './main.ts'
import { createIntegerParser } from './option-values.ts'

interface EnvironmentFlags extends GlobalOptions {
  observer: EnvironmentOptions['observer']
  minecraft?: string
  seed?: number
}

/** Adds the options that `demo` and `playtest` share. */
export function addEnvironmentFlags(command: Command): Command {
  const observer = new Option(
    '--observer <kind>',
    'how the controller observes kills and block breaks (default: witness, or datapack in the demo and on a server jar)',
  )
  return command
    .addOption(observer.choices(['witness', 'datapack', 'rcon']))
    .option('--minecraft <version>', "the server's Minecraft version (default: the newest that the bots support)")
    .option('--seed <number>', 'the random seed, to repeat a run exactly', createIntegerParser(0, 2 ** 32 - 1))
}

/** Leaves `configDir` undefined, which selects the default config, if --config is absent and ./configs does not exist. */
export function readEnvironmentFlags(command: Command): EnvironmentOptions {
  const { config, ledger, observer, minecraft, seed } = command.optsWithGlobals<EnvironmentFlags>()
  const hasConfig = command.getOptionValueSourceWithGlobals('config') !== 'default' || existsSync(config)
  return { configDir: hasConfig ? config : undefined, ledger, observer, version: minecraft, seed }
}

interface JarFlags extends Pick<JarOptions, 'serverJar' | 'download' | 'acceptEula'> {
  plugin?: string[]
  datapack?: string[]
  startTimeout?: number
}

/** A variadic option would consume the scenario files that follow it. */
const appendValue = (value: string, previous: string[] = []) => [...previous, value]

/** Adds the options that select and set up a server jar. */
export function addJarFlags(command: Command): Command {
  const serverJar = new Option('--server-jar <file>', 'run this server jar with a temporary world')
  const download = new Option('--download <software>', 'download the server jar for --minecraft, and run it')
  return command
    .addOption(serverJar.conflicts(['server', 'profile']))
    .addOption(download.choices(SERVER_SOFTWARE).conflicts(['server', 'profile', 'serverJar']))
    .option('--accept-eula', 'accept the Minecraft EULA (https://aka.ms/MinecraftEULA), which a jar needs')
    .option('--plugin <file>', 'add a plugin or Fabric mod to that server (repeatable)', appendValue)
    .option('--datapack <file>', 'add a data pack to that server (repeatable)', appendValue)
    .option(
      '--start-timeout <seconds>',
      'how long that server may take to start (default: 300)',
      createIntegerParser(1, 3600),
    )
}

export function readJarFlags(command: Command): JarOptions {
  const { serverJar, download, acceptEula, plugin, datapack, startTimeout } = command.opts<JarFlags>()
  return { serverJar, download, acceptEula, plugins: plugin, datapacks: datapack, startTimeoutSeconds: startTimeout }
}
