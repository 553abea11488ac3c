import type { GameVersion } from '../../game-version.ts'
import { mergeInto } from '../../nbt/compare.ts'
import type { NbtPath } from '../../nbt/nbt-path.ts'
import { prettyPrintTag } from '../../nbt/pretty-print.ts'
import { printTag, tagAsString } from '../../nbt/print.ts'
import { type Compound, copyTag, getElements, isCompound, isNumeric, type Tag, toInt, toNumber } from '../../nbt/tag.ts'
import { createError } from '../../syntax/command-error.ts'
import { translate } from '../../syntax/text.ts'
import { double, integer, nbtCompound, nbtPath, nbtTag } from '../arguments/basic.ts'
import { type DataTarget, dataTarget } from '../arguments/data.ts'
import type { CommandSource } from '../command-source.ts'
import { type Argument, command, OPTIONAL } from '../tree/grammar.ts'

type Operation = (data: Compound, path: NbtPath, values: Tag[], version: GameVersion) => number

const merge: Operation = (data, path, values, version) => {
  const asCompound = (tag: Tag): Compound => {
    if (!isCompound(tag)) throw createError('commands.data.modify.expected_object', printTag(tag, version))
    return tag
  }
  const patch: Compound = new Map()
  for (const value of values) mergeInto(patch, asCompound(value))
  return path.get(data, () => new Map()).filter((target) => mergeInto(asCompound(target), patch)).length
}

function createInsertOperation(index: number): Operation {
  return (data, path, values) => path.insert(data, index, values)
}

const operation: Argument<Operation> = (reader) => {
  if (reader.accept('set')) return (data, path, values) => path.set(data, values.at(-1) as Tag)
  if (reader.accept('merge')) return merge
  if (reader.accept('append')) return createInsertOperation(-1)
  if (reader.accept('prepend')) return createInsertOperation(0)
  if (reader.accept('insert ')) return createInsertOperation(reader.readInt())
  throw reader.createError('command.unknown.argument')
}

/** Applies `edit` to the data of `target`. Fails if `edit` reports no changes. */
function modifyTarget(source: CommandSource, target: DataTarget, edit: (data: Compound) => number): number {
  const data = target.read()
  const changedCount = edit(data)
  if (changedCount === 0) throw createError('commands.data.merge.failed')
  target.write(data)
  source.output?.broadcast(translate(`commands.data.${target.kind}.modified`, target.getDisplayName()))
  return changedCount
}

function getTags(target: DataTarget, path: NbtPath | undefined): Tag[] {
  return path ? path.get(target.read()) : [target.read()]
}

export function getSingleTag(target: DataTarget, path: NbtPath | undefined): Tag {
  const tags = getTags(target, path)
  if (tags.length > 1) throw createError('commands.data.get.multiple')
  return tags[0] as Tag
}

function getSubstring(tag: Tag, start: number, end: number | undefined, version: GameVersion): string {
  if (typeof tag !== 'string' && !isNumeric(tag))
    throw createError('commands.data.modify.expected_value', printTag(tag, version))
  const text = tagAsString(tag, version)
  const [from = 0, to = 0] = [start, end ?? text.length].map((index) => (index < 0 ? text.length + index : index))
  if (from < 0 || to > text.length || from > to) throw createError('commands.data.modify.invalid_substring', from, to)
  return text.slice(from, to)
}

/** Returns the floor of a numeric tag, or the length of any other tag. */
function toCommandResult(tag: Tag): number {
  if (isNumeric(tag)) return toInt(Math.floor(toNumber(tag)))
  return typeof tag === 'string' ? tag.length : isCompound(tag) ? tag.size : (getElements(tag)?.length ?? 0)
}

const MODIFY = ['data modify', dataTarget, nbtPath, operation] as const

export const dataCommands = [
  command(['data get', dataTarget, OPTIONAL, nbtPath], (source, getTarget, path) => {
    const target = getTarget(source)
    const tag = getSingleTag(target, path)
    const text = prettyPrintTag(tag, source.context.version)
    source.output?.reply(translate(`commands.data.${target.kind}.query`, target.getDisplayName(), text))
    return path ? toCommandResult(tag) : 1
  }),
  command(['data get', dataTarget, nbtPath, double], (source, getTarget, path, scale) => {
    const target = getTarget(source)
    const tag = getSingleTag(target, path)
    if (!isNumeric(tag)) throw createError('commands.data.get.invalid', path.text)
    const result = toCommandResult(toNumber(tag) * scale)
    source.output?.reply(
      translate(`commands.data.${target.kind}.get`, path.text, target.getDisplayName(), scale.toFixed(2), result),
    )
    return result
  }),
  command(['data merge', dataTarget, nbtCompound], (source, getTarget, patch) =>
    modifyTarget(source, getTarget(source), (data) => Number(mergeInto(data, patch))),
  ),
  command(['data remove', dataTarget, nbtPath], (source, getTarget, path) =>
    modifyTarget(source, getTarget(source), (data) => path.remove(data)),
  ),
  command([...MODIFY, 'value', nbtTag], (source, getTarget, path, apply, value) =>
    modifyTarget(source, getTarget(source), (data) => apply(data, path, [copyTag(value)], source.context.version)),
  ),
  command([...MODIFY, 'from', dataTarget, OPTIONAL, nbtPath], (source, getTarget, path, apply, from, fromPath) => {
    // Reading an entity's data already returns a copy.
    const origin = from(source)
    const values = getTags(origin, fromPath).map((tag) => (origin.kind === 'entity' ? tag : copyTag(tag)))
    return modifyTarget(source, getTarget(source), (data) => apply(data, path, values, source.context.version))
  }),
  command(
    [...MODIFY, 'string', dataTarget, OPTIONAL, nbtPath, integer, integer],
    (source, getTarget, path, apply, from, fromPath, start = 0, end) => {
      const { version } = source.context
      const values = getTags(from(source), fromPath).map((tag) => getSubstring(tag, start, end, version))
      return modifyTarget(source, getTarget(source), (data) => apply(data, path, values, version))
    },
  ),
]
