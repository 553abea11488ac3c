import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Command } from 'commander'
import { DropwrightError } from '../common/error.ts'
import { requireConfig } from '../config/load.ts'
import { buildDataPack } from '../datapack/build-data-pack.ts'
import { getDialect, getUnverifiedWarning } from '../minecraft/dialect.ts'
import type { GlobalOptions } from './main.ts'

export function registerCommand(program: Command): void {
  program
    .command('datapack')
    .description('write the data pack, which covers every player in every dimension')
    .requiredOption('--minecraft <version>', "the server's Minecraft version, such as 1.21.11")
    .requiredOption('--out <file>', 'the zip file to write')
    .action((_options, command: Command) => {
      const { config, minecraft, out, json } = command.optsWithGlobals<
        GlobalOptions & { minecraft: string; out: string }
      >()
      if (!out.endsWith('.zip')) {
        throw new DropwrightError(
          'not-a-zip',
          `The file name ${out} must end in .zip, or the server will not load the data pack.`,
        )
      }
      const zip = buildDataPack(requireConfig(config).rules, minecraft)
      mkdirSync(dirname(out), { recursive: true })
      writeFileSync(out, zip)
      const versionWarning = getUnverifiedWarning(getDialect(minecraft))
      if (versionWarning) console.error(versionWarning)
      console.log(
        json
          ? JSON.stringify({ file: out, minecraft, bytes: zip.length })
          : `Wrote ${out} for Minecraft ${minecraft}. Put it in the world's datapacks directory and run /reload (on Paper, /minecraft:reload).`,
      )
    })
}
