import { type Alias, isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from 'yaml'
import { normalizeId } from '../../minecraft/ids.ts'
import type { DiagnosticCode } from '../diagnostics.ts'
import { LIMITS } from '../limits.ts'
import {
  getMalformedListMessage,
  formatTruncationMessage,
  AmbiguousScalar,
  findUnspacedComment,
} from './ambiguous-scalar.ts'
import type { SourceFile } from './source-file.ts'
import type { YamlNode } from './yaml-node.ts'

interface Anchor {
  node: YamlNode
  isUsed: boolean
}

const NUMBER_OR_BOOLEAN = /^([-+]?[\d.][\d._e]*\s*%?|true|false|yes|no|on|off)$/i

class LimitExceededError extends Error {}

/** Converts the parser's nodes to `YamlNode`s, and reports valid YAML that is probably not what was intended. */
export class YamlNodeBuilder {
  readonly #source: SourceFile
  readonly #anchors = new Map<string, Anchor>()
  readonly #colorCodeAnchors: [name: string, Anchor][] = []
  #aliasedValueCount = 0

  constructor(source: SourceFile) {
    this.#source = source
  }

  build(root: ParsedNode | null): YamlNode | undefined {
    try {
      const node = this.#buildNode(root, 0, 0)
      // `&6Gold Card` parses as the string "Card" with an anchor that no alias refers to.
      for (const [name, { node: text, isUsed }] of this.#colorCodeAnchors) {
        if (isUsed) continue
        const offset = this.#source.text.lastIndexOf(`&${name}`, text.offset)
        this.#reportError(
          text,
          'needs-quotes',
          `YAML reads &${name} as an anchor, not a colour code, and drops it. Put the text in quotes.`,
          offset,
        )
      }
      return node
    } catch (error) {
      if (error instanceof LimitExceededError) return undefined
      throw error
    }
  }

  #buildNode(parsed: ParsedNode | null, fallbackOffset: number, depth: number): YamlNode {
    const node: YamlNode = { value: null, offset: parsed?.range[0] ?? fallbackOffset }
    if (isAlias(parsed)) return this.#expandAlias(parsed, node, depth)
    if (isMap(parsed)) node.value = this.#buildMap(parsed, depth + 1)
    else if (isSeq(parsed)) node.value = parsed.items.map((item) => this.#buildListItem(item, node.offset, depth + 1))
    else if (isScalar(parsed)) this.#readScalar(parsed, node)

    if (parsed?.tag && !parsed.tag.startsWith('tag:yaml.org')) {
      const message = `YAML reads ${parsed.tag} as a tag, and drops it. Put the text in quotes.`
      this.#reportError(node, 'needs-quotes', message)
    }
    if (parsed?.anchor) {
      const anchor = { node, isUsed: false }
      this.#anchors.set(parsed.anchor, anchor)
      if (isScalar(parsed) && /^[\d#a-fk-orx]/i.test(parsed.anchor))
        this.#colorCodeAnchors.push([parsed.anchor, anchor])
    }
    return node
  }

  #readScalar(parsed: Scalar.Parsed, node: YamlNode): void {
    const text = parsed.source
    node.value = parsed.type === 'PLAIN' ? parsePlainScalar(text) : text
    if (parsed.type !== 'PLAIN') return
    const comment = findUnspacedComment(parsed, this.#source.text)
    // A comment such as `#ff0000` or `#1` belongs to the value, unless the value is a number or a boolean.
    if (comment && /^#([\da-f]{6}|\d)/i.test(comment) && !NUMBER_OR_BOOLEAN.test(text))
      return this.#reportError(node, 'needs-quotes', formatTruncationMessage(comment))
    const listMessage = getMalformedListMessage(parsed, this.#source.text)
    if (comment || listMessage)
      node.ambiguity = new AmbiguousScalar({
        text: comment && formatTruncationMessage(comment),
        list: listMessage,
      })
  }

  #buildListItem(parsed: ParsedNode, fallbackOffset: number, depth: number): YamlNode {
    const node = this.#buildNode(parsed, fallbackOffset, depth)
    if (!isScalar(parsed) || parsed.type !== 'PLAIN') return node
    const joinedLine = /(\n\s*)-(?![\d.]+(\s|$))/.exec(this.#source.text.slice(parsed.range[0], parsed.range[1]))
    if (joinedLine) {
      this.#reportError(
        node,
        'bad-indentation',
        'YAML joins this line to the entry above. Align its "-" with that of the entry, and put a space after it.',
        parsed.range[0] + joinedLine.index + joinedLine[1]!.length,
      )
    }
    return node
  }

  #buildMap(parsed: YAMLMap.Parsed, depth: number): Map<string, YamlNode> {
    const children = new Map<string, YamlNode>()
    const merged: YamlNode[] = []
    for (const pair of parsed.items) {
      const spelling = isScalar(pair.key) ? (pair.key.source ?? '').trim() : ''
      const offset = pair.key?.range[0] ?? parsed.range[0]
      const child = this.#buildNode(pair.value, offset, depth)
      child.key = { spelling, offset }
      const key = normalizeId(spelling)
      const existingKey = children.get(key)?.key
      if (key === '<<') {
        merged.push(...(Array.isArray(child.value) ? child.value : [child]))
      } else if (parsed.flow && pair.value === null && /^\d/.test(key)) {
        const message = `The comma before ${key} splits a number in two. Write 20000 or 31.64, with no comma.`
        this.#reportError(child, 'ambiguous-number', message)
      } else if (existingKey) {
        const { line } = this.#source.getPosition(existingKey.offset)
        this.#reportError(
          child,
          'duplicate-key',
          `"${spelling}" is a duplicate: it is already set on line ${line}. Keep one of them.`,
          offset,
        )
      } else if (key === '' || key === '__proto__') {
        this.#reportError(child, 'bad-value', `"${spelling}" cannot be a key. Rename it.`, offset)
      } else {
        children.set(key, child)
      }
    }
    for (const base of merged) {
      if (!(base.value instanceof Map))
        this.#reportError(base, 'wrong-type', 'The value of "<<" must be a map or an alias of a map.')
      else for (const [key, child] of base.value) if (!children.has(key)) children.set(key, child)
    }
    return children
  }

  #expandAlias(parsed: Alias, node: YamlNode, depth: number): YamlNode {
    const anchor = this.#anchors.get(parsed.source)
    if (!anchor) {
      const message = `YAML reads *${parsed.source} as an alias, but no anchor above has that name. If it is text, put it in quotes.`
      this.#reportError(node, 'needs-quotes', message)
      return node
    }
    anchor.isUsed = true
    const copyNode = (original: YamlNode, level: number): YamlNode => {
      if (++this.#aliasedValueCount > LIMITS.aliasedValues || level > LIMITS.nesting) {
        const message = `Aliases expand past the limit of ${LIMITS.aliasedValues} values or ${LIMITS.nesting} levels. Use fewer of them.`
        this.#reportError(node, 'limit-exceeded', message)
        throw new LimitExceededError()
      }
      const { value } = original
      if (Array.isArray(value)) return { ...original, value: value.map((item) => copyNode(item, level + 1)) }
      if (!(value instanceof Map)) return { ...original }
      return {
        ...original,
        value: new Map([...value].map(([key, item]) => [key, copyNode(item, level + 1)])),
      }
    }
    return { ...copyNode(anchor.node, depth), offset: node.offset }
  }

  #reportError(node: YamlNode, code: DiagnosticCode, message: string, offset = node.offset): void {
    node.hasError = true
    this.#source.report(offset, 'error', code, message)
  }
}

/** Converts `text` to a number or boolean only if that converts back to `text`, so string keys lose nothing. */
function parsePlainScalar(text: string): string | number | boolean | null {
  if (text === '' || text === '~' || text === 'null') return null
  if (text === 'true' || text === 'false') return text === 'true'
  const number = Number(text)
  return Number.isFinite(number) && String(number) === text ? number : text
}
