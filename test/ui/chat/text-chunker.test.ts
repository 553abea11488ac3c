import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { toPlainText, type Span, toSpans, type Text } from '../../../src/minecraft/text.ts'
import { createTextCommands } from '../../../src/ui/chat/text-chunker.ts'
import { CommandFixture } from '../../sandbox/command-fixture.ts'
import { createFakeChatClient, type ReceivedSpan } from '../fake-chat-client.ts'
import { createFakeChannel } from '../fixture.ts'

const createStringArbitrary = (maxLength: number) =>
  fc.string({
    unit: fc.constantFrom(...Array.from('ab "\'\\\n{§'), '卡', '牌', 'ё', '🎁'),
    minLength: 1,
    maxLength,
    size: 'max',
  })
const color = fc.constantFrom(undefined, 'red', '#12abef')
const spanArbitrary = fc.record({
  text: createStringArbitrary(300),
  color,
  bold: fc.constantFrom(undefined, true),
  click: fc.constantFrom(undefined, {
    action: 'run_command',
    value: '/trigger dropwright set 9999999',
  } as const),
  hover: fc.option(fc.array(fc.record({ text: createStringArbitrary(200), color }), { minLength: 1, maxLength: 3 }), {
    nil: undefined,
  }),
})

const describeCharacters = (spans: readonly ReceivedSpan[]): string[] =>
  spans.flatMap(({ text, color: spanColor, command, hover }) =>
    Array.from(text, (character) => [character, character.trim() && spanColor, command, hover].join('|')),
  )

describe.each(['1.21.1', '1.21.11', '26.1'])('under a 256-character limit on %s', (version) => {
  const server = new CommandFixture(version, { profile: 'paper' })
  const channel = createFakeChannel(server, version)
  const client = createFakeChatClient(server, 'SixteenLetters16', () => {})
  const sendText = (text: Text): ReceivedSpan[] => {
    client.spans.length = 0
    for (const command of createTextCommands('tellraw SixteenLetters16', text, channel)) channel.send(command)
    return client.spans.slice(0, -1)
  }

  test('any text arrives complete, with the color, click and hover event of each character', async () => {
    await fc.assert(
      fc.property(fc.array(spanArbitrary, { minLength: 1, maxLength: 4 }), (spans: Span[]) => {
        const expected = toSpans(spans).map((span) => ({
          text: toPlainText(span),
          color: span.color,
          command: span.click?.value,
          hover: span.hover && toPlainText(span.hover),
        }))
        expect(describeCharacters(sendText(spans)).join()).toBe(describeCharacters(expected).join())
      }),
      { seed: 1, numRuns: 15 },
    )
  })

  test('short text takes one command', () => {
    expect(createTextCommands('tellraw @a', { text: 'Hello', color: 'red' }, channel)).toHaveLength(1)
  })

  test('drops a click event that exceeds the command limit, and keeps its text', () => {
    const click = { action: 'open_url', value: `https://example.com/${'a'.repeat(300)}` } as const
    expect(sendText({ text: 'Shop', click })).toEqual([{ text: 'Shop' }])
  })
})
