import { Composer, type CST, type Document, Lexer, Parser, type YAMLError } from 'yaml'
import type { DiagnosticCode } from '../diagnostics.ts'
import { LIMITS } from '../limits.ts'
import { MISSING_DASH_SPACE_MESSAGE } from './ambiguous-scalar.ts'
import type { SourceFile } from './source-file.ts'

/**
 * Parses with the failsafe schema, so that every scalar stays a string until the schema of its key converts it. Thus
 * `no` can be a boolean under one key and a card name under another, and `18:00` is never a base-60 number.
 */
export function parseYaml(source: SourceFile): Document.Parsed | undefined {
  const invalidIndent = /^ *[^\S \t\n][^\S\n]*[^\s#]/m.exec(source.text)
  if (invalidIndent) {
    const message = 'This line is indented with a wide or invisible space. Retype the indentation with plain spaces.'
    return source.report(invalidIndent.index, 'error', 'bad-indentation', message)
  }

  const tokens = tokenize(source)
  if (!tokens) return undefined
  const composer = new Composer({ schema: 'failsafe', stringKeys: true, uniqueKeys: false })
  const [document, ...others] = composer.compose(tokens, true, source.text.length)
  const secondDocument = others.find(
    ({ range }) => !/^(---|\.\.\.|#.*|\s)*$/.test(source.text.slice(range[0], range[2])),
  )
  if (secondDocument) {
    return source.report(
      secondDocument.range[0],
      'error',
      'yaml-syntax',
      'A second YAML document starts here. Remove the "---" line.',
    )
  }

  const [firstError] = document?.errors ?? []
  if (!document || !firstError) return document
  // Most errors after the first are its consequences, so only those with a recognized cause are reported.
  const reportedLines = new Set<number>()
  for (const error of document.errors) {
    const { line } = source.getPosition(error.pos[0])
    const cause = reportedLines.has(line) ? undefined : identifyCause(error, source.getLine(error.pos[0]))
    if (!cause) continue
    source.report(error.pos[0], 'error', ...cause)
    reportedLines.add(line)
  }
  if (reportedLines.size > 0) return undefined
  const hint = 'Check the indentation, colons and quotes on this line and its neighbours.'
  return source.report(
    firstError.pos[0],
    'error',
    'yaml-syntax',
    `This is not valid YAML: ${firstError.message}. ${hint}`,
  )
}

/** Stops as soon as the depth exceeds `LIMITS.nesting`, before the recursive composer could overflow the stack. */
function tokenize(source: SourceFile): CST.Token[] | undefined {
  const parser = new Parser()
  const tokens: CST.Token[] = []
  for (const lexeme of new Lexer().lex(source.text)) {
    for (const token of parser.next(lexeme)) tokens.push(token)
    // Besides the collections, the stack holds the document and a scalar.
    if (parser.stack.length > LIMITS.nesting + 2) {
      return source.report(
        parser.offset,
        'error',
        'limit-exceeded',
        `The nesting is over the limit of ${LIMITS.nesting} levels. Flatten it.`,
      )
    }
  }
  return [...tokens, ...parser.end()]
}

function identifyCause(error: YAMLError, line: string): [DiagnosticCode, string] | undefined {
  if (error.code === 'TAB_AS_INDENT' || /^ *\t/.test(line)) {
    return ['bad-indentation', 'This line is indented with a tab, which YAML forbids. Use spaces.']
  }
  if (line.startsWith('```')) return ['yaml-syntax', 'This is a Markdown code fence, not YAML. Remove the ``` lines.']
  if (/^[^:]*：/.test(line))
    return ['yaml-syntax', 'This line has a full-width colon (：). Use a plain one and a space.']
  if (/^\s*-[^\s-]/.test(line)) return ['yaml-syntax', MISSING_DASH_SPACE_MESSAGE]
  const indicator = /^\s*(?:-|[^:]+:)\s+([&%@`*!]|\[[^\]]*\]\s*\S)/.exec(line)?.[1]?.[0]
  if (indicator)
    return ['needs-quotes', `Text that starts with "${indicator}" has a special meaning in YAML. Put it in quotes.`]
  if (error.code === 'BLOCK_AS_IMPLICIT_KEY' && /: .*:( |$)/.test(line)) {
    return ['needs-quotes', 'Text that contains ": " has a special meaning in YAML. Put it in quotes.']
  }
  if (error.code === 'BAD_DQ_ESCAPE') {
    return ['needs-quotes', "In double quotes a backslash starts an escape. To keep it, use 'single quotes'."]
  }
  return undefined
}
