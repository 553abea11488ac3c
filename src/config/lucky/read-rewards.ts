import type { Card } from '../../engine/cards/rules.ts'
import type { CardPrize, WeightedPrize } from '../../engine/lucky/rules.ts'
import { getPluginCommandProblem } from '../../minecraft/vanilla-commands.ts'
import type { CardDefinitions } from '../cards/card-definitions.ts'
import { checkPlaceholders } from '../check-placeholders.ts'
import { LIMITS } from '../limits.ts'
import { checkIdInVersion } from '../minecraft-ids.ts'
import { formatSuggestion } from '../suggest.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import type { TierDefinitions } from './read-chances.ts'
import type { RewardFields } from './schemas.ts'

/** The keys of each type of reward. The first is required. */
const KEYS_BY_TYPE: Record<RewardFields['type'], [keyof RewardFields, ...(keyof RewardFields)[]]> = {
  ITEM: ['material', 'amount', 'display-name', 'lore', 'enchantments', 'custom-model-data'],
  COMMAND: ['commands', 'source'],
  CARD: ['rarity', 'series', 'card', 'amount'],
}

/** `entries` are the validated contents of `key` in the file at `root`. */
export function readRewards(
  entries: [tier: string, rewards: RewardFields[]][],
  root: YamlCursor,
  key: string,
  tiers: TierDefinitions,
  definitions?: CardDefinitions,
  minecraftVersion?: string,
): Map<string, WeightedPrize[]> {
  const pools = new Map<string, WeightedPrize[]>()
  for (const [tier, rewards] of entries) {
    tiers.registry.checkId(tier, root.at(key, tier).key, 'warning')
    const prizes = rewards.flatMap((fields, index) => {
      const prize = readPrize(fields, root.at(key, tier, index), definitions, minecraftVersion)
      return prize ? [{ weight: fields.weight, prize }] : []
    })
    pools.set(tier, prizes)
  }
  const rewardsByTier = new Map(entries)
  const isEmpty = (tier: string): boolean =>
    (rewardsByTier.get(tier) ?? []).every(({ type }) => type === 'CARD' && !definitions)
  for (const tier of root.isValid ? tiers.ids.filter(isEmpty) : []) {
    const message = `"${tier}" has no rewards, so such a drop cannot be opened. List some under "${key}".`
    root.at(key, tier).key.warn('empty-pool', message)
  }
  return pools
}

function readPrize(
  fields: RewardFields,
  cursor: YamlCursor,
  definitions?: CardDefinitions,
  minecraftVersion?: string,
): WeightedPrize['prize'] | undefined {
  const { type, label, amount: count = 1, material, commands, rarity } = fields
  const [required] = KEYS_BY_TYPE[type]
  if (!cursor.at(required).exists) cursor.error('missing-key', `A reward of type ${type} needs "${required}". Add it.`)
  for (const key of new Set(Object.values(KEYS_BY_TYPE).flat())) {
    if (key in fields && !KEYS_BY_TYPE[type].includes(key))
      cursor.at(key).key.warn('unknown-key', `"${key}" has no effect on a reward of type ${type}. Remove it.`)
  }

  if (type === 'ITEM' && material) {
    checkIdInVersion('item', material, cursor.at('material'), minecraftVersion)
    for (const [id] of fields.enchantments ?? [])
      checkIdInVersion('enchantment', id, cursor.at('enchantments', id).key, minecraftVersion)
    const enchantments = fields.enchantments && Object.fromEntries(fields.enchantments)
    const { 'display-name': name, lore, 'custom-model-data': modelData } = fields
    return {
      kind: 'item',
      item: material,
      count,
      name,
      lore,
      enchantments,
      modelData: modelData || undefined,
      label,
    }
  }
  if (type === 'COMMAND' && commands) {
    if (commands.includes('')) cursor.at('commands').error('bad-value', 'One of these commands is empty. Remove it.')
    checkPlaceholders(commands, cursor.at('commands'))
    const problem = fields.source === 'PLAYER' && getPluginCommandProblem(commands)
    if (problem) cursor.at('source').warn('plugin-command', problem)
    return { kind: 'command', commands, source: fields.source === 'PLAYER' ? 'player' : 'console', label }
  }
  if (type !== 'CARD' || !rarity) return undefined
  if (!definitions)
    return cursor.report(
      'info',
      'system-off',
      'This CARD reward is left out, because there is no trading-cards directory.',
    )
  return validateCardPrize(
    { kind: 'card', rarity, series: fields.series, id: fields.card, count, label },
    cursor,
    definitions,
  )
}

function validateCardPrize(prize: CardPrize, cursor: YamlCursor, definitions: CardDefinitions): CardPrize {
  const { rarity, series, id, count } = prize
  if (count > LIMITS.cardCount)
    cursor.at('amount').error('out-of-range', `"amount" must be at most ${LIMITS.cardCount} for cards.`)
  if (id === undefined) {
    definitions.checkBatch(prize, cursor.at('rarity'))
    return prize
  }
  const isMatch = (card: Card): boolean => card.rarity === rarity && (series === undefined || card.series === series)
  const [match, otherMatch] = definitions.findById(id).filter(isMatch)
  if (otherMatch) cursor.at('card').error('missing-key', `Several series have a ${rarity} card "${id}". Add "series".`)
  if (!match && definitions.rarityIds.checkId(rarity, cursor.at('rarity')) && definitions.isComplete) {
    const candidates = definitions.cards.filter(isMatch).map((card) => card.id)
    const seriesSuffix = series ? ` in "${series}"` : ''
    cursor
      .at('card')
      .error('unknown-card', `There is no ${rarity} card "${id}"${seriesSuffix}.${formatSuggestion(id, candidates)}`)
  }
  return { ...prize, series: match?.series }
}
