import { type CardRules, CHANCE_SCALE, MOB_GROUPS, type MobGroup } from '../../engine/cards/rules.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { CARD_FILES } from '../paths.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import type { CardDefinitions } from './card-definitions.ts'
import { chancesSchema } from './settings-schemas.ts'

type Chances = Pick<CardRules, 'chances' | 'shinyChance' | 'bossRarity'> & {
  weights: Map<string, Partial<Record<MobGroup, number>>>
}

export const OLD_LAYOUT_MESSAGE =
  'This is the layout of TradingCards before 5.4, whose chances are out of 100 and whose rarities are thresholds. Write the numbers into a current settings/chances.yml: `dropwright init` makes one, and docs/guide/migrating.md shows how.'

export function readChances(directory: ConfigDirectory, definitions: CardDefinitions): Chances {
  const root = directory.openFile(CARD_FILES.chances)
  const legacyKey = root && findOldLayoutKey(root)
  legacyKey?.error('unsupported-layout', OLD_LAYOUT_MESSAGE)
  const { value, cursor } = directory.readFile(CARD_FILES.chances, chancesSchema, legacyKey || !root ? null : root)

  const bossRarity = value['boss-drop'] ? value['boss-drop-rarity'] : undefined
  if (bossRarity !== undefined) definitions.checkBatch({ rarity: bossRarity }, cursor.at('boss-drop-rarity'))
  for (const [rarity, weights] of value.rest) {
    if (Object.values(weights).some(Boolean)) definitions.checkBatch({ rarity }, cursor.at(rarity).key)
    else definitions.rarityIds.checkId(rarity, cursor.at(rarity).key)
  }

  const chances = Object.fromEntries(MOB_GROUPS.map((group) => [group, value[`${group}-chance`]])) as Chances['chances']
  for (const group of MOB_GROUPS) {
    const chance = chances[group]
    const chanceCursor = cursor.at(`${group}-chance`)
    const hasRarity = value.rest.some(([, weights]) => weights[group]) || (group === 'boss' && bossRarity !== undefined)
    if (chance > 0 && !hasRarity && group !== 'all' && cursor.isValid) {
      const message = `No rarity has a ${group} weight, so ${group} mobs drop no cards. To change that, add one.`
      chanceCursor.report('info', 'no-weights', message)
    }
    reportFractionalChance(chance, chanceCursor)
  }
  reportFractionalChance(value['shiny-version-chance'], cursor.at('shiny-version-chance'))
  return { chances, shinyChance: value['shiny-version-chance'], bossRarity, weights: new Map(value.rest) }
}

/** Keys are case-insensitive, so an old file's `Hostile-Chance: 20` would otherwise be read as 20 in 100,000. */
function findOldLayoutKey(root: YamlCursor): YamlCursor | undefined {
  if (root.at('chances', 'hostile-chance').exists) return root.at('chances').key
  const keys = MOB_GROUPS.map((group) => root.at(`${group}-chance`)).filter((key) => key.exists)
  const looksOld = keys.every((key) => /^[A-Z][a-z]+-Chance$/.test(key.spelling ?? '') && Number(key.node.value) <= 100)
  return looksOld ? keys[0]?.key : undefined
}

/** Reports a `chance` of at most 1, which may have been meant as a probability and not as out of 100,000. */
export function reportFractionalChance(chance: number, cursor: YamlCursor): void {
  if (chance <= 0 || chance > 1 || /^1$|%/.test(cursor.text.normalize('NFKC').trim())) return
  const percent = Number((chance * 100).toPrecision(15))
  cursor.report(
    'info',
    'ambiguous-number',
    `This chance is out of ${CHANCE_SCALE}, so it means one in ${Math.round(CHANCE_SCALE / chance)}. If you meant ${percent}%, write that, with the % sign.`,
  )
}
