const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉']

/** Draws `fraction`, from 0 to 1, as a bar. Any positive value is visible. */
export function formatBar(fraction: number, width = 24): string {
  const eighths = fraction > 0 ? Math.max(1, Math.round(fraction * width * 8)) : 0
  return '█'.repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8]
}

/** Formats indented rows. `alignment` has one letter for each column: `l` for left or `r` for right. */
export function formatColumns(alignment: string, rows: readonly (readonly string[])[]): string[] {
  const widths = Array.from(alignment, (_, column) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  )
  return rows.map((row) => {
    const cells = row.flatMap((cell, column) => {
      const width = widths[column]!
      if (width === 0) return []
      return alignment[column] === 'r' ? cell.padStart(width) : cell.padEnd(width)
    })
    return `  ${cells.join('   ')}`.trimEnd()
  })
}

/** Joins the non-empty groups of lines, with a blank line between them. */
export function joinParagraphs(groups: readonly (readonly string[])[]): string {
  return groups.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')
}
