import { hash } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { type Command, InvalidArgumentError } from 'commander'
import { DropwrightError } from '../common/error.ts'
import { formatCount } from '../common/format.ts'
import { createConfigError, hasErrors, renderDiagnostics } from '../config/diagnostics.ts'
import { requireConfig } from '../config/load.ts'
import { CARDS_DIRECTORY } from '../config/paths.ts'
import { getDialect, NEWEST_KNOWN_VERSION } from '../minecraft/dialect.ts'
import { buildResourcePack } from '../resource-pack/build-resource-pack.ts'
import { findCardArt, validateCardArt } from '../resource-pack/card-art.ts'
import { readBasePack } from '../resource-pack/read-base-pack.ts'
import type { GlobalOptions } from './main.ts'

interface ResourcePackFlags extends GlobalOptions {
  minecraft: string
  out: string
  merge?: string
  url?: string
}

export function registerCommand(program: Command): void {
  program
    .command('resourcepack')
    .description('write the resource pack that gives each card a picture')
    .requiredOption('--minecraft <version>', "the players' Minecraft version, such as 1.21.11")
    .requiredOption('--out <file>', 'the zip file to write')
    .option('--merge <file>', "the zip of the server's own resource pack, to which the cards are added")
    .option('--url <url>', 'the address from which players will download the zip', parseUrl)
    .action((_options, command: Command) => {
      const { config, minecraft, out, merge, url, json } = command.optsWithGlobals<ResourcePackFlags>()
      if (!out.endsWith('.zip')) throw new DropwrightError('not-a-zip', `The file name ${out} must end in .zip.`)
      if (merge !== undefined && resolve(merge) === resolve(out)) {
        throw new DropwrightError(
          'bad-resource-pack',
          `--out would overwrite ${merge}, the pack to merge. Choose another file.`,
        )
      }
      const dialect = getDialect(minecraft)
      const { rules } = requireConfig(config)
      if (!rules.cards) throw new DropwrightError('no-cards', `${config} has no ${CARDS_DIRECTORY} directory.`)
      const diagnostics = validateCardArt(config, rules)
      if (hasErrors(diagnostics)) throw createConfigError(diagnostics)

      const baseFiles = merge === undefined ? undefined : readBasePack(merge)
      const { zip, cardCount, warnings } = buildResourcePack(rules.cards, findCardArt(config), dialect, baseFiles)
      mkdirSync(dirname(out), { recursive: true })
      writeFileSync(out, zip)

      warnings.unshift(...diagnostics.map((diagnostic) => renderDiagnostics([diagnostic])))
      if (dialect.isUnverified) {
        warnings.push(`Minecraft ${minecraft} is unverified: the pack has the format of ${NEWEST_KNOWN_VERSION}.`)
      }
      for (const warning of warnings) console.error(warning)
      const sha1 = hash('sha1', zip)
      const properties = [
        `resource-pack=${url ?? `https://YOUR-HOST/${encodeURIComponent(basename(out))}`}`,
        `resource-pack-sha1=${sha1}`,
      ]
      console.log(
        json
          ? JSON.stringify({ file: out, minecraft, bytes: zip.length, cardCount, sha1, properties, warnings })
          : `Wrote ${out} with ${formatCount(cardCount, 'card')} for Minecraft ${minecraft}. Upload it to a web server, put these lines in server.properties, and restart the server:\n\n${properties.join('\n')}`,
      )
    })
}

function parseUrl(input: string): string {
  const url = URL.parse(input)
  if (!url || !/^https?:$/.test(url.protocol)) throw new InvalidArgumentError('Expected an http or https address.')
  return url.href
}
