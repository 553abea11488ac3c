import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { DEFAULT_MESSAGES } from '../../src/config/messages.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { UiFixture } from './fixture.ts'

describe('MessageFormatter', () => {
  test('the default messages.yml equals DEFAULT_MESSAGES', () => {
    expect(parse(readFileSync(join(SHIPPED_CONFIGS, 'messages.yml'), 'utf8'))).toEqual(DEFAULT_MESSAGES)
  })

  test('reloaded messages keep non-Latin text and color codes, at any length', async () => {
    const fixture = await UiFixture.open()
    const alex = fixture.join()
    const longLabel = '收藏册'.repeat(150)
    fixture.reload({
      'messages.yml': { 'menu-title': '&c掉落 §aЛут &#12abefÉtoile', 'button-album': `[${longLabel}]` },
    })
    expect(await alex.openMenu(longLabel)).toContain('Common 0/16')
    const findColor = (word: string) => alex.spans.find(({ text }) => text.includes(word))?.color
    expect(['掉落', 'Лут', 'Étoile'].map(findColor)).toEqual(['red', 'green', '#12abef'])
  })
})
