import type { Dialog, DialogButton, DialogElement } from '../../minecraft/dialog.ts'
import type { ItemData } from '../../minecraft/items.ts'
import { joinText, toSpans, type Text } from '../../minecraft/text.ts'
import type { ButtonRegistry } from '../button-registry.ts'
import type { MessageFormatter } from '../message-formatter.ts'
import { type Button, type Icon, isButton, isIcon, MENU_BUTTON, type Page, type PagedList, type Row } from '../page.ts'
import { paginateList } from '../paginate-list.ts'

const ROWS_PER_PAGE = 14
/** An icon is as high as four lines. At this count, a page of cards with four buttons each fits in four commands. */
const ICON_ROWS_PER_PAGE = 8
/** The limit for a page without a list, so that its buttons stay near the top. */
const MAX_UNPAGED_ICONS = 3

/**
 * Renders pages as dialogs for one player. Geyser shows Bedrock players neither items, nor their descriptions, nor links
 * in text. So each row's text is a line of its own, and each button is one of the dialog's actions.
 */
export class DialogRenderer {
  readonly #formatter: MessageFormatter
  readonly #buttons: ButtonRegistry
  readonly #resolveIcon: (icon: Icon['icon']) => ItemData | undefined

  constructor(
    formatter: MessageFormatter,
    buttons: ButtonRegistry,
    resolveIcon: (icon: Icon['icon']) => ItemData | undefined,
  ) {
    this.#formatter = formatter
    this.#buttons = buttons
    this.#resolveIcon = resolveIcon
  }

  /** The result has at least one button. `actionBar` becomes its first line, because a dialog covers the action bar. */
  renderPage({ title, list, rows = [], actions = [], actionBar = '' }: Page): Dialog {
    const { visibleRows, pager } = list
      ? paginateList(list, getRowsPerPage(list), this.#formatter)
      : { visibleRows: [], pager: [] }
    const unpagedRows = [...rows, pager, actions]
    const buttons = [...visibleRows, ...unpagedRows].flat().filter(isButton)
    // In chat, an untitled page continues the page above it, whose buttons remain. A dialog replaces that page.
    const hasNavigation = buttons.some(({ label }) => label === MENU_BUTTON.label || label === 'button-back')
    if (buttons.length === 0 || (title === undefined && !hasNavigation)) unpagedRows.push([MENU_BUTTON])

    const isAmbiguous = (button: Button): boolean =>
      buttons.some((other) => other !== button && other.label === button.label)
    const iconRows = rows.filter((row) => row.some(isIcon)).slice(0, MAX_UNPAGED_ICONS)
    return {
      title: title ?? this.#formatter.formatMessage('menu-title'),
      elements: [
        ...this.#renderRow([actionBar], isAmbiguous),
        ...visibleRows.flatMap((row) => this.#renderRow(row, () => true)),
        ...unpagedRows.flatMap((row) =>
          this.#renderRow(iconRows.includes(row) ? row : row.filter((cell) => !isIcon(cell)), isAmbiguous),
        ),
      ],
    }
  }

  /** A button is shown apart from its row, so it repeats the row's text if `needsCaption` returns true. */
  #renderRow(row: Row, needsCaption: (button: Button) => boolean): DialogElement[] {
    const items = row.filter(isIcon).flatMap(({ icon }) => this.#resolveIcon(icon) ?? [])
    const line = joinText(
      row.filter((cell): cell is Text => !isIcon(cell) && !isButton(cell)),
      ' ',
    )
    const hasLine = line.length > 0
    return [
      ...items.map((item) => ({ item })),
      ...(hasLine ? [{ line }] : []),
      ...row.filter(isButton).flatMap((button) => this.#renderButton(button, hasLine && needsCaption(button))),
    ]
  }

  /** Returns no button if its label is an empty message. */
  #renderButton(button: Button, hasCaption: boolean): DialogButton[] {
    const label = this.#formatter.formatMessage(button.label, { count: button.count ?? 0 })
    if (toSpans(label).length === 0) return []
    const tooltip = toSpans(button.tooltip ? this.#formatter.formatMessage(button.tooltip) : '')
    const command = this.#buttons.registerButton(button)
    return [{ label, hasCaption, command, ...(tooltip.length > 0 && { tooltip }) }]
  }
}

function getRowsPerPage({ sections }: PagedList): number {
  return sections.some(([createRow]) => createRow?.().some(isIcon)) ? ICON_ROWS_PER_PAGE : ROWS_PER_PAGE
}
