import { join } from 'node:path'
import { expect, test } from 'vitest'
import { requireConfig } from '../../src/config/load.ts'
import { importPluginConfig } from '../../src/config/migrate/import-plugin-config.ts'
import { Engine } from '../../src/engine/engine.ts'
import { Random } from '../../src/engine/random.ts'
import { createConfigDirectory, getDiagnostics } from './fixtures.ts'

const DEFAULT_TYPE = `max-clicks: 3
chances: { mode: simple, simple: { common: { common: 75, rare: 25 } } }
rarities: { common: { material: PLAYER_HEAD, texture: Y29tbW9u }, rare: {} }
rewards:
  common: [{ weight: 1, type: ITEM, material: BREAD }]
  rare: [{ weight: 1, type: ITEM, material: DIAMOND }]
preview-gui: {}
`
const VOTE_TYPE = `max-clicks: 1
display: { name: "Vote drop" }
chances: { mode: advanced, advanced: { upgrade-chances: { common: 1 } } }
rarities: { common: {}, gold: {} }
rewards:
  common: [{ weight: 1, type: ITEM, material: APPLE }]
  gold: [{ weight: 1, type: ITEM, material: GOLD_INGOT }]
`
const FILES = {
  'lucky-drops/config.yml': 'language: en_us',
  'lucky-drops/drops/default.yml': DEFAULT_TYPE,
  'lucky-drops/drops/a-vote.yml': VOTE_TYPE,
  'rules.yml': 'sources: [{ kill: zombie, chance: 1, lucky: a-vote/common }]',
}

test('each drop type has its own tiers, taps, chances and prizes', () => {
  const { rules, warnings } = requireConfig(createConfigDirectory(FILES))
  expect(warnings.filter(({ severity }) => severity !== 'info')).toEqual([])
  expect(rules.lucky.tiers.map(({ id }) => id)).toEqual(['common', 'rare', 'a-vote/common', 'a-vote/gold'])
  expect(rules.lucky.tiers[0]).toMatchObject({ material: 'player_head', texture: 'Y29tbW9u' })
  const engine = new Engine(rules)
  const { progression } = engine
  const getFinalTiers = (tier) => Object.fromEntries(progression.getFinalTierDistribution(progression.createDrop(tier)))
  expect(getFinalTiers('common')).toEqual({ common: expect.closeTo(0.75), rare: expect.closeTo(0.25) })
  expect(getFinalTiers('rare')).toEqual({ rare: 1 })

  const roll = (kind, drop) =>
    engine.roll({ kind, drop, player: { uuid: '', name: '' }, at: 0 }, new Random([1, 2, 3, 4]))
  const { drop } = roll('tap', progression.createDrop('a-vote/common'))
  expect(progression.getDropType(drop).display.name).toBe('Vote drop')
  expect(roll('open', drop).rewards).toMatchObject([{ item: 'gold_ingot' }])
})

test.each([
  ['a missing "chances"', VOTE_TYPE.replace(/chances: .*\n/, ''), { code: 'missing-key' }],
  ['a bad chance', VOTE_TYPE.replace('common: 1', 'common: 7'), { severity: 'error', line: 3 }],
  ["another type's rarity", VOTE_TYPE.replace('  gold: [', '  rare: ['), { code: 'unknown-rarity', line: 7 }],
])('%s is reported in its own file', (_title, text, diagnostic) => {
  const file = 'lucky-drops/drops/a-vote.yml'
  expect(getDiagnostics({ ...FILES, [file]: text })).toContainEqual(expect.objectContaining({ file, ...diagnostic }))
})

test("a source cannot name a type's rarity without the type", () => {
  const rules = 'sources: [{ kill: zombie, chance: 1, lucky: gold }]'
  expect(getDiagnostics({ ...FILES, 'rules.yml': rules })).toContainEqual(
    expect.objectContaining({ file: 'rules.yml', code: 'unknown-rarity', severity: 'error' }),
  )
})

test('init --from copies every drop type', () => {
  const plugin = createConfigDirectory({ 'drops/default.yml': DEFAULT_TYPE, 'drops/vote.yml': VOTE_TYPE })
  const directory = join(createConfigDirectory(), 'new')
  importPluginConfig(plugin, directory)
  expect(requireConfig(directory).rules.lucky.dropTypes).toMatchObject([{ id: 'vote', maxTaps: 1 }])
})
