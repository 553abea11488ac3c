import { MOB_GROUPS, type MobGroup } from '../../engine/cards/rules.ts'
import { NATURAL_DROPS } from '../../engine/fortune/natural-drops.ts'
import type { BlockYield } from '../../engine/fortune/rules.ts'
import { getCardPath } from '../../engine/rewards.ts'
import { ANY_FISH, type RewardSource } from '../../engine/rules.ts'
import { CHEST_LOOT_TABLES } from '../../minecraft/chest-loot-tables.ts'
import { isBlock } from '../../minecraft/registry.ts'
import type { CardDefinitions } from '../cards/card-definitions.ts'
import { canRebuildBlock } from '../fortune/find-item-loop.ts'
import type { IdRegistry } from '../id-registry.ts'
import { formatSuggestion } from '../suggest.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import type { RulesFields } from './schema.ts'

interface KnownIds {
  mobGroups: Record<string, MobGroup>
  /** `tiers`, `packs` and `cards` are undefined if their drop system is disabled. */
  tiers?: IdRegistry
  packs?: IdRegistry
  cards?: CardDefinitions
}

const CONSUMED_BLOCKS = [...NATURAL_DROPS.values()].filter(({ consumed }) => consumed)
const BLOCK_GROUPS = new Map([
  ['ores', CONSUMED_BLOCKS.filter(({ block }) => block.endsWith('_ore'))],
  ['crops', CONSUMED_BLOCKS.filter(({ ripeAge }) => ripeAge !== undefined)],
])

export function readRewardSource(
  fields: RulesFields['sources'][number],
  cursor: YamlCursor,
  knownIds: KnownIds,
  yields: readonly BlockYield[],
): RewardSource | undefined {
  const on = requireOneKey(cursor, ['kill', 'break', 'fish', 'chest'], 'source')
  const kind = requireOneKey(cursor, ['lucky', 'pack', 'card'], 'source')
  const targets = on && readTargets(on, fields, cursor, knownIds, yields)
  const rewardId = kind && fields[kind]
  const reward = rewardId && readReward(kind, rewardId, fields.amount, cursor.at(kind), knownIds)
  return on && targets && reward ? { on, targets: [...new Set(targets)], chance: fields.chance, reward } : undefined
}

function readTargets(
  on: RewardSource['on'],
  fields: RulesFields['sources'][number],
  cursor: YamlCursor,
  { mobGroups }: KnownIds,
  yields: readonly BlockYield[],
): string[] | undefined {
  if (on === 'fish') return [ANY_FISH]
  return fields[on]?.flatMap((target, index) => {
    const targetCursor = cursor.at(on, index)
    if (on === 'kill') return expandMobTarget(target, targetCursor, mobGroups)
    return on === 'break' ? expandBlockTarget(target, targetCursor, yields) : expandChestTarget(target, targetCursor)
  })
}

function readReward(
  kind: 'lucky' | 'pack' | 'card',
  id: string,
  count: number,
  cursor: YamlCursor,
  { tiers, packs, cards }: KnownIds,
): RewardSource['reward'] | undefined {
  const reportOff = (system: string): undefined =>
    cursor.report('info', 'system-off', `This source is off, because there is no ${system}.`)
  if (kind === 'card') return cards ? readCard(id.toLowerCase(), count, cursor, cards) : reportOff('trading-cards')
  const registry = kind === 'lucky' ? tiers : packs
  if (!registry) return reportOff(kind === 'lucky' ? 'lucky-drops' : 'trading-cards/data/packs.yml')
  registry.checkId(id, cursor)
  return kind === 'lucky' ? { kind, tier: id, count } : { kind, pack: id, count }
}

/** `path` is `rarity/series/id`, or an id alone. The card's series need not be active. */
function readCard(
  path: string,
  count: number,
  cursor: YamlCursor,
  definitions: CardDefinitions,
): RewardSource['reward'] | undefined {
  const candidates = definitions.findById(path.split('/').at(-1)!)
  const [card, ...otherCards] = candidates.filter(
    (candidate) => path === candidate.id || path === getCardPath(candidate),
  )
  if (!card) {
    const known = candidates.length > 0 ? candidates : definitions.cards
    const suggestion = formatSuggestion(
      path,
      known.map((other) => (path.includes('/') ? getCardPath(other) : other.id)),
    )
    return definitions.isComplete ? cursor.error('unknown-card', `There is no card "${path}".${suggestion}`) : undefined
  }
  if (otherCards.length > 0)
    return cursor.error(
      'unknown-card',
      `Several cards have the id "${path}". Write one of ${candidates.map(getCardPath).join(', ')}.`,
    )
  const { rarity, series, id } = card
  return { kind: 'card', rarity, series, id, shiny: false, count, fromSource: true }
}

/** Returns which of `keys` the map at `cursor` has. `noun` names that map in the error for none or several. */
export function requireOneKey<const Key extends string>(
  cursor: YamlCursor,
  keys: readonly Key[],
  noun: string,
): Key | undefined {
  const [first, second] = keys.filter((key) => cursor.at(key).exists)
  if (second)
    return cursor
      .at(second)
      .key.error('conflicting-keys', `A ${noun} has "${first}" or "${second}", not both. Make it two ${noun}s.`)
  if (first || !cursor.isValid) return first
  const choices = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(keys.map((key) => `"${key}"`))
  return cursor.error('missing-key', `This ${noun} needs ${choices}. Add one.`)
}

function expandChestTarget(target: string, cursor: YamlCursor): readonly string[] {
  if (target === 'all') return CHEST_LOOT_TABLES
  if (target.includes(':')) return [target]
  // `village` and `trial_chambers` are directories of tables.
  const tables = CHEST_LOOT_TABLES.filter((table) => table === target || table.startsWith(`${target}/`))
  if (tables.length === 0)
    cursor.error(
      'bad-value',
      `Minecraft has no chest loot table "${target}".${formatSuggestion(target, CHEST_LOOT_TABLES)}`,
    )
  return tables
}

export function expandMobTarget(target: string, cursor: YamlCursor, mobGroups: KnownIds['mobGroups']): string[] {
  const mobs = Object.keys(mobGroups)
  if (target === 'all') return mobs
  if (MOB_GROUPS.some((group) => group === target)) return mobs.filter((mob) => mobGroups[mob] === target)
  if (!mobs.includes(target))
    cursor.error(
      'unknown-mob',
      `Minecraft has no mob "${target}".${formatSuggestion(target, [...mobs, ...MOB_GROUPS])}`,
    )
  return [target]
}

function expandBlockTarget(target: string, cursor: YamlCursor, yields: readonly BlockYield[]): string[] {
  const matches = BLOCK_GROUPS.get(target) ?? CONSUMED_BLOCKS.filter(({ block }) => block === target)
  if (matches.length === 0 && isBlock(target)) {
    const message = `Breaking ${target} does not consume it, or cannot be confirmed, so it could be farmed without limit. Choose an ore, a crop or amethyst_cluster.`
    cursor.error('item-loop', message)
  } else if (matches.length === 0) {
    const message = `Minecraft has no block "${target}".${formatSuggestion(target, [...CONSUMED_BLOCKS.map(({ block }) => block), ...BLOCK_GROUPS.keys()])}`
    cursor.error('unknown-block', message)
  }
  for (const { block } of matches.filter((match) => canRebuildBlock(match.block, yields))) {
    const message = `What ${block} drops can be placed or crafted back into ${block}, so one block could win this reward without limit. Change its yield in fortune.yml, or leave it out of this source.`
    cursor.error('item-loop', message)
  }
  return matches.map(({ block }) => block)
}
