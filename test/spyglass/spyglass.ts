import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { extname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import * as core from '@spyglassmc/core'
import { getNodeJsExternals } from '@spyglassmc/core/lib/nodejs.js'
import * as javaEdition from '@spyglassmc/java-edition'
import * as mcdoc from '@spyglassmc/mcdoc'
import { vi } from 'vitest'
import { createGameData } from './game-data.ts'

export interface Diagnostic {
  file: string
  /** The source line that contains the error. */
  source: string
  message: string
}

/** The vanilla schemas lack the key that Paper adds to spawner mobs, and the key that the pack expects to be absent. */
const EXPECTED_KEY_MESSAGE = /Unknown key “(Paper\.SpawnReason|dropwright_absent)”/

/* oxlint-disable unicorn/no-thenable -- `if` and `then` are Spyglass's own keys */
/** Reports unknown ids, except in the categories that commands create at run time. */
const UNDECLARED_SYMBOL_RULES = [
  { if: { category: ['objective', 'storage', 'score_holder', 'tag'] }, then: { declare: 'public' } },
  { if: { category: [...core.RegistryCategories, ...core.DataFileCategories] }, then: { report: 'warning' } },
  { then: { declare: 'block' } },
]
/* oxlint-enable unicorn/no-thenable */

/**
 * Runs Spyglass offline for one Minecraft version. If `schemaDirectory` holds vanilla-mcdoc, it also validates NBT,
 * text components and JSON files.
 */
export class Spyglass {
  readonly #project: core.Project
  readonly #directory = mkdtempSync(join(tmpdir(), 'spyglass-'))
  readonly #root = `${pathToFileURL(this.#directory).href}/` as const
  readonly #internalErrors: string[] = []

  private constructor(version: string, schemaDirectory: string | undefined) {
    const cacheRoot = `${this.#root}cache/` as const
    const logger = {
      ...core.Logger.noop(),
      info() {},
      log() {},
      warn() {},
      error: (...details: unknown[]) => this.#internalErrors.push(details.join(' ')),
    }
    this.#project = new core.Project({
      cacheRoot,
      logger,
      externals: getNodeJsExternals({ cacheRoot, logger }),
      projectRoots: [this.#root],
      initializers: [mcdoc.initialize, javaEdition.initialize],
      defaultConfig: core.ConfigService.merge(core.VanillaConfig, {
        env: {
          gameVersion: version,
          dependencies: schemaDirectory ? [`${pathToFileURL(schemaDirectory).href}/`] : [],
        },
        lint: { undeclaredSymbol: UNDECLARED_SYMBOL_RULES },
      }),
    })
  }

  static async open(version: string, schemaDirectory?: string): Promise<Spyglass> {
    const spyglass = new Spyglass(version, schemaDirectory)
    const responses = createGameData(version)
    vi.stubGlobal('fetch', async ({ url }: Request) => Response.json(responses[url.split('/').at(-1) ?? '']))
    try {
      await spyglass.#project.init()
      await spyglass.#project.ready()
    } finally {
      vi.unstubAllGlobals()
    }
    spyglass.#throwInternalErrors()
    return spyglass
  }

  /** Checks data pack files, keyed by path. Their symbols remain declared in later calls. */
  async checkFiles(files: Record<string, string>, permissionLevel: 2 | 4 = 2): Promise<Diagnostic[]> {
    this.#project.config.env.permissionLevel = permissionLevel
    this.#project.bindUri(Object.keys(files).map((file) => this.#root + file))
    const diagnostics: Diagnostic[] = []
    for (const [file, text] of Object.entries(files)) {
      const uri = this.#root + file
      await this.#project.onDidOpen(uri, extname(file).slice(1), 1, text)
      const checkedFile = await this.#project.ensureClientManagedChecked(uri)
      if (!checkedFile) throw new Error(`Spyglass does not recognize ${file} as a data pack file`)
      const lines = text.split('\n')
      for (const { range, message } of core.FileNode.getErrors(checkedFile.node)) {
        if (EXPECTED_KEY_MESSAGE.test(message)) continue
        diagnostics.push({ file, source: lines[checkedFile.doc.positionAt(range.start).line] ?? '', message })
      }
      this.#project.onDidClose(uri)
    }
    this.#throwInternalErrors()
    return diagnostics
  }

  /** Checks `commands` at permission level 4. */
  checkCommands(commands: Iterable<string>): Promise<Diagnostic[]> {
    return this.checkFiles({ 'data/check/function/commands.mcfunction': [...commands].join('\n') }, 4)
  }

  async close(): Promise<void> {
    await this.#project.close()
    rmSync(this.#directory, { recursive: true })
  }

  /** Spyglass logs its internal errors and continues, which would otherwise look like an empty list of diagnostics. */
  #throwInternalErrors(): void {
    if (this.#internalErrors.length > 0) throw new Error(this.#internalErrors.splice(0).join('\n'))
  }
}
