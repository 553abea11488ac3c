import { MOB_GROUPS, type MobGroup, type Pity } from '../../engine/cards/rules.ts'
import type { Rules } from '../../engine/rules.ts'
import { getDefaultMobGroups } from '../cards/mob-groups.ts'
import { type CardSystem, readCards } from '../cards/read-cards.ts'
import { readTimeZone } from '../cards/read-series.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { readFortune } from '../fortune/read-fortune.ts'
import type { IdRegistry } from '../id-registry.ts'
import { readLucky } from '../lucky/read-lucky.ts'
import { CARD_FILES } from '../paths.ts'
import type { Settings } from '../settings.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import { readGrants } from './read-grants.ts'
import { readModifiers } from './read-modifiers.ts'
import { readRewardSource } from './read-reward-source.ts'
import { RULES_FILE, type RulesFields, rulesSchema } from './schema.ts'

/** Reads rules.yml and the three drop systems: cards, lucky drops and Fortune. */
export function readRules(
  directory: ConfigDirectory,
  { levelName, minecraft: minecraftVersion }: Settings['server'],
): Rules {
  const { value, cursor } = directory.readFile(RULES_FILE, rulesSchema)
  const timeZone = readTimeZone(value['time-zone'], cursor.at('time-zone'))
  const cards = readCards(directory, { levelName, minecraftVersion, timeZone })
  const lucky = readLucky(directory, cards?.definitions, minecraftVersion)
  const fortune = readFortune(directory, minecraftVersion)
  const mobGroups = readMobGroups(value['mob-groups'], cursor.at('mob-groups'))
  const knownIds = {
    mobGroups,
    tiers: lucky?.tierIds,
    packs: directory.has(CARD_FILES.packs) ? cards?.packIds : undefined,
    cards: cards?.definitions,
  }
  const { enabled, ...farmLimit } = value['farm-limit']
  const bosses = Object.keys(mobGroups).filter((mob) => mobGroups[mob] === 'boss')

  const readAnnouncedIds = (key: 'rarities' | 'tiers', registry?: IdRegistry): string[] =>
    value.announcements[key].filter((id, index) =>
      registry?.checkId(id, cursor.at('announcements', key, index), 'warning'),
    )

  const rules: Rules = {
    cards: cards && {
      ...cards.rules,
      mobGroups,
      pity: value.pity.map((entry) => readPity(entry, cursor.at('pity', entry[0]), cards)),
    },
    lucky: lucky?.rules,
    fortune,
    sources: value.sources.flatMap(
      (fields, index) => readRewardSource(fields, cursor.at('sources', index), knownIds, fortune?.yields ?? []) ?? [],
    ),
    ...readModifiers(value, cursor, { levelName, timeZone, mobGroups }),
    ...(!value['wolf-kills'] && { ignoreWolfKills: true }),
    farmLimit: enabled ? { ...farmLimit, exemptMobs: bosses } : undefined,
    announcements: {
      rarities: readAnnouncedIds('rarities', cards?.definitions.rarityIds),
      tiers: readAnnouncedIds('tiers', lucky?.tierIds),
      shiny: value.announcements.shiny,
    },
  }
  return { ...rules, ...readGrants(value.grants, cursor.at('grants'), rules) }
}

function readMobGroups(overrides: RulesFields['mob-groups'], cursor: YamlCursor): Record<string, MobGroup> {
  const groupByMob: Record<string, MobGroup> = {}
  for (const group of MOB_GROUPS) {
    overrides[group]?.forEach((mob, index) => {
      if ((groupByMob[mob] ??= group) !== group) {
        cursor
          .at(group, index)
          .error('conflicting-keys', `${mob} is also listed as ${groupByMob[mob]}. Keep it in one group.`)
      }
    })
  }
  return { ...getDefaultMobGroups(), ...groupByMob }
}

function readPity(
  [rarity, pity]: RulesFields['pity'][number],
  cursor: YamlCursor,
  { definitions, rules }: CardSystem,
): Pity {
  definitions.checkBatch({ rarity }, cursor.key)
  if (!pity.hard && !pity.soft && cursor.isValid)
    cursor.key.error('missing-key', 'Pity needs "hard", "soft" or both. Add one.')
  if (pity.hard && pity.soft && pity.soft.after >= pity.hard) {
    cursor
      .at('soft', 'after')
      .warn('out-of-range', '"after" is not below "hard", so soft pity never starts. Lower "after".')
  }
  const weights = rules.rarities.find(({ id }) => id === rarity)?.weights
  if (weights && !Object.values(weights).some(Boolean) && rarity !== rules.bossRarity) {
    const message = `No mob group drops ${rarity}, and only kills that could drop it count toward pity. Give it a weight in chances.yml.`
    cursor.key.warn('no-weights', message)
  }
  return { rarity, ...pity }
}
