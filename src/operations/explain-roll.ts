import { getForcedChance } from '../engine/cards/pity.ts'
import type { Engine, EventLoot } from '../engine/engine.ts'
import type { ExclusionReason, GameEvent } from '../engine/events.ts'
import { getChanceOfAny, type Loot } from '../engine/loot.ts'
import { type AppliedModifier, listAppliedModifiers } from '../engine/odds/applied-modifiers.ts'
import type { Reward } from '../engine/rewards.ts'
import type { Roll } from '../ledger/event-store.ts'

/** Why an event paid nothing, or less than it otherwise could have. */
export interface Reason {
  code: ExclusionReason | 'modifier' | 'no-loot' | 'miss' | 'natural-drop' | 'empty-prize' | 'held' | 'void'
  text: string
}

export interface RollExplanation {
  /** The chances above 0, with modifiers: of a kill's `card`, of a block's `yield`, and of each source's reward. */
  chances: { target: 'card' | 'yield' | Reward; chance: number }[]
  modifiers: AppliedModifier[]
  /** The pity counters before the kill, with the chance that each forced a card if the kill missed. */
  pity: { rarity: string; missCount: number; chance: number; forced: boolean }[]
  reasons: Reason[]
}

const EXCLUSION_TEXTS: Record<ExclusionReason, string> = {
  creative: 'The player was in creative mode.',
  'world-list': 'The world list excludes this world.',
  'player-list': 'The player list excludes this player from card drops.',
  toggle: 'The player had turned card drops off.',
  'farm-limit': 'The player had reached the farm limit at this position.',
  'pvp-cooldown': 'The PvP cooldown applied: the player already had a roll for this victim in the previous 24 hours.',
  'unknown-victim': 'The victim could not be identified, so the PvP cooldown could not be checked.',
  'self-kill': 'The player killed themselves.',
  spawner: 'The mob came from a spawner, and the config blocks spawner mobs.',
  wolf: 'A tamed wolf made the kill, and the config has "wolf-kills: false".',
}

const getWinChance = (loot: Loot): number => getChanceOfAny(loot, () => true)

/** Explains a recorded roll. `engine` must have the rules that it was rolled under. */
export function explainRoll(roll: Roll, engine: Engine): RollExplanation {
  const { event, outcome } = roll
  const reasons = listStatusReasons(roll)
  if (!('place' in event)) {
    if (event.kind === 'open' && outcome.rewards.length === 0)
      reasons.push({ code: 'empty-prize', text: 'The prize that was drawn matched no card.' })
    return { chances: [], modifiers: [], pity: [], reasons }
  }

  const loot = engine.getLoot(event)
  const chances = [
    { target: event.kind === 'kill' ? ('card' as const) : ('yield' as const), chance: getWinChance(loot.direct) },
    ...loot.sources.flatMap((pool) =>
      pool.entries.values.flatMap((target) => (target ? { target, chance: getWinChance([pool]) } : [])),
    ),
  ].filter(({ chance }) => chance > 0)
  const modifiers = listAppliedModifiers(loot.multipliers)
  reasons.push(...listRestrictions(event, loot, modifiers))
  if (outcome.rewards.length === 0 && chances.length > 0)
    reasons.push({ code: 'miss', text: 'It was rolled at these chances, and won nothing.' })
  else if (outcome.rewards.length === 0 && reasons.length === 0)
    reasons.push({ code: 'no-loot', text: 'The config of that time had no active reward for this event.' })

  const pity = loot.pities.map((rule) => {
    const { rarity } = rule
    const missCount = (event.kind === 'kill' && event.droughts?.[rarity]) || 0
    const forced = outcome.pity?.includes(rarity) ?? false
    return { rarity, missCount, chance: getForcedChance(rule, missCount), forced }
  })
  return { chances, modifiers, pity, reasons }
}

function listStatusReasons({ event, status }: Roll): Reason[] {
  if (status === 'credited') return []
  const price = event.kind === 'break' ? 'the natural drop' : 'the items'
  const texts = {
    held: `Nothing is paid until the server confirms that it has removed ${price}.`,
    void: `Nothing was paid, because ${price} could not be removed, or a rollback undid the removal.`,
  }
  return [{ code: status, text: texts[status] }]
}

function listRestrictions(event: GameEvent, { exclusion }: EventLoot, modifiers: AppliedModifier[]): Reason[] {
  const reasons: Reason[] = exclusion ? [{ code: exclusion, text: EXCLUSION_TEXTS[exclusion] }] : []
  for (const { name, multiplier, appliesTo } of modifiers) {
    if (multiplier === 0)
      reasons.push({
        code: 'modifier',
        text: `The modifier "${name}" set the chance of ${appliesTo.join(' and ')} to 0.`,
      })
  }
  if (event.kind === 'break' && event.droppedNaturally)
    reasons.push({ code: 'natural-drop', text: 'The block kept its natural drop, so no yield was rolled.' })
  return reasons
}
