import { asCommandError } from '../syntax/command-error.ts'
import { toPlainText } from '../syntax/text.ts'
import type { Dialog } from '../text/dialog-schema.ts'
import { openArchive } from './archive.ts'
import { compileContent, type CompileOptions, type PackContent } from './pack-content.ts'
import type { PackFunction } from './pack-function.ts'

/** The archives in the world's `datapacks` directory, and the content that was last loaded from them. */
export class PackRepository {
  archives: readonly Uint8Array[] = []
  content: PackContent
  enabled: string[] = []
  /** Set by a reload, until the next tick has run the `load` tag. */
  isLoadPending = false
  readonly #options: CompileOptions
  /** Dialog files are loaded when the server starts, and a reload does not replace them. */
  #startupDialogs: PackContent['dialogs'] | undefined

  constructor(options: CompileOptions) {
    this.#options = options
    this.content = compileContent([], options)
  }

  get names(): string[] {
    return this.archives.map((_zip, index) => `file/datapack-${index + 1}.zip`)
  }

  /**
   * Loads all packs except `disabled`, and returns one message per load error. An invalid file rejects its whole pack,
   * so that an error in a rarely used function is noticed. With `isFutureVersion`, only that file is skipped, as in
   * vanilla.
   */
  reload(disabled: ReadonlySet<string>): string[] {
    const errors: string[] = []
    let files: [string, string][] = []
    this.enabled = []
    this.content = compileContent(files, this.#options)
    for (const [index, name] of this.names.entries()) {
      if (disabled.has(name)) continue
      try {
        const withPack = [...files, ...openArchive(this.archives[index] as Uint8Array, this.#options)]
        this.content = compileContent(withPack, this.#options)
        this.enabled.push(name)
        files = withPack
      } catch (error) {
        errors.push(`Failed to load ${name}: ${toPlainText(asCommandError(error).text, this.#options.version)}`)
      }
    }
    this.isLoadPending = true
    this.#startupDialogs ??= this.content.dialogs
    const { version } = this.#options
    return [...errors, ...this.content.errors.map(({ text }) => `Failed to load ${toPlainText(text, version)}`)]
  }

  /** Returns the members of the dialog tag `tagId` that were loaded when the server started. */
  findDialogs(tagId: string): Dialog[] {
    return (this.content.dialogTags.get(tagId) ?? []).flatMap((id) => this.#startupDialogs?.get(id) ?? [])
  }

  /** Returns the function with the id `target`, or the members of the tag if `target` starts with `#`. */
  findFunctions(target: string): readonly PackFunction[] | undefined {
    if (target.startsWith('#')) return this.content.functionTags.get(target.slice(1))
    const found = this.content.functions.get(target)
    return found && [found]
  }
}
