import type { ParsedCommand } from '../commands/tree/dispatcher.ts'
import type { GameVersion } from '../game-version.ts'
import { formatMacroArgument } from '../nbt/print.ts'
import type { Compound } from '../nbt/tag.ts'
import { asCommandError, CommandError, createError } from '../syntax/command-error.ts'
import { append } from '../syntax/text.ts'

/** The size of vanilla's expansion cache for each function. */
const CACHED_EXPANSIONS = 8

interface FunctionCompiler {
  readonly version: GameVersion
  parse(command: string): ParsedCommand
  onMacroLine(command: string): void
}

/** A macro line: literal text at even indexes, and argument names at odd indexes. */
type Template = string[]

/** An `.mcfunction` file. Plain lines are parsed at once, and macro lines for each new set of arguments. */
export class PackFunction {
  readonly id: string
  readonly #compiler: FunctionCompiler
  readonly #entries: (ParsedCommand | Template)[] = []
  readonly #parameters: string[]
  /** In most-recently-used order. */
  readonly #expansions: { values: string[]; lines: ParsedCommand[] }[] = []

  constructor(id: string, file: string, compiler: FunctionCompiler) {
    this.id = id
    this.#compiler = compiler
    for (const { text, number } of readLogicalLines(file)) {
      try {
        this.#entries.push(text.startsWith('$') ? parseTemplate(text.slice(1)) : compiler.parse(text))
      } catch (caught) {
        throw new CommandError(
          append(`Whilst parsing command on line ${number}: `, [asCommandError(caught).text, ` in ${text}`]),
        )
      }
    }
    const templates = this.#entries.filter((entry) => Array.isArray(entry))
    this.#parameters = [...new Set(templates.flatMap((template) => template.filter((_part, index) => index % 2)))]
  }

  get isMacro(): boolean {
    return this.#parameters.length > 0
  }

  instantiate(args?: Compound): readonly ParsedCommand[] {
    if (!this.isMacro) return this.#entries as ParsedCommand[]
    if (!args) throw createError('commands.function.error.missing_arguments', this.id)
    const values = this.#parameters.map((name) => {
      const tag = args.get(name)
      if (tag === undefined) throw createError('commands.function.error.missing_argument', this.id, name)
      return formatMacroArgument(tag, this.#compiler.version)
    })
    const index = this.#expansions.findIndex((expansion) =>
      expansion.values.every((value, valueIndex) => value === values[valueIndex]),
    )
    const [cached] = index < 0 ? [] : this.#expansions.splice(index, 1)
    const lines =
      cached?.lines ?? this.#entries.map((entry) => (Array.isArray(entry) ? this.#expand(entry, values) : entry))
    if (this.#expansions.unshift({ values, lines }) > CACHED_EXPANSIONS) this.#expansions.pop()
    return lines
  }

  #expand(template: Template, values: string[]): ParsedCommand {
    const command = template.map((part, index) => (index % 2 ? values[this.#parameters.indexOf(part)] : part)).join('')
    this.#compiler.onMacroLine(command)
    try {
      return this.#compiler.parse(command)
    } catch (error) {
      throw createError('commands.function.error.parse', this.id, command, asCommandError(error).text)
    }
  }
}

/** Yields the trimmed command lines of `file`, joining lines that end in a backslash. */
function* readLogicalLines(file: string): Generator<{ text: string; number: number }> {
  const lines = file
    .replace(/\r?\n$/, '')
    .split(/\r\n?|\n/)
    .map((line) => line.replaceAll(/^[ \t]+|[ \t]+$/g, ''))
  for (let index = 0; index < lines.length; index++) {
    const number = index + 1
    let text = lines[index] ?? ''
    while (text.endsWith('\\')) {
      if (++index === lines.length) throw new CommandError('Line continuation at end of file')
      text = text.slice(0, -1) + lines[index]
    }
    if (text !== '' && !text.startsWith('#')) yield { text, number }
  }
}

function parseTemplate(text: string): Template {
  const template = text.split(/\$\(([^)]*)\)/)
  if (template.at(-1)?.includes('$(')) throw new CommandError('Unterminated macro variable')
  if (template.length === 1) throw new CommandError('No variables in macro')
  const invalid = template.find((part, index) => index % 2 && !/^[\p{L}\p{Nd}_]*$/u.test(part))
  if (invalid !== undefined) throw new CommandError(`Invalid macro variable name '${invalid}'`)
  return template
}
