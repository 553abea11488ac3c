import { expect, test } from 'vitest'
import { loadConfig, requireConfig } from '../../src/config/load.ts'
import { copyDefaultConfig } from './fixtures.ts'

const createDirectory = (entries) => copyDefaultConfig({ 'rules.yml': `grants:\n  Vote: ${entries}\n` })

test('reads every kind of entry', () => {
  const entries = `
    - { lucky: common, amount: 2 }
    - { pack: starter-pack }
    - { card: zombie, shiny: true }
    - { item: minecraft:EMERALD, amount: 4 }
    - { coins: 100 }
    - { command: /say %player% voted }
    - { rank: VIP, days: 30 }
    - { rank: voter }
    - { remove-rank: trial }`
  expect(requireConfig(createDirectory(entries)).rules.grants).toEqual([
    {
      id: 'vote',
      rewards: [
        { kind: 'lucky', tier: 'common', count: 2 },
        { kind: 'pack', pack: 'starter-pack', count: 1 },
        expect.objectContaining({ kind: 'card', id: 'zombie', shiny: true, count: 1 }),
        { kind: 'item', item: 'emerald', count: 4 },
        { kind: 'coins', count: 100 },
        { kind: 'command', commands: ['say <player> voted'], source: 'console' },
      ],
      rankChanges: [{ rank: 'vip', days: 30 }, { rank: 'voter' }, { rank: 'trial', days: 0 }],
    },
  ])
})

test.each([
  ['{ lucky: comon }', 'bad-value'],
  ['{ item: emerlad }', 'bad-value'],
  ['{ lucky: common, item: emerald }', 'conflicting-keys'],
  ['{ coins: 5, days: 30 }', 'conflicting-keys'],
  ['{ rank: vip, amount: 2 }', 'conflicting-keys'],
  ['{ rank: vip, days: 0 }', 'out-of-range'],
  ['{ amount: 2 }', 'missing-key'],
  ['{ command: "" }', 'missing-key'],
])('%s is the error %s', (entries, code) => {
  const errors = loadConfig(createDirectory(entries)).diagnostics.filter(({ severity }) => severity === 'error')
  expect(errors).toMatchObject([{ code, line: 2 }])
})
