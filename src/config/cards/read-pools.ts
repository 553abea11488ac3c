import type { Card, DropPool } from '../../engine/cards/rules.ts'
import { parseColorCodes } from '../../minecraft/color-codes.ts'
import { isMob } from '../../minecraft/registry.ts'
import { toPlainText } from '../../minecraft/text.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { formatUnknownId } from '../minecraft-ids.ts'
import { CARD_FILES } from '../paths.ts'
import { formatDidYouMean, formatSuggestion } from '../suggest.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import type { CardDefinitions } from './card-definitions.ts'
import { reportFractionalChance } from './read-chances.ts'
import { dropPoolsSchema, POOL_KEYS } from './settings-schemas.ts'

export function readPools(directory: ConfigDirectory, definitions: CardDefinitions): DropPool[] {
  const { value, cursor: root } = directory.readFile(CARD_FILES.pools, dropPoolsSchema)
  return value.rest.flatMap(([mob, { namecheck = '', drops }]) => {
    const cursor = root.at(mob, 'drops')
    if (!isMob(mob)) root.at(mob).key.error('unknown-mob', formatUnknownId('mob', mob))
    if (!root.at(mob, 'drops', 'enabled').exists)
      cursor.key.warn(
        'missing-key',
        'This pool is disabled by default. Add "enabled: true" to use it, or "enabled: false" to remove this warning.',
      )
    if (!drops.enabled) return []

    const { dropmin: minRolls, dropmax: maxRolls = minRolls, dropchance } = drops
    if (maxRolls < minRolls)
      cursor.at('dropmax').warn('out-of-range', `"dropmax" is below "dropmin", so ${minRolls} is used. Raise it.`)
    if (dropchance < 0 && dropchance !== -1)
      cursor.at('dropchance').error('out-of-range', '"dropchance" must be -1, or from 0 to 100000.')
    reportFractionalChance(dropchance, cursor.at('dropchance'))
    if (drops.rest.length === 0)
      cursor.key.warn(
        'empty-pool',
        'This pool has no entries, so the mob drops no cards. Add card_<id> or rarity_<id>.',
      )
    return {
      mob,
      mobName: toPlainText(parseColorCodes(namecheck)).trim() || undefined,
      chance: dropchance < 0 ? undefined : dropchance,
      minRolls,
      maxRolls: Math.max(minRolls, maxRolls),
      entries: drops.rest.flatMap(
        ([key, entry]) => readPoolEntry(key, entry.dropchance, cursor.at(key).key, definitions) ?? [],
      ),
    }
  })
}

function readPoolEntry(
  key: string,
  weight: number,
  cursor: YamlCursor,
  definitions: CardDefinitions,
): DropPool['entries'][number] | undefined {
  const [, pick, id = ''] = /^(card|rarity)_(.+)$/.exec(key) ?? []
  if (pick === 'rarity') {
    definitions.checkBatch({ rarity: id }, cursor)
    return { pick, id, weight }
  }
  if (pick === 'card') {
    const isActive = (card: Card): boolean => definitions.isEverActive(card.series)
    if (definitions.isComplete && !definitions.findById(id).some(isActive)) {
      const activeIds = definitions.cards.filter(isActive).map((card) => card.id)
      cursor.warn(
        'unknown-card',
        `No active card has the id "${id}", so this entry drops nothing.${formatSuggestion(id, activeIds)}`,
      )
    }
    return { pick, id, weight }
  }
  const hint = formatDidYouMean(key, Object.keys(POOL_KEYS)) || ' Name an entry card_<id> or rarity_<id>.'
  return cursor.error('unknown-key', `Unknown key "${key}".${hint}`)
}
