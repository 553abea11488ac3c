import { describe, expect, test } from 'vitest'
import { loadConfig, requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import {
  CARDS,
  CHANCES,
  getDiagnostics,
  MINIMAL_CARD_FILES,
  MINIMAL_LUCKY_FILES,
  copyDefaultConfig,
} from './fixtures.ts'

describe('unknown files', () => {
  test.each([
    ['trading-cards/cards/set2.yml.txt', 'trading-cards/cards/set2.yml'],
    ['trading-cards/cards/set2.ym', 'trading-cards/cards/set2.yml'],
    ['trading-cards/cards/set2', 'trading-cards/cards/set2.yml'],
    ['trading-cards/cards/set2/a.yml', 'trading-cards/cards/a.yml'],
    ['trading-cards/cards.yml', CARDS],
    ['trading-cards/settings/world-blacklist.yml', 'trading-cards/lists/world-blacklist.yml'],
    ['trading-cards/data/drop-pools.yaml', 'trading-cards/settings/drop-pools.yml'],
    ['trading-cards/setting/general.yml', 'trading-cards/settings/general.yml'],
    ['trading-cards/chances.yml', CHANCES],
    ['trading-cards/data/pack.yml', 'trading-cards/data/packs.yml'],
    ['lucky-drops/fortune.yml', 'fortune.yml'],
    ['rewards.yml', 'lucky-drops/rewards.yml'],
    ['rules.yml.txt', 'rules.yml'],
    ['trading-cards/data/mine.yml', undefined],
  ])('reports %s and suggests the correct path', (file, suggestion) => {
    for (const diagnostics of [
      getDiagnostics({ ...MINIMAL_CARD_FILES, ...MINIMAL_LUCKY_FILES, [file]: '#' }),
      loadConfig(copyDefaultConfig({ [file]: '#' })).diagnostics,
    ]) {
      expect(diagnostics).toMatchObject([{ severity: 'warning', code: 'stray-file', file, line: 1, column: 1 }])
      expect(/mean "(.*)"/.exec(diagnostics[0]!.message)?.[1]).toBe(suggestion)
    }
  })

  test('reports a directory of unknown files with one warning', () => {
    const files = { 'trading-cards/old/a.yml': '#', 'trading-cards/old/data/b.yml': '#' }
    expect(getDiagnostics({ ...MINIMAL_CARD_FILES, ...files })).toMatchObject([{ file: 'trading-cards/old/a.yml' }])
  })

  test.each([
    `${CARDS}.bak`,
    `${CARDS}~`,
    'trading-cards/cards.bak/cards.yml',
    'trading-cards/cards/halloween.off/cards.yml',
    'trading-cards/CHANGELOG.txt',
    'trading-cards/cards/README.txt',
    'trading-cards/cards/art/zombie.png',
    'trading-cards/LICENSE',
    'trading-cards/data/decks.yml',
    'docker-compose.yml',
    'rules2.yml',
  ])('does not report %s', (file) => expect(loadConfig(copyDefaultConfig({ [file]: '#' })).diagnostics).toEqual([]))
})

describe('overrides', () => {
  test.each([
    ['chances.yml', {}, `mean "${CHANCES}" or "lucky-drops/chances.yml"?`],
    [`./${CHANCES}`, {}, `mean "${CHANCES}"?`],
    [CHANCES.replaceAll('/', '\\'), {}, `mean "${CHANCES}"?`],
    ['fortune', null, 'mean "fortune.yml"?'],
    ['tradingcards', null, 'mean "trading-cards"?'],
    ['trading-cards/cards/more.yaml', {}, 'mean "trading-cards/cards/more.yml"?'],
    ['trading-cards/cards/card.yml', null, `mean "${CARDS}"?`],
    ['lucky-drops', { 'config.yml': {} }, 'is a directory'],
  ])('rejects the path %s', (file, data, hint) => {
    expect(loadConfig(SHIPPED_CONFIGS, { [file]: data })).toMatchObject({
      diagnostics: [{ severity: 'error', code: 'unknown-key', file, line: 1, column: 1 }],
    })
    expect(() => requireConfig(SHIPPED_CONFIGS, { [file]: data })).toThrow(hint)
  })

  test('can add a card file and exclude another', () => {
    const extraCards = { cards: { rare: { extra: { series: 'default' } } } }
    const { rules } = requireConfig(SHIPPED_CONFIGS, {
      [CARDS]: null,
      'trading-cards/cards/more.yml': extraCards,
    })
    expect(rules.cards?.cards).toMatchObject([{ id: 'extra' }])
  })
})
