import { tagMatches } from '../../nbt/compare.ts'
import { readCompoundTag, readEntries } from '../../nbt/snbt.ts'
import { createUnsupportedError } from '../../syntax/command-error.ts'
import type { StringReader } from '../../syntax/string-reader.ts'
import { toPlainText } from '../../syntax/text.ts'
import { getEntityName } from '../../world/display-names.ts'
import { GAME_MODES, Player } from '../../world/player.ts'
import { doubleRange, inRange, integerRange, resource } from './basic.ts'
import { type EntityTest, ORDERS, type Selector } from './selector.ts'

/** Parsers of the options that `!` can negate. Each returns an entity test. */
const NEGATABLE_OPTIONS: Record<string, (reader: StringReader, selector: Selector, negated: boolean) => EntityTest> = {
  name(reader) {
    const name = reader.readString()
    return (entity) => toPlainText(getEntityName(entity), entity.world.version) === name
  },
  tag(reader) {
    const tag = reader.readWord()
    return ({ tags }) => (tag === '' ? tags.size === 0 : tags.has(tag))
  },
  nbt(reader) {
    const pattern = readCompoundTag(reader)
    return (entity) => tagMatches(pattern, entity.toNbt())
  },
  type(reader, selector, negated) {
    if (reader.peek() === '#') throw createUnsupportedError('type tags in selectors')
    const type = resource('entity_type', 'argument.entity.options.type.invalid')(reader)
    selector.playersOnly ||= type === 'player' && !negated
    return (entity) => entity.type === type
  },
  gamemode(reader, selector) {
    const mode = reader.readWord()
    if (!GAME_MODES.some((candidate) => candidate === mode))
      throw reader.createError('argument.entity.options.mode.invalid', mode)
    selector.playersOnly = true
    selector.tests.push((entity) => entity instanceof Player)
    return (entity) => (entity as Player).gameMode === mode
  },
}

/** Parsers of the options that may appear only once. */
const SINGLE_USE_OPTIONS: Record<string, (reader: StringReader, selector: Selector) => void> = {
  ...Object.fromEntries(
    (['x', 'y', 'z', 'dx', 'dy', 'dz'] as const).map((key) => [
      key,
      (reader: StringReader, selector: Selector) => {
        selector.volume[key] = reader.readDouble()
        selector.sameDimension = true
      },
    ]),
  ),
  distance(reader, selector) {
    const { min, max } = (selector.distance = doubleRange(reader))
    if (max < 0 || (min < 0 && min > -Infinity)) throw reader.createError('argument.entity.options.distance.negative')
    selector.sameDimension = true
  },
  limit(reader, selector) {
    selector.limit = reader.readInt()
    if (selector.limit < 1) throw reader.createError('argument.entity.options.limit.toosmall')
  },
  sort(reader, selector) {
    const name = reader.readWord()
    const order = ORDERS.find((candidate) => candidate === name)
    if (!order) throw reader.createError('argument.entity.options.sort.irreversible', name)
    selector.order = order
  },
  scores(reader, selector) {
    reader.expect('{')
    readEntries(reader, '}', () => {
      const objective = reader.readWord()
      if (!reader.acceptSpaced('=')) throw reader.createError('parsing.expected', '=')
      const range = integerRange(reader)
      selector.tests.push((entity, { context }) =>
        inRange(range, context.scoreboard.objectives.get(objective)?.scores.get(entity.scoreHolder) ?? NaN),
      )
    })
  },
}

const UNSUPPORTED_OPTIONS = ['team', 'level', 'x_rotation', 'y_rotation', 'predicate', 'advancements']

/** Reads the options after `[` into `selector`. An option in `inapplicableKeys` is a syntax error. */
export function readOptions(reader: StringReader, selector: Selector, inapplicableKeys: Set<string>): void {
  const negatedKeys = new Set<string>()
  readEntries(reader, ']', () => {
    const key = reader.readString()
    if (UNSUPPORTED_OPTIONS.includes(key)) throw createUnsupportedError(`the selector option ${key}`)
    if (!Object.hasOwn(SINGLE_USE_OPTIONS, key) && !Object.hasOwn(NEGATABLE_OPTIONS, key))
      throw reader.createError('argument.entity.options.unknown', key)
    if (inapplicableKeys.has(key)) throw reader.createError('argument.entity.options.inapplicable', key)
    if (!reader.acceptSpaced('=')) throw reader.createError('argument.entity.options.valueless', key)
    const readTest = NEGATABLE_OPTIONS[key]
    if (!readTest) {
      inapplicableKeys.add(key)
      return SINGLE_USE_OPTIONS[key]?.(reader, selector)
    }
    const negated = reader.acceptSpaced('!')
    if (['name', 'type', 'gamemode'].includes(key)) {
      if (!negated && negatedKeys.has(key)) throw reader.createError('argument.entity.options.inapplicable', key)
      if (negated) negatedKeys.add(key)
      else inapplicableKeys.add(key)
    }
    const test = readTest(reader, selector, negated)
    selector.tests.push(negated ? (entity, source) => !test(entity, source) : test)
  })
}
