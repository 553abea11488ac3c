import { NbtPath } from '../../nbt/nbt-path.ts'
import { prettyPrintTag } from '../../nbt/pretty-print.ts'
import { tagAsString } from '../../nbt/print.ts'
import type { Compound } from '../../nbt/tag.ts'
import { asCommandError, createError } from '../../syntax/command-error.ts'
import { parseAll } from '../../syntax/string-reader.ts'
import { append, joinTexts, type Text, type TextNode } from '../../syntax/text.ts'
import { readText, textFromTag } from '../../text/codec.ts'
import { getDisplayName } from '../../world/display-names.ts'
import type { Entity } from '../../world/entity.ts'
import type { CommandSource } from '../command-source.ts'
import type { Argument } from '../tree/grammar.ts'
import { readSelector } from './entity.ts'

const MAX_DEPTH = 100
const HOVER_TEXT = [
  ['hoverEvent', 'contents'],
  ['hover_event', 'value'],
] as const

/** Parses a text component. Its score, selector and NBT parts are resolved for each `viewer`. */
export const text: Argument<(source: CommandSource, viewer?: Entity) => Text> = (reader) => {
  const parsed = readText(reader)
  return (source, viewer) => resolveText(parsed, source, viewer, 0)
}

function resolveText(template: Text, source: CommandSource, viewer: Entity | undefined, depth: number): Text {
  if (typeof template === 'string' || depth > MAX_DEPTH) return template
  const resolveChild = (child: Text): Text => resolveText(child, source, viewer, depth + 1)
  const {
    score,
    selector,
    nbt,
    storage: _storage,
    entity: _entity,
    interpret: _interpret,
    plain: _plain,
    separator,
    extra = [],
    ...remainingFields
  } = template
  if (remainingFields.with) remainingFields.with = remainingFields.with.map(resolveChild)
  for (const [event, field] of HOVER_TEXT) {
    const hover = remainingFields[event] as Record<string, Text> | undefined
    if (hover?.action === 'show_text') remainingFields[event] = { ...hover, [field]: resolveChild(hover[field] ?? '') }
  }
  let content: Text | undefined
  if (score) content = resolveScore(score, source, viewer)
  else if (selector !== undefined)
    content = joinTexts(selectEntities(selector, source).map(getDisplayName), separator && resolveChild(separator))
  else if (nbt !== undefined)
    content = joinTexts(resolveNbt(template, nbt, source).map(resolveChild), resolveChild(separator ?? ', '))
  if (content !== undefined && Object.keys(remainingFields).length > 0) {
    content = { ...(typeof content === 'string' ? { text: content } : content), ...remainingFields }
  }
  return append(content ?? remainingFields, extra.map(resolveChild))
}

/** Vanilla parses a selector inside a text component at permission level 2, regardless of the sender's level. */
function selectEntities(pattern: string, source: CommandSource): Entity[] {
  return parseAll(pattern, { version: source.context.version, level: 2 }, readSelector).find(source)
}

/** A missing score resolves to the empty string. */
function resolveScore(
  { name, objective }: NonNullable<TextNode['score']>,
  source: CommandSource,
  viewer: Entity | undefined,
): string {
  const matches = name.startsWith('@') ? selectEntities(name, source) : name === '*' && viewer ? [viewer] : []
  if (matches.length > 1) throw createError('argument.entity.toomany')
  const holder = matches[0]?.scoreHolder ?? name
  return String(source.context.scoreboard.objectives.get(objective)?.scores.get(holder) ?? '')
}

function resolveNbt({ storage, entity, interpret, plain }: TextNode, pathText: string, source: CommandSource): Text[] {
  const { version, data, world } = source.context
  const path = parseAll(pathText, { version, level: 0 }, (reader) => new NbtPath(reader))
  const roots: Compound[] =
    entity === undefined
      ? [data.storage.get(storage ?? '') ?? new Map()]
      : selectEntities(entity, source).map((match) => match.toNbt())
  return roots
    .flatMap((root) => path.find(root))
    .flatMap((tag) => {
      if (!interpret)
        return [version.isAtLeast('26.1') ? prettyPrintTag(tag, version, plain) : tagAsString(tag, version)]
      try {
        return [textFromTag(version.modernNbt ? tag : tagAsString(tag, version), version)]
      } catch (error) {
        world.emit('log', `Failed to parse component: ${asCommandError(error).message}`)
        return []
      }
    })
}
