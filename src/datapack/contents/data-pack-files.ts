/** The contents of data pack files, keyed by their path in the zip. */
export type DataPackFiles = Record<string, string>

/** Creates one `.mcfunction` file for each entry of `sources`, without its indentation and blank lines. */
export function createFunctions(sources: Record<string, string>): DataPackFiles {
  return Object.fromEntries(
    Object.entries(sources).map(([name, source]) => [
      `data/dropwright/function/${name}.mcfunction`,
      `${source.trim().replace(/\n\s*/g, '\n')}\n`,
    ]),
  )
}

export function createJsonFile(path: string, content: object): DataPackFiles {
  return { [path]: `${JSON.stringify(content, undefined, 2)}\n` }
}

/** Formats the commands for each of `items`, and joins them into lines of a function. */
export function mapCommands<Item>(items: Iterable<Item>, formatCommands: (item: Item) => string): string {
  return [...items].map(formatCommands).join('\n')
}

export function listIndices(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index)
}
