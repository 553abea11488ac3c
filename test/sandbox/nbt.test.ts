import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { getGameVersion } from '../../src/sandbox/game-version.ts'
import { NbtPath } from '../../src/sandbox/nbt/nbt-path.ts'
import { prettyPrintTag } from '../../src/sandbox/nbt/pretty-print.ts'
import { formatMacroArgument, printTag } from '../../src/sandbox/nbt/print.ts'
import { readTag } from '../../src/sandbox/nbt/snbt.ts'
import type { Tag } from '../../src/sandbox/nbt/tag.ts'
import { parseAll } from '../../src/sandbox/syntax/string-reader.ts'
import { toPlainText } from '../../src/sandbox/syntax/text.ts'

const [legacy, modern] = [getGameVersion('1.21.4'), getGameVersion('1.21.11')]
const parseTag = (text: string, version = modern): Tag =>
  parseAll(text, { version, level: 0 }, (reader) => readTag(reader))
const parsePath = (text: string, version = modern): NbtPath =>
  parseAll(text, { version, level: 0 }, (reader) => new NbtPath(reader))
const REJECTED = undefined

describe('SNBT', () => {
  test.each([
    ['{ b : 1b , a:[1L,2l],}', '{a:[1L,2L],b:1b}', '{a:[1L,2L],b:1b}'],
    ['[1.,.5d,1e8d,-0.25]', '[1.0d,0.5d,1.0E8d,-0.25d]', '[1.0d,0.5d,1.0E8d,-0.25d]'],
    ['0.1f', '0.1f', '0.1f'],
    ['true', '1b', '1b'],
    ['2147483648', '"2147483648"', REJECTED],
    ['300b', '"300b"', REJECTED],
    ['007', '"007"', REJECTED],
    ['1st', '"1st"', REJECTED],
    ['1e3', '"1e3"', '1000.0d'],
    ['0xFF', '"0xFF"', '255'],
    ['1_000', '"1_000"', '1000'],
    ['255ub', '"255ub"', '-1b'],
    ['[1,"a"]', REJECTED, '[1,"a"]'],
    ['[B;1,2]', REJECTED, '[B;1B,2B]'],
    ['[I;1L]', REJECTED, REJECTED],
    [String.raw`"a\nb"`, REJECTED, String.raw`"a\nb"`],
    [String.raw`"\u00a7"`, REJECTED, '"§"'],
    [String.raw`"it\'s"`, REJECTED, `"it's"`],
    [String.raw`"say \"hi\" \\"`, String.raw`'say "hi" \\'`, String.raw`'say "hi" \\'`],
    ['{1a:1,"a:b":2}', '{1a:1,"a:b":2}', '{"1a":1,"a:b":2}'],
    ['{a:minecraft:stone}', REJECTED, REJECTED],
    ['{"":1}', REJECTED, REJECTED],
    ['"open', REJECTED, REJECTED],
  ])('%s', (text, before, since) => {
    for (const [version, expected] of [
      [legacy, before],
      [modern, since],
    ] as const) {
      if (expected === REJECTED) expect(() => parseTag(text, version)).toThrow(/^(?:argument|parsing|snbt)\./)
      else expect(printTag(parseTag(text, version), version)).toBe(expected)
    }
  })

  test('any string round-trips through printing and parsing', async () => {
    const text = fc.string({ unit: fc.constantFrom('"', "'", '\\', '\n', '\0', 'n', 'é', '龍', '$', ' ') })
    await fc.assert(
      fc.property(
        text,
        fc.constantFrom(legacy, modern),
        (value, version) => parseTag(printTag(value, version), version) === value,
      ),
      { seed: 1 },
    )
  })

  test('macro arguments are formatted without quotes or suffixes', () => {
    const pasted = ['"a b"', '1b', '5L', '0.5d', '-2f', '{a:"b"}'].map((text) =>
      formatMacroArgument(parseTag(text), modern),
    )
    expect(pasted).toEqual(['a b', '1', '5', '.5', '-2', '{a:"b"}'])
  })

  test('pretty printing adds spaces, uses hash order for keys, and truncates long lists', () => {
    expect(toPlainText(prettyPrintTag(parseTag('{id:"a",count:1,u:[I;1,2]}'), modern), modern)).toBe(
      '{u: [I; 1, 2], count: 1, id: "a"}',
    )
    expect(
      toPlainText(
        prettyPrintTag(
          Array.from({ length: 129 }, (_, index) => index),
          modern,
        ),
        modern,
      ),
    ).toMatch(/ 126, 127, <\.\.\.>]$/)
  })
})

describe('NBT paths', () => {
  const SAMPLE = '{a:{b:1},list:[{id:1,v:"x"},{id:2,v:"y"}],"x.y":[I;7,8]}'

  test.each([
    ['a.b', '[1]'],
    ['a{b:1}.b', '[1]'],
    ['a{b:1b}', '[]'],
    ['list[].v', '["x","y"]'],
    ['list[-1].id', '[2]'],
    ['list[{id:1}].v', '["x"]'],
    ['list[2]', '[]'],
    ['{list:[{id:2}]}.a.b', '[1]'],
    ['{list:[]}', '[]'],
    ['"x.y"[1]', '[8]'],
  ])('%s finds %s', (text, expected) => {
    expect(printTag(parsePath(text).find(parseTag(SAMPLE)), modern)).toBe(expected)
  })

  test('set creates missing parents, and counts only changed values', () => {
    const root = parseTag('{}')
    expect(parsePath('a.list[{id:3}].v').set(root, 5)).toBe(1)
    expect(parsePath('a.list[{id:3}].v').set(root, 5)).toBe(0)
    expect(printTag(root, modern)).toBe('{a:{list:[{id:3,v:5}]}}')
  })

  test('a list accepts mixed types only from 1.21.5', () => {
    expect(parsePath('a', legacy).insert(parseTag('{a:[1]}'), -1, ['x'])).toBe(0)
    expect(parsePath('a', modern).insert(parseTag('{a:[1]}'), -1, ['x'])).toBe(1)
  })

  test('remove with a filter deletes every match', () => {
    const root = parseTag('{a:[{k:1},{k:2},{k:1,z:0}]}')
    expect(parsePath('a[{k:1}]').remove(root)).toBe(2)
    expect(printTag(root, modern)).toBe('{a:[{k:2}]}')
  })
})
