import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { loadConfig, requireConfig } from '../../src/config/load.ts'
import { importPluginConfig } from '../../src/config/migrate/import-plugin-config.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { Engine } from '../../src/engine/engine.ts'
import { getTotalDistribution } from '../../src/engine/loot.ts'
import { CHANCES, createConfigDirectory, copyDefaultConfig } from '../config/fixtures.ts'

const SHARED_DIRECTORY = join(import.meta.dirname, '../../../shared')
const PLUGIN_DIRECTORY = join(SHARED_DIRECTORY, 'data/trading-cards-5.8')
const readSharedFile = (path: string): string => readFileSync(join(SHARED_DIRECTORY, path), 'utf8')

const cardExamples = [...readSharedFile('reference/spec-card-chances.txt').matchAll(/```yaml\n(.*?)```/gs)].map(
  (match) => match[1]!,
)
const luckySpec = readSharedFile('reference/spec-lucky-chance-modes.txt')
const EXAMPLES = [
  ['card weights', CHANCES, cardExamples[1]!],
  ['card chances and weights', CHANCES, cardExamples.join('\n')],
  ['simple mode', 'lucky-drops/chances.yml', /^mode: simple\n\nsimple:.*?(?=\nRules:)/ms.exec(luckySpec)![0]],
  ['advanced mode', 'lucky-drops/chances.yml', /^mode: advanced\n.*?(?=\n•)/ms.exec(luckySpec)![0]],
]

function listWarningsAndErrors(directory: string): unknown[] {
  return loadConfig(directory).diagnostics.filter(({ severity }) => severity !== 'info')
}

test.each(EXAMPLES)(
  'the %s example loads without warnings, both alone and merged with the default config',
  (_name, file, text) => {
    expect(listWarningsAndErrors(createConfigDirectory({ [file]: text }))).toEqual([])
    expect(listWarningsAndErrors(copyDefaultConfig({ [file]: text }))).toEqual([])
  },
)

test('the card chances example loads alone, with a warning because it has no rarity weights', () => {
  const directory = createConfigDirectory({ [CHANCES]: cardExamples[0]! })
  expect(listWarningsAndErrors(directory)).toMatchObject([{ severity: 'warning', code: 'pays-nobody' }])
})

test.each([createConfigDirectory, copyDefaultConfig])(
  'a copy of the TradingCards config directory loads without warnings',
  (createDirectory) => {
    const files = readdirSync(PLUGIN_DIRECTORY, { recursive: true, encoding: 'utf8' }).filter((path) =>
      path.endsWith('.yml'),
    )
    const directory = createDirectory(
      Object.fromEntries(files.map((path) => [`trading-cards/${path}`, readFileSync(join(PLUGIN_DIRECTORY, path))])),
    )
    expect(listWarningsAndErrors(directory)).toEqual([])
    const engine = new Engine(requireConfig(directory).rules)
    expect([engine.rules.cards?.cards.length, engine.getActiveCards(0).length]).toEqual([136, 98])
  },
)

test('importing the TradingCards config directory preserves its cards and weights', () => {
  const directory = createConfigDirectory()
  const { differences } = importPluginConfig(PLUGIN_DIRECTORY, directory)
  expect(listWarningsAndErrors(directory)).toEqual([])
  expect(differences.filter((line) => line.includes('only a money price'))).toHaveLength(3)
  const { cards } = requireConfig(directory).rules
  expect(cards?.cards).toHaveLength(136)
  expect(cards?.rarities.map(({ weights }) => weights.hostile)).toEqual([100_000, 20_000, 1000, 10, 1])
})

test("the pocketmine preset matches PocketMine's exact yield distributions", () => {
  type ExpectedOdds = Record<string, Record<string, Record<string, Record<string, number>>>>
  const expected: ExpectedOdds = JSON.parse(readSharedFile('data/exact-odds.json')).break
  const engine = new Engine(requireConfig(SHIPPED_CONFIGS, { 'fortune.yml': { preset: 'pocketmine' } }).rules)
  expect(engine.rules.fortune?.yields.map(({ block }) => block).toSorted()).toEqual(Object.keys(expected).toSorted())
  for (const [block, levels] of Object.entries(expected)) {
    for (const [level, items] of Object.entries(levels)) {
      const loot = engine.getLoot({ kind: 'break', block, fortune: Number(level) }).direct
      for (const [item, odds] of Object.entries(items)) {
        const counts = getTotalDistribution(loot, (drop) =>
          drop.kind === 'item' && drop.item === item ? drop.count : 0,
        )
        for (const [count, probability] of Object.entries(odds)) {
          const actual = counts.probabilities[counts.values.indexOf(Number(count))]
          expect(actual, `${block} ${level} ${item} ${count}`).toBeCloseTo(probability, 12)
        }
      }
    }
  }
})
