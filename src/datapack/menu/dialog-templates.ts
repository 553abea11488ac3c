import type { Dialect } from '../../minecraft/dialect.ts'
import type { Dialog, DialogElement } from '../../minecraft/dialog.ts'
import { type Compound, writeSnbt } from '../../minecraft/snbt.ts'
import { createTextTag, type Span, type Text, toSpans } from '../../minecraft/text.ts'
import type { StringTemplate } from '../protocol/string-table.ts'

/** Two columns of this width fit the narrowest 16:9 screen, which has 427 GUI pixels. */
const BUTTON_WIDTH = 200

const NUMBER = /\d+(?:[.,]\d+)*/g
/** U+FDD0 is a noncharacter, which Unicode reserves for internal use. */
const MARKED_NUMBER = /\ufdd0(\d+:[\d.,]+)\ufdd0/

/** SNBT that is split at its numbers, so that it is the same for every player and can be uploaded once. */
export interface Template extends StringTemplate {
  /** The argument for each parameter. */
  values: string[]
}

/** Returns the templates of the title and of each element of `dialog`, in the form that `dialog/next` reads. */
export function createDialogTemplates({ title, elements }: Dialog, dialect: Dialect): Template[] {
  const marker = new NumberMarker()
  const createTag = (text: Text) => createTextTag(marker.markText(text), dialect)
  function createElementTag(element: DialogElement): Compound {
    if ('line' in element) return { line: createTag(element.line) }
    if ('item' in element) return { type: 'item', item: { ...element.item, count: 1 } }
    const { label, hasCaption, tooltip, command } = element
    return {
      button: {
        // The other elements of a list inherit the first element's style, so the first element is empty.
        label: hasCaption ? ['', createTag(label), ' '] : createTag(label),
        tooltip: tooltip && createTag(tooltip),
        width: BUTTON_WIDTH,
        action: { type: 'run_command', command: marker.markString(command) },
      },
      caption: hasCaption || undefined,
    }
  }
  return [{ title: createTag(title) }, ...elements.map(createElementTag)].map((tag) => {
    const parts = writeSnbt(tag, dialect).split(MARKED_NUMBER)
    const occurrences = parts.filter((_, index) => index % 2 === 1)
    const distinctMarks = [...new Set(occurrences)]
    return {
      segments: parts.filter((_, index) => index % 2 === 0),
      parameterIndexes: occurrences.map((mark) => distinctMarks.indexOf(mark)),
      values: distinctMarks.map((mark) => mark.slice(mark.indexOf(':') + 1)),
    }
  })
}

/** Marks each number with an id, by which the copies that serialization makes of a hover text share their arguments. */
class NumberMarker {
  #nextId = 0

  markString(text: string): string {
    return text.replaceAll(NUMBER, (number) => `\ufdd0${this.#nextId++}:${number}\ufdd0`)
  }

  markText(text: Text): Span[] {
    // Spans that share a hover text must still share it, because the text writer compares by identity.
    const markedHovers = new Map<Text, Text>()
    return toSpans(text).map((span) => ({
      ...span,
      ...('text' in span && { text: this.markString(span.text) }),
      ...(span.hover && { hover: markedHovers.getOrInsertComputed(span.hover, (hover) => this.markText(hover)) }),
    }))
  }
}
