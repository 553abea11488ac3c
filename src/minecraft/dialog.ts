import type { ItemData } from './items.ts'
import type { Text } from './text.ts'

/** A screen that the server opens on a client, from Minecraft 1.21.6. One without buttons has the game's OK button. */
export interface Dialog {
  title: Text
  /** Lines and items are stacked in this order, and the buttons form a grid below them. */
  elements: DialogElement[]
}

export type DialogElement = { line: Text } | { item: ItemData } | DialogButton

/** After a click, the client shows a waiting screen until the next dialog arrives, so it cannot repeat the click. */
export interface DialogButton {
  label: Text
  /** Whether the label is followed by the text of the preceding line. */
  hasCaption?: boolean
  tooltip?: Text
  /** Without its leading slash. */
  command: string
}
