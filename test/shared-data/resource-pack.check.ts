import { strFromU8, unzipSync } from 'fflate'
import { expect, onTestFinished, test } from 'vitest'
import { requireConfig } from '../../src/config/load.ts'
import { CARD_FILES, SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { getDialect } from '../../src/minecraft/dialect.ts'
import { generateModelData } from '../../src/minecraft/generated-model-data.ts'
import { buildResourcePack } from '../../src/resource-pack/build-resource-pack.ts'
import { Spyglass } from '../spyglass/spyglass.ts'

/** One release for each resource pack format. */
const VERSIONS = '1.21.1 1.21.3 1.21.4 1.21.5 1.21.6 1.21.8 1.21.10 1.21.11 26.1 26.2 26.3'.split(' ')

const cardRules = requireConfig(SHIPPED_CONFIGS, { [CARD_FILES.general]: { 'generate-model-data': true } }).rules.cards!
const [firstCard, secondCard] = cardRules.cards
const oddCard = { ...secondCard!, id: 'tom & "jerry" 龍', material: 'book' }
const cards = [firstCard!, { ...oddCard, modelData: generateModelData(oddCard) }]

test.each(VERSIONS)('Spyglass accepts the resource pack for %s', async (version) => {
  const { zip } = buildResourcePack({ ...cardRules, cards }, new Map(), getDialect(version))
  const entries = Object.entries(unzipSync(zip))
  const files = Object.fromEntries(
    entries.filter(([path]) => !path.endsWith('.png')).map(([path, bytes]) => [path, strFromU8(bytes)]),
  )
  const spyglass = await Spyglass.open(version, process.env.VANILLA_MCDOC_DIRECTORY)
  onTestFinished(() => spyglass.close())
  expect(await spyglass.checkFiles(files)).toEqual([])

  const [path, text] = Object.entries(files).find(([name]) => name.endsWith('/paper.json'))!
  const invalidText = text.replace(/"(threshold|predicate)"/, '"other"')
  expect(await spyglass.checkFiles({ [path]: invalidText })).not.toEqual([])
})
