import { readFileSync } from 'node:fs'

/** Returns the contents of the fenced code blocks in the Markdown `file` that are tagged with `language`. */
export function readCodeBlocks(file: string, language: string): string[] {
  const blocks = readFileSync(file, 'utf8').matchAll(/^```(\w+)\n(.*?)^```$/gms)
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2]!)
}
