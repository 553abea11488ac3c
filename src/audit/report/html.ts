import { plot, type PlotOptions } from '@observablehq/plot'
import { parseHTML } from 'linkedom'

/** The style sheet defines these for the light and the dark theme. */
export const PALETTE = { ours: 'var(--accent)', vanilla: 'var(--muted)', failure: 'var(--failure)' }

/** Markup that is safe to put in a page as it is. */
export class Html {
  readonly source: string

  constructor(source: string) {
    this.source = source
  }
}

export type Content = Html | string | number | false | undefined | readonly Content[]

function renderContent(content: Content): string {
  if (content instanceof Html) return content.source
  if (typeof content === 'object') return content.map(renderContent).join('')
  if (content === false || content === undefined) return ''
  return String(content).replaceAll(/[&<>"']/g, (character) => `&#${character.codePointAt(0)};`)
}

/** A template tag that escapes every interpolated value, except instances of `Html`. */
export function markup(strings: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(String.raw({ raw: strings }, ...values.map(renderContent)))
}

export function renderSection(title: string, summary: string, body: Content): Html {
  return markup`<section><h2>${title}</h2><p class="summary">${summary}</p>${body}</section>`
}

export function renderPanel(title: Content, body: Content): Html {
  return markup`<article><h3>${title}</h3>${body}</article>`
}

/** The first cell of each row is its header. */
export function renderTable(headings: readonly Content[], rows: readonly (readonly Content[])[]): Html {
  const head = headings.map((heading) => markup`<th scope="col">${heading}</th>`)
  const body = rows.map(
    ([name, ...cells]) => markup`<tr><th scope="row">${name}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`,
  )
  return markup`<div class="scroll"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`
}

/** A table with many columns. On a narrow screen, each row becomes a list of its non-empty cells and their headings. */
export function renderMatrix(headings: readonly Content[], rows: readonly (readonly Content[])[]): Html {
  const labelledRows = rows.map((row) =>
    row.map((cell, column) =>
      column === 0 || cell === false ? cell : markup`<span class="heading">${headings[column]}</span>${cell}`,
    ),
  )
  return markup`<div class="matrix">${renderTable(headings, labelledRows)}</div>`
}

/** A chart with one labelled row for each entry. It is HTML, not SVG, so its text keeps its size at any width. */
export function renderRowChart(
  description: string,
  legend: readonly Content[],
  rows: readonly (readonly [label: string, marks: Content])[],
): Html {
  const body = rows.map(([label, marks]) => markup`<div class="label">${label}</div><div>${marks}</div>`)
  return markup`<div role="img" aria-label="${description}"><p class="legend">${legend}</p><div class="rows">${body}</div></div>`
}

export function renderSwatch(color: string, label: string): Html {
  return markup`<span class="swatch"><i style="background:${color}"></i>${label}</span>`
}

/** Renders a plot as inline SVG. `description` is its accessible label. */
export function renderChart(description: string, options: PlotOptions): Html {
  const { document } = parseHTML('<html></html>')
  const svg = plot({ ...options, document, ariaLabel: description, className: 'chart' })
  svg.setAttribute('role', 'img')
  // The page's own style sheet covers every chart.
  svg.querySelector('style')?.remove()
  return new Html(svg.outerHTML)
}
