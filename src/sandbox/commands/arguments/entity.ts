import { createError } from '../../syntax/command-error.ts'
import type { StringReader } from '../../syntax/string-reader.ts'
import type { Entity } from '../../world/entity.ts'
import type { Player } from '../../world/player.ts'
import type { Argument, Resolver } from '../tree/grammar.ts'
import { readOptions } from './selector-options.ts'
import { Selector } from './selector.ts'

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i
const MAX_NAME_LENGTH = 16

const SELECTOR_DEFAULTS: Record<string, Partial<Selector>> = {
  a: { playersOnly: true },
  p: { playersOnly: true, limit: 1, order: 'nearest' },
  r: { playersOnly: true, limit: 1, order: 'random' },
  e: {},
  n: { limit: 1, order: 'nearest' },
  s: { isSelf: true, limit: 1, lookUp: (source) => source.entity },
}

export function readSelector(reader: StringReader): Selector {
  if (!reader.accept('@')) return readNameOrUuid(reader)
  if (reader.context.level < 2) throw reader.createError('argument.entity.selector.not_allowed')
  const kind = reader.match(/./y)
  if (!SELECTOR_DEFAULTS[kind]) throw reader.createError('argument.entity.selector.unknown', `@${kind}`)
  const selector = Object.assign(new Selector(), SELECTOR_DEFAULTS[kind])
  if (kind === 'e' || kind === 'n') selector.tests.push((entity) => entity.alive)
  const inapplicable = selector.isSelf ? ['limit', 'sort'] : selector.playersOnly ? ['type'] : []
  if (reader.accept('[')) readOptions(reader, selector, new Set(inapplicable))
  return selector
}

function readNameOrUuid(reader: StringReader): Selector {
  const name = reader.readString()
  const selector = new Selector()
  selector.limit = 1
  selector.playersOnly = !UUID.test(name)
  if (selector.playersOnly && (name === '' || name.length > MAX_NAME_LENGTH))
    throw reader.createError('argument.entity.invalid')
  selector.lookUp = ({ context: { world } }) =>
    selector.playersOnly ? world.findPlayer(name) : world.entitiesByUuid.get(name.toLowerCase())
  return selector
}

function createTargetsParser<T extends Entity>(
  kind: 'entity' | 'player',
  count: 'any' | 'some' | 'one',
): Argument<Resolver<T[]>> {
  return (reader) => {
    const selector = readSelector(reader)
    if (count === 'one' && selector.limit > 1) throw reader.createError(`argument.${kind}.toomany`)
    if (kind === 'player' && !selector.playersOnly && !selector.isSelf)
      throw reader.createError('argument.player.entities')
    if (kind === 'player' && selector.isSelf) selector.tests.push(({ type }) => type === 'player')
    return (source) => {
      const matches = selector.find(source) as T[]
      if (matches.length === 0 && count !== 'any') throw createError(`argument.entity.notfound.${kind}`)
      return matches
    }
  }
}

function selectFirst<T>(argument: Argument<Resolver<T[]>>): Argument<Resolver<T>> {
  return (reader) => {
    const resolve = argument(reader)
    return (source) => resolve(source)[0] as T
  }
}

/** Except for `optionalEntities`, these fail when the selector matches nothing. */
export const entities = createTargetsParser('entity', 'some')
export const optionalEntities = createTargetsParser('entity', 'any')
export const entity = selectFirst(createTargetsParser('entity', 'one'))
export const players = createTargetsParser<Player>('player', 'some')
export const player = selectFirst(createTargetsParser<Player>('player', 'one'))

/** Parses player names. The players do not have to be online. */
export const profiles: Argument<Resolver<string[]>> = (reader) => {
  if (reader.peek() !== '@') {
    const name = reader.readUntilSpace()
    return () => [name]
  }
  const resolve = players(reader)
  return (source) => resolve(source).map(({ name }) => name)
}
