import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { createFileDiagnostic, type Diagnostic, type DiagnosticCode } from '../diagnostics.ts'
import { SourceFile } from './source-file.ts'

/** Reads the file at `path`. On failure, adds an error to `diagnostics` and returns undefined. */
export function readSourceFile(
  path: string,
  name: string,
  maxBytes: number,
  diagnostics: Diagnostic[],
): SourceFile | undefined {
  const reportError = (code: DiagnosticCode, message: string): undefined =>
    void diagnostics.push(createFileDiagnostic(name, 'error', code, message))

  let bytes: Buffer
  try {
    const stats = statSync(path)
    if (!stats.isFile())
      return reportError('unreadable-file', 'This is not a regular file. Replace it with a YAML file.')
    if (stats.size > maxBytes) {
      return reportError(
        'limit-exceeded',
        `The file is over the size limit of ${maxBytes / 2 ** 20} MiB. Split or shorten it.`,
      )
    }
    bytes = readFileSync(path)
  } catch (error) {
    const errorCode = (error as NodeJS.ErrnoException).code
    return errorCode === 'ENOENT'
      ? reportError('missing-file', 'There is no such file. Check the path.')
      : reportError('unreadable-file', `The file cannot be read (${errorCode}). Check its owner and permissions.`)
  }

  // Text copied from a web page has no-break spaces, which YAML does not accept as indentation.
  const text = new TextDecoder().decode(bytes).replaceAll(/\r\n?/g, '\n').replaceAll('\u00A0', ' ')
  const source = new SourceFile(name, text, diagnostics)
  // UTF-16 without a byte order mark is valid UTF-8, but full of NULs.
  if (!isUtf8(bytes) || bytes.includes(0)) {
    const offset = source.text.indexOf(isUtf8(bytes) ? '\0' : '\uFFFD')
    return source.report(
      offset,
      'error',
      'not-utf8',
      'The file is not UTF-8 text. Save it again with the encoding UTF-8.',
    )
  }
  if (source.text.trim() === '') {
    return reportError(
      'empty-file',
      'The file is empty, and may be half saved. Save it again or delete it. If it is meant to be empty, put a # comment in it.',
    )
  }
  return source
}
