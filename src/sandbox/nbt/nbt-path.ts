import type { GameVersion } from '../game-version.ts'
import { createError } from '../syntax/command-error.ts'
import type { StringReader } from '../syntax/string-reader.ts'
import { coerceElement, createElementStep, createKeyStep, createRootStep, type PathStep } from './path-steps.ts'
import { printTag } from './print.ts'
import { readCompoundTag } from './snbt.ts'
import { copyTag, getElements, type Tag } from './tag.ts'

/** An NBT path. Reads return tags by reference, and writes store their arguments without copying. */
export class NbtPath {
  readonly text: string

  readonly #steps: PathStep[] = []
  readonly #version: GameVersion

  constructor(reader: StringReader) {
    const start = reader.cursor
    while (!reader.isAtEnd && reader.peek() !== ' ') {
      if (reader.peek() === '[') this.#steps.push(readElementStep(reader))
      else if (reader.peek() === '{' && this.#steps.length === 0)
        this.#steps.push(createRootStep(readCompoundTag(reader)))
      else {
        const key = reader.isAtQuote ? reader.readString() : reader.match(/[^ "'[\].{}]*/y)
        if (key === '') throw reader.createError('arguments.nbtpath.node.invalid')

        this.#steps.push(createKeyStep(key, reader.peek() === '{' ? readCompoundTag(reader) : undefined))
      }
      if (!' [{'.includes(reader.peek())) reader.expect('.')
    }
    if (this.#steps.length === 0) throw reader.createError('arguments.nbtpath.node.invalid')
    this.text = reader.input.slice(start, reader.cursor)
    this.#version = reader.version
  }

  find(root: Tag): Tag[] {
    return this.#walk(root, this.#steps.length)
  }

  /** Like `find`, but fails if nothing matches. If `create` is given, missing tags along the path are created. */
  get(root: Tag, create?: () => Tag): Tag[] {
    return this.#requireNonEmpty(this.#walk(root, this.#steps.length, create))
  }

  set(root: Tag, value: Tag): number {
    const last = this.#steps.at(-1) as PathStep
    let changedCount = 0
    for (const parent of this.#requireNonEmpty(this.#walk(root, this.#steps.length - 1, last.createParent))) {
      changedCount += last.set(parent, changedCount > 0 ? copyTag(value) : value)
    }
    return changedCount
  }

  /** A negative index counts from the end: -1 appends. */
  insert(root: Tag, index: number, values: readonly Tag[]): number {
    let changedCount = 0

    for (const target of this.get(root, () => [])) {
      const elements = getElements(target)
      if (!elements) throw createError('commands.data.modify.expected_list', printTag(target, this.#version))
      const previousLength = elements.length
      const position = index < 0 ? previousLength + index + 1 : index
      if (position < 0 || position > previousLength) throw createError('commands.data.modify.invalid_index', position)
      for (const value of values) {
        const element = coerceElement(target, changedCount > 0 ? copyTag(value) : value, this.#version)
        if (element !== undefined) elements.splice(position + elements.length - previousLength, 0, element)
      }
      if (elements.length > previousLength) changedCount++
    }
    return changedCount
  }

  remove(root: Tag): number {
    const last = this.#steps.at(-1) as PathStep
    return this.#walk(root, this.#steps.length - 1).reduce<number>((count, parent) => count + last.remove(parent), 0)
  }

  #walk(root: Tag, length: number, createLast?: () => Tag): Tag[] {
    let current = [root]
    for (let index = 0; index < length; index++) {
      const create = createLast && (this.#steps[index + 1]?.createParent ?? createLast)
      const results: Tag[] = []
      for (const parent of current) this.#steps[index]?.collect(parent, results, create)
      current = results
    }
    return current
  }

  #requireNonEmpty(results: Tag[]): Tag[] {
    if (results.length === 0) throw createError('arguments.nbtpath.nothing_found', this.text)
    return results
  }
}

function readElementStep(reader: StringReader): PathStep {
  reader.expect('[')
  const selector =
    reader.peek() === ']' ? undefined : reader.peek() === '{' ? readCompoundTag(reader) : reader.readInt()
  reader.expect(']')
  return createElementStep(selector, reader.version)
}
