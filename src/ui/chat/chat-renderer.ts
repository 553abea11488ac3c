import { joinText, toSpans, type Text } from '../../minecraft/text.ts'
import type { ButtonRegistry } from '../button-registry.ts'
import type { MessageFormatter } from '../message-formatter.ts'
import { type Button, isButton, isIcon, type Page, type Row } from '../page.ts'
import { paginateList } from '../paginate-list.ts'

/** An open chat window shows 20 lines. */
const ROWS_PER_PAGE = 14

/** Renders pages as chat lines for one player. Each button becomes a `/trigger` link, registered in `buttons`. */
export class ChatRenderer {
  readonly #formatter: MessageFormatter
  readonly #buttons: ButtonRegistry

  constructor(formatter: MessageFormatter, buttons: ButtonRegistry) {
    this.#formatter = formatter
    this.#buttons = buttons
  }

  /** Returns the heading, one line per row, and a footer line with the pager and `actions`. Omits empty rows. */
  renderPage({ title, list, rows = [], actions = [] }: Page): Text[] {
    const heading = title === undefined ? [] : [this.#formatter.formatMessage('heading', { title })]
    const { visibleRows, pager } = list
      ? paginateList(list, ROWS_PER_PAGE, this.#formatter)
      : { visibleRows: [], pager: [] }
    return [heading, ...visibleRows, ...rows, [...pager, ...actions]]
      .filter((row) => row.length > 0)
      .map((row) => this.#renderRow(row))
  }

  #renderRow(row: Row): Text {
    const cells = row.map((cell) => (isButton(cell) ? this.#renderButton(cell) : isIcon(cell) ? '' : cell))
    return joinText(cells, ' ')
  }

  #renderButton(button: Button): Text {
    const { label, count = 0, tooltip } = button
    const hover = tooltip ? toSpans(this.#formatter.formatMessage(tooltip)) : []
    return toSpans(this.#formatter.formatMessage(label, { count }), {
      click: { action: 'run_command', value: `/${this.#buttons.registerButton(button)}` },
      ...(hover.length > 0 && { hover }),
    })
  }
}
