import { CardCatalog } from '../engine/cards/card-catalog.ts'
import { type CardRules, isAllowedByList } from '../engine/cards/rules.ts'
import { getChanceOfAny } from '../engine/loot.ts'
import type { Rules } from '../engine/rules.ts'
import type { ConfigDirectory } from './config-directory.ts'
import { FORTUNE_FILE } from './fortune/read-fortune.ts'
import { CARD_FILES } from './paths.ts'
import { RULES_FILE } from './rules/schema.ts'

const VANILLA_DIMENSIONS = ['minecraft:overworld', 'minecraft:the_nether', 'minecraft:the_end']

interface Finding {
  file: string
  /** The path of the key to report at. */
  path: PropertyKey[]
  message: string
}

/** Warns of valid settings under which no player can earn a reward. `rules` must be free of errors. */
export function reportUnreachableRewards(directory: ConfigDirectory, rules: Rules): void {
  const findings = rules.cards ? [...checkNameLists(rules.cards), ...checkCardDrops(rules.cards)] : []
  if (rules.sources.length > 0 && rules.sources.every(({ chance }) => chance === 0)) {
    const message = 'Every source has a "chance" of 0, so nobody can win a lucky drop or a pack. Raise one.'
    findings.push({ file: RULES_FILE, path: ['sources'], message })
  }
  if (rules.fortune?.yields.length === 0 && !rules.cards && !rules.lucky) {
    const message = 'No block has a yield, and no other drop system is enabled. Set "preset", or add to "blocks".'
    findings.push({ file: FORTUNE_FILE, path: ['blocks'], message })
  }
  for (const { file, path, message } of findings) {
    const root = directory.openFile(file)
    if (root) root.at(...path).key.warn('pays-nobody', message)
    else directory.report(file, 'warning', 'pays-nobody', message)
  }
}

function* checkNameLists({ players, worlds }: CardRules): Generator<Finding> {
  if (players.whitelist && players.names.length === 0) {
    const message = '"whitelist-mode" is on and "players" is empty, so nobody earns cards. Add names, or turn it off.'
    yield { file: CARD_FILES.players, path: ['whitelist-mode'], message }
  }
  if (worlds.whitelist && worlds.names.length === 0) {
    const message =
      '"whitelist-mode" is on and "worlds" is empty, so nobody wins cards, lucky drops or packs. Add worlds, or turn it off.'
    yield { file: CARD_FILES.worlds, path: ['whitelist-mode'], message }
  }
  if (!worlds.whitelist && !VANILLA_DIMENSIONS.some((dimension) => isAllowedByList(worlds, dimension))) {
    const message =
      '"worlds" excludes the Overworld, the Nether and the End, so nobody wins cards, lucky drops or packs there. To allow only these worlds, turn on "whitelist-mode".'
    yield { file: CARD_FILES.worlds, path: ['worlds'], message }
  }
}

function* checkCardDrops(cards: CardRules): Generator<Finding> {
  if (canAnyKillDropCard(cards)) return
  if (cards.series.length > 0 && !cards.series.some(({ active }) => active)) {
    const message = 'No series is ACTIVE or SCHEDULED, so no mob drops a card. Change the "mode" of one.'
    yield { file: CARD_FILES.series, path: [cards.series[0]!.id, 'mode'], message }
    return
  }
  const message = Object.values(cards.mobGroups).every((group) => cards.chances[group] === 0)
    ? 'Every mob group has a chance of 0, so no mob drops a card. Raise one.'
    : 'No mob drops a card: no group with a chance above 0 has a weight for a rarity with active cards. Add one.'
  yield { file: CARD_FILES.chances, path: ['hostile-chance'], message }
}

/** A scheduled series counts as active. */
function canAnyKillDropCard(cards: CardRules): boolean {
  const series = cards.series.map((entry) => ({ ...entry, active: Boolean(entry.active) }))
  const catalog = new CardCatalog({ ...cards, series })
  const playerCards = cards.cards.filter((card) => card.series === cards.playerCards?.series)
  return [
    ...Object.keys(cards.mobGroups).map((mob) => ({ mob })),
    ...cards.pools,
    ...playerCards.map(({ id }) => ({ mob: 'player', mobName: id })),
  ].some((victim) => getChanceOfAny([catalog.getKillPool({ ...victim, at: 0 })], () => true) > 0)
}
