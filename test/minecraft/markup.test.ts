import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseColorCodes } from '../../src/minecraft/color-codes.ts'
import { parseMiniMessage } from '../../src/minecraft/mini-message.ts'
import { wrapText } from '../../src/minecraft/spans.ts'
import { toPlainText } from '../../src/minecraft/text.ts'

const PROPERTY_OPTIONS = { seed: 1, numRuns: 300 }
const markupArbitrary = fc.string({
  unit: fc.constantFrom(
    ...`<>/:'"\\&§#{ a6卡`.split(''),
    '<red>',
    '</red>',
    '<gradient>',
    '<hover:show_text:',
    '<name>',
  ),
})

describe('colour codes', () => {
  test.each(['&#FF8c1a', '§#ff8c1a', '&x&f&f&8&c&1&a', '§x§F§F§8§C§1§A', '{#ff8c1a}', '#ff8c1a'])(
    'parses %s as a hex colour',
    (code) => {
      expect(parseColorCodes(`${code}龙`)).toEqual([{ text: '龙', color: '#ff8c1a' }])
    },
  )

  test('a colour resets decorations, and &r resets the colour too', () => {
    expect(parseColorCodes('&6&La§cb&rc')).toEqual([
      { text: 'a', color: 'gold', bold: true },
      { text: 'b', color: 'red' },
      { text: 'c' },
    ])
  })

  test.each(['Tom & Jerry', 'Card #100000', '&z &#12 &', '<red>'])('keeps %s as literal text', (text) => {
    expect(parseColorCodes(text)).toEqual([{ text }])
  })
})

describe('MiniMessage', () => {
  test('nests, closes and resets', () => {
    expect(parseMiniMessage('<GREY>a<b><color:#FF0000>b</color><!i>c</bold>d<reset>e<br>')).toEqual([
      { text: 'a', color: 'gray' },
      { text: 'b', color: '#ff0000', bold: true },
      { text: 'c', color: 'gray', bold: true, italic: false },
      { text: 'd', color: 'gray' },
      { text: 'e' },
      { text: '\n' },
    ])
  })

  test('interpolates a gradient per grapheme', () => {
    expect(parseMiniMessage('<gradient:black:#ffffff>a👩‍🌾c</gradient>')).toEqual([
      { text: 'a', color: '#000000' },
      { text: '👩‍🌾', color: '#808080' },
      { text: 'c', color: '#ffffff' },
    ])
  })

  test('reads links, hovers and translations', () => {
    expect(parseMiniMessage("<click:open_url:https://a.test/b><hover:show_text:'<red>it\\'s'><lang:item.x>")).toEqual([
      {
        translate: 'item.x',
        click: { action: 'open_url', value: 'https://a.test/b' },
        hover: expect.anything(),
      },
    ])
    expect(toPlainText(parseMiniMessage("<hover:show_text:'<red>it\\'s'>x")[0]!.hover!)).toBe("it's")
  })

  test("fills LuckyDrops' placeholders", () => {
    const spans = parseMiniMessage('<tc><tier></tc> <clicks>', {
      tc: { style: { color: 'gold' } },
      tier: 'Epic',
      clicks: '3',
    })
    expect(spans).toEqual([{ text: 'Epic', color: 'gold' }, { text: ' ' }, { text: '3' }])
  })

  test.each(['<3 you', '<nonsense>', '</red>', 'R&D', '<constructor>', '1 < 2 > 0'])(
    'keeps %s as literal text',
    (text) => {
      expect(toPlainText(parseMiniMessage(text))).toBe(text)
    },
  )

  test('applies & colour codes if the text starts with one', () => {
    expect(parseMiniMessage('&6Gold')).toEqual([{ text: 'Gold', color: 'gold' }])
  })

  test('never reads a substituted value as markup', async () => {
    const property = fc.property(markupArbitrary, (name) => {
      expect(parseMiniMessage('<blue><name>', { name })).toEqual(name ? [{ text: name, color: 'blue' }] : [])
    })
    await fc.assert(property, PROPERTY_OPTIONS)
  })

  test('keeps the ordinary text around any markup', async () => {
    const property = fc.property(markupArbitrary, (text) => {
      expect(toPlainText(parseMiniMessage(`start ${text} end`))).toMatch(/^start .* end$/s)
    })
    await fc.assert(property, PROPERTY_OPTIONS)
  })
})

describe('wrapping', () => {
  test('breaks at spaces, line ends and inside long words', () => {
    expect(wrapText('one two three\n一二三四五六七八九', 7).map(toPlainText)).toEqual([
      'one two',
      'three',
      '一二三四五六七',
      '八九',
    ])
  })

  test('removes only spaces, and never exceeds the width', async () => {
    const property = fc.property(markupArbitrary, fc.integer({ min: 1, max: 30 }), (text, width) => {
      const lines = wrapText(text, width).map(toPlainText)
      expect(lines.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''))
      expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(width)
    })
    await fc.assert(property, PROPERTY_OPTIONS)
  })
})
