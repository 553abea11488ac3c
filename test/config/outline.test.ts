import { isDeepStrictEqual } from 'node:util'
import { expect, test } from 'vitest'
import { loadConfig, requireConfig } from '../../src/config/load.ts'
import { formatRemovals, listRemovals } from '../../src/config/outline.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { CHANCES, copyDefaultConfig, readDefaultFile, writeFiles } from './fixtures.ts'

const original = requireConfig(SHIPPED_CONFIGS)

test.for(['lucky-drops/rewards.yml', 'rules.yml', CHANCES])(
  'every truncation of %s between lines that changes the rules is a removal',
  (file) => {
    const directory = copyDefaultConfig()
    const lines = readDefaultFile(file).split('\n')
    let changedCount = 0
    for (const [index, line] of lines.entries()) {
      if (/^\s*(#|$)/.test(line)) continue
      const { config } = loadConfig(writeFiles(directory, { [file]: lines.slice(0, index).join('\n') }))
      if (!config || isDeepStrictEqual(config.rules, original.rules)) continue
      changedCount++
      expect(listRemovals(original.outlines, config.outlines), line).not.toEqual([])
      expect(listRemovals(config.outlines, original.outlines), line).toEqual([])
    }
    expect(changedCount).toBeGreaterThan(2)
  },
)

test('names a removed file and a removed list entry', () => {
  const { outlines } = requireConfig(SHIPPED_CONFIGS, {
    'fortune.yml': null,
    'trading-cards/data/packs.yml': { 'starter-pack': { content: ['common:4:default'] } },
  })
  expect(formatRemovals(listRemovals(original.outlines, outlines))).toBe(
    '  trading-cards/data/packs.yml: 1 item of the list starter-pack.content\n  fortune.yml: the whole file',
  )
})
