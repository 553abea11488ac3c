import { readFileSync } from 'node:fs'
import { strFromU8, strToU8, unzipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { requireConfig } from '../../src/config/load.ts'
import { CARD_FILES, SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import type { Card } from '../../src/engine/cards/rules.ts'
import { parseCardItems } from '../../src/minecraft/card-item-data.ts'
import { getDialect } from '../../src/minecraft/dialect.ts'
import { generateModelData } from '../../src/minecraft/generated-model-data.ts'
import { writeItemArgument } from '../../src/minecraft/items.ts'
import { buildResourcePack } from '../../src/resource-pack/build-resource-pack.ts'
import { CommandFixture } from '../sandbox/command-fixture.ts'

const defaultRules = requireConfig(SHIPPED_CONFIGS).rules
const numberedRules = requireConfig(SHIPPED_CONFIGS, { [CARD_FILES.general]: { 'generate-model-data': true } }).rules
const cardRules = numberedRules.cards!
const [zombie, skeleton] = cardRules.cards as [Card, Card]
const PAPER = 'minecraft:item/paper'

const createCustomData = (id: string, shiny: boolean | number) => ({
  'trading-cards': {
    'tc-card-id': id,
    'tc-card-rarity': 'common',
    'tc-card-series': 'default',
    'tc-card-shiny': shiny,
  },
})

/** Builds a pack, and selects models from it by the rules of the game's formats. */
function buildPack(version: string, cards: Card[], baseJson: Record<string, object> = {}) {
  const baseFiles = Object.entries(baseJson).map(([path, json]) => [path, strToU8(JSON.stringify(json))])
  const pack = buildResourcePack({ ...cardRules, cards }, new Map(), getDialect(version), Object.fromEntries(baseFiles))
  const files = unzipSync(pack.zip)
  const readJson = (path: string) => files[path] && JSON.parse(strFromU8(files[path]))
  const selectModel = (modelData = 0, customData?: object): string => {
    const evaluate = ({ model, cases, entries, fallback }): string =>
      model ??
      evaluate(
        (
          cases?.find(({ when }) => JSON.stringify(when) === JSON.stringify(customData)) ??
          entries?.findLast(({ threshold }) => Math.fround(threshold) <= Math.fround(modelData))
        )?.model ?? fallback,
      )
    const definition = readJson('assets/minecraft/items/paper.json')
    if (definition) return evaluate(definition.model)
    const { overrides } = readJson('assets/minecraft/models/item/paper.json')
    return overrides.findLast(({ predicate }) => predicate.custom_model_data <= modelData)?.model ?? PAPER
  }
  return { ...pack, files, readJson, selectModel }
}

describe.each(['1.21.1', '1.21.4', '26.3'])('on %s', (version) => {
  test('each number selects its own texture, and every other number selects paper', () => {
    const { files, readJson, selectModel } = buildPack(version, [zombie, skeleton])
    for (const card of [zombie, skeleton]) {
      const location = selectModel(card.modelData)
      expect(location).toMatch(new RegExp(`^dropwright:item/card/${card.id}_[\\da-f]{12}$`))
      const path = location.split(':')[1]
      expect(readJson(`assets/dropwright/models/${path}.json`).textures.layer0).toBe(location)
      expect(files[`assets/dropwright/textures/${path}.png`]).toBeDefined()
      const modelData = card.modelData!
      expect([modelData - 1, modelData + 1, 0, 7].map((number) => selectModel(number))).toEqual(Array(4).fill(PAPER))
    }
  })

  test("keeps the operator's numbers, models and metadata", () => {
    const model = { type: 'minecraft:model', model: 'own:card' }
    const baseJson = {
      'pack.mcmeta': { pack: { description: 'Own' } },
      ...(version === '1.21.1'
        ? {
            'assets/minecraft/models/item/paper.json': {
              overrides: [{ predicate: { custom_model_data: 7 }, model: model.model }],
            },
          }
        : {
            'assets/minecraft/items/paper.json': {
              model: { entries: [{ threshold: 7, model }], fallback: { model: PAPER } },
            },
          }),
    }
    const ownCard = { ...skeleton, modelData: 7 }
    const { selectModel, readJson, warnings } = buildPack(version, [zombie, ownCard], baseJson)
    expect(selectModel(7, createCustomData('skeleton', false))).toBe('own:card')
    expect(selectModel(zombie.modelData)).toContain('zombie')
    expect(selectModel()).toBe(PAPER)
    expect(readJson('pack.mcmeta').pack.description).toBe('Own')
    expect(warnings).toEqual([expect.stringContaining('1 card with custom-model-data')])
  })
})

test('generated numbers never change', () => {
  expect(zombie.modelData).toBe(-1_778_306)
})

test('the order of the cards does not change the zip', () => {
  expect(buildPack('26.1', [zombie, skeleton]).zip).toEqual(buildPack('26.1', [skeleton, zombie]).zip)
})

test("cards with the same number show paper rather than each other's picture", () => {
  const cardsByNumber = new Map<number | undefined, Card>()
  let pair: Card[] = []
  for (let index = 0; pair.length === 0; index++) {
    const card = { ...zombie, id: `card${index}` }
    card.modelData = generateModelData(card)
    const firstCard = cardsByNumber.getOrInsert(card.modelData, card)
    if (firstCard !== card) pair = [firstCard, card]
  }
  const { selectModel, warnings } = buildPack('1.21.4', pair)
  expect(selectModel(pair[0]!.modelData)).toBe(PAPER)
  expect(warnings).toEqual([expect.stringContaining('the same generated number')])
})

test('leaves an item alone if its vanilla model is not known', () => {
  const { files, warnings } = buildPack('26.1', [zombie, { ...skeleton, material: 'stone' }])
  expect(Object.keys(files).filter((path) => /stone|skeleton/.test(path))).toEqual([])
  expect(warnings).toEqual([expect.stringContaining('the material stone')])
})

test('before 1.21.5, a config without generated numbers is refused', () => {
  expect(() => buildPack('1.21.4', defaultRules.cards!.cards)).toThrow('generate-model-data: true')
})

describe('a card that release 0.1.0 delivered', () => {
  const world = readFileSync(new URL('../fixtures/format-1/world.mcfunction', import.meta.url), 'utf8')
  const releasedItem = /^give Alex (.*"creeper".*) 1$/m.exec(world)![1]
  const customData = createCustomData('creeper', 0)

  test.each([
    { rules: defaultRules, stackSize: 2 },
    { rules: numberedRules, stackSize: 1 },
  ])('is in a stack of $stackSize after a new copy arrives, and both match one price', ({ rules, stackSize }) => {
    const { card, pattern } = parseCardItems(customData, 1)!
    const fixture = new CommandFixture('1.21.11')
    fixture.run(`give Steve ${releasedItem}`)
    fixture.run(`give Steve ${writeItemArgument(card, rules, getDialect('1.21.11'))}`)
    expect(fixture.run('data get entity Steve SelectedItem.count')).toMatch(new RegExp(`: ${stackSize}$`))
    expect(fixture.run(`clear Steve *[custom_data~${JSON.stringify(pattern)}] 0`)).toContain('Found 2 matching')
  })

  test('gets its picture from 1.21.5', () => {
    const { selectModel } = buildPack('1.21.5', defaultRules.cards!.cards.slice(0, 3))
    expect(selectModel(0, createCustomData('creeper', false))).toMatch(/creeper_[\da-f]+$/)
    expect(selectModel(0, createCustomData('creeper', true))).toMatch(/creeper_[\da-f]+_shiny$/)
  })
})
