import { NbtTag } from 'deepslate/nbt'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { getDialect } from '../../src/minecraft/dialect.ts'
import { formatLivingPlayerSelector, formatPlayerSelector } from '../../src/minecraft/selectors.ts'
import { TypedNumber, writeSnbt } from '../../src/minecraft/snbt.ts'
import { DECORATIONS } from '../../src/minecraft/spans.ts'
import { type Span, toSpans, writeText } from '../../src/minecraft/text.ts'
import { CommandFixture } from '../sandbox/command-fixture.ts'

const PROPERTY_OPTIONS = { seed: 1, numRuns: 300 }
const [OLD_DIALECT, NEW_DIALECT] = [getDialect('1.21.4'), getDialect('26.1')]

const edgeCaseText = fc.constantFrom(
  ...`"'\\§\n\r\t\0\x7f {}[]:,$()@`.split(''),
  '\\u0041',
  '1b',
  'true',
  '卡',
  '🐉',
  'é',
)
const anyText = fc.string({
  unit: fc.oneof(edgeCaseText, fc.string({ unit: 'binary', minLength: 1, maxLength: 1 })),
})
const containsForbidden = (command: string) =>
  Buffer.from(command).some((byte) => byte < 0x20 || byte === 0x7f) || command.includes('§')

describe('dialects', () => {
  test.each([
    ['1.21', 48, false],
    ['1.21.3', 57, false],
    ['1.21.5', 71, true],
    ['1.21.10', 88, true],
    ['26.1.2', 101, true],
    ['26.3', 121, true],
  ])('%s has pack format %i', (version, packFormat, snbtText) => {
    expect(getDialect(version)).toMatchObject({ version, packFormat, snbtText })
  })

  test.each(['1.20.6', '1.21.12', '1.22', '25.1', '26.0', '26.4.', '26.4-snapshot-1', '264.1', '25w14a', ''])(
    'rejects version "%s"',
    (version) => {
      expect(() => getDialect(version)).toThrow(/from 1\.21 on/)
    },
  )
})

describe('SNBT', () => {
  test('is compact, and keeps types', () => {
    const value = {
      'a-b': 'word',
      'a:b': ['1b', 'TRUE', ''],
      n: 2 ** 31,
      l: 1n,
      f: new TypedNumber(7, 'f'),
      no: undefined,
    }
    expect(writeSnbt({ ...value, id: Int32Array.of(1, -2), on: true }, OLD_DIALECT)).toBe(
      '{a-b:word,"a:b":["1b","TRUE",""],n:2147483648d,l:1L,f:7f,id:[I;1,-2],on:1b}',
    )
    expect(() => writeSnbt(Number.NaN, NEW_DIALECT)).toThrow(RangeError)
  })

  test('round-trips through deepslate, with U+FFFD for forbidden characters on older servers', async () => {
    const property = fc.property(anyText, (text) => {
      const sendable = Array.from(text, (character) => (containsForbidden(character) ? '\ufffd' : character)).join('')
      expect(NbtTag.fromString(writeSnbt({ key: [text] }, OLD_DIALECT)).toSimplifiedJson()).toEqual({
        key: [sendable],
      })
    })
    await fc.assert(property, PROPERTY_OPTIONS)
  })

  test('sends any string unchanged to a newer server', async () => {
    const fixture = new CommandFixture('1.21.11')
    const property = fc.property(anyText, (text) => {
      fixture.run(`data modify storage t:t list append value ${writeSnbt(text, NEW_DIALECT)}`)
      fixture.run('tellraw Steve {nbt:"list[-1]",storage:"t:t"}')
      expect(fixture.takeChatLines()).toEqual([text])
    })
    await fc.assert(property, PROPERTY_OPTIONS)
  })
})

describe.each([OLD_DIALECT, NEW_DIALECT])('on $version', (dialect) => {
  test('output never contains a forbidden character or an unpaired surrogate', async () => {
    const malformedText = fc.tuple(anyText, fc.constantFrom('', '\ud83d', '\udc09')).map((parts) => parts.join(''))
    const property = fc.property(malformedText, (text) => {
      const span: Span = { text, hover: text, click: { action: 'suggest_command', value: text } }
      const command = [writeSnbt({ [text]: text }, dialect), writeText(span, dialect), formatPlayerSelector(text)].join(
        ' ',
      )
      expect(containsForbidden(command)).toBe(false)
      expect(Buffer.from(command).toString()).toBe(command)
    })
    await fc.assert(property, PROPERTY_OPTIONS)
  })

  test('each character is rendered with exactly its own style', async () => {
    const fixture = new CommandFixture(dialect.version)
    const style = { color: fc.constantFrom('red', '#12ab34'), bold: fc.boolean(), italic: fc.boolean() }
    const spans = fc.array(fc.record({ text: anyText, ...style }, { requiredKeys: ['text'] }))
    const property = fc.property(spans, (text) => {
      fixture.run(`tellraw Steve ${writeText(text, dialect)}`)
      expect(renderCharacters(fixture.takeMessages()[0] as Component)).toEqual(
        toSpans(text).flatMap((span) => renderCharacters(span as Component)),
      )
    })
    await fc.assert(property, PROPERTY_OPTIONS)
  })

  test('the text after a link does not inherit its click and hover events', () => {
    const link: Span = { text: '[Tap]', click: { action: 'run_command', value: '/trigger x' }, hover: 'Go' }
    expect(writeText([link, ' now'], dialect)).toBe(
      dialect === NEW_DIALECT
        ? '["",{text:"[Tap]",click_event:{action:run_command,command:"/trigger x"},hover_event:{action:show_text,value:Go}}," now"]'
        : '["",{"text":"[Tap]","clickEvent":{"action":"run_command","value":"/trigger x"},"hoverEvent":{"action":"show_text","contents":"Go"}}," now"]',
    )
  })

  test.each(['.Alex', '*Alex B', '!Steve', 'x],type=cow'])('a selector matches only the player %s', (name) => {
    const fixture = new CommandFixture(dialect.version)
    const player = fixture.join(name)
    fixture.run(`tag ${formatPlayerSelector(name)} add one`, `tag ${formatLivingPlayerSelector(name)} add two`)
    expect([[...player.tags], [...fixture.steve.tags]]).toEqual([['one', 'two'], []])
  })
})

type Component = string | Component[] | { text: string; color?: string; extra?: Component[]; [key: string]: unknown }

/** Renders as the client does: children inherit styles, and the first element of a list is the parent. */
function renderCharacters(component: Component, inherited: object = {}): string[] {
  if (typeof component === 'string') return renderCharacters({ text: component }, inherited)
  if (Array.isArray(component))
    return renderCharacters({ text: component[0] as string, extra: component.slice(1) }, inherited)
  const { text, extra = [], ...ownStyle } = component
  const style: Record<string, unknown> = { ...inherited, ...ownStyle }
  const styleKey = [style.color, ...DECORATIONS.filter((name) => style[name])].join()
  return [
    ...text.split('').map((unit) => `${unit} ${styleKey}`),
    ...extra.flatMap((child) => renderCharacters(child, style)),
  ]
}
