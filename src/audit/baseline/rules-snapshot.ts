import type { Schedule } from '../../engine/cards/rules.ts'
import { formatSchedule } from '../../engine/cards/schedule.ts'
import type { Rules } from '../../engine/rules.ts'

export type Json = string | number | boolean | null | Json[] | JsonObject
export type JsonObject = { [key: string]: Json }

/**
 * The keys of `Rules` that change only how something looks, sounds or is announced. A path omits array indexes. Every
 * key that is not listed is compared, so a new key of `Rules` needs no code here.
 */
const COSMETIC_KEYS = new Set([
  'announcements',
  'cards.broadcastCompletions',
  'cards.cards.about',
  'cards.cards.info',
  'cards.cards.modelData',
  'cards.cards.name',
  'cards.cards.type',
  'cards.packs.name',
  'cards.rarities.color',
  'cards.rarities.name',
  'cards.series.colors',
  'cards.series.name',
  'cards.style',
  'lucky.display',
  'lucky.dropTypes.display',
  'lucky.dropTypes.progress',
  'lucky.dropTypes.sounds',
  'lucky.progress',
  'lucky.sounds',
  'lucky.tiers.color',
  'lucky.tiers.material',
  'lucky.tiers.name',
  'lucky.tiers.texture',
  'lucky.tiers.particle',
  'lucky.tiers.prizes.prize.label',
  'modifiers.name',
])

/** Relative weights, which are compared through the odds tables, so that scaling all of them is no change. */
const WEIGHT_KEYS = new Set([
  'cards.pools.entries.weight',
  'cards.rarities.weights',
  'lucky.chances.rows',
  'lucky.dropTypes.chances.rows',
  'lucky.tiers.prizes.weight',
])

function isSchedule(value: object): value is Schedule {
  return Object.keys(value).sort().join() === 'from,timeZone,type,until'
}

function normalizeValue(value: unknown, path: string): Json {
  if (typeof value !== 'object' || value === null) return value as Json
  if (Array.isArray(value)) return value.map((element) => normalizeValue(element, path))
  return isSchedule(value) ? formatSchedule(value) : normalizeObject(value, `${path}.`)
}

function normalizeObject(object: object, prefix: string): JsonObject {
  const entries = Object.entries(object)
    .filter(([key, value]) => value !== undefined && !COSMETIC_KEYS.has(prefix + key) && !WEIGHT_KEYS.has(prefix + key))
    .map(([key, value]) => [key, normalizeValue(value, prefix + key)])
  return Object.fromEntries(entries)
}

/** Returns `rules` without cosmetic keys and relative weights, and with each schedule as text. */
export function createRulesSnapshot(rules: Rules): JsonObject {
  return normalizeObject(rules, '')
}
