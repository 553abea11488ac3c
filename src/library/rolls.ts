import { simulate as simulateChecked, type SimulateOptions, type Simulation } from '../audit/simulate.ts'
import { DropwrightError } from '../common/error.ts'
import { validateSubject } from '../config/validate-subject.ts'
import { Engine } from '../engine/engine.ts'
import { rollLoot } from '../engine/loot.ts'
import { createOddsModel, tapAndOpen } from '../engine/odds/odds-model.ts'
import { computeOdds, type Odds } from '../engine/odds/odds.ts'
import type { Subject } from '../engine/odds/subject.ts'
import { Random } from '../engine/random.ts'
import type { Reward } from '../engine/rewards.ts'
import type { Rules } from '../engine/rules.ts'

type Roller = (random: Random) => Reward[]

const engines = new WeakMap<Rules, Engine>()
/** Keyed by the active card set, which scheduled series change, and then by subject and scheduled modifiers. */
const rollers = new WeakMap<object, Map<string, Roller>>()

const ID_FIELDS: Record<string, string> = { kill: 'mob', break: 'block', chest: 'table', lucky: 'tier', pack: 'pack' }

/** Rejects a value that is not `Rules`, such as a whole `Config` passed from untyped code. */
function requireRules(rules: Rules): Rules {
  if (Array.isArray(rules?.sources)) return rules
  throw new DropwrightError('bad-argument', 'Pass the rules of a config, such as requireConfig(directory).rules.')
}

function requireSubject(rules: Rules, subject: Subject): Subject {
  if (subject?.kind === 'fish' || typeof Object(subject)[ID_FIELDS[subject?.kind] ?? ''] === 'string')
    return validateSubject(rules, subject)
  const forms = Object.entries(ID_FIELDS).map(([kind, field]) => `{ kind: '${kind}', ${field} }`)
  throw new DropwrightError('bad-argument', `A subject is one of ${forms.join(', ')}, { kind: 'fish' }.`)
}

function requireTime(at: number): number {
  if (Number.isFinite(at)) return at
  throw new DropwrightError('bad-argument', 'Pass a time in milliseconds since 1970, as Date.parse gives it.')
}

function getEngine(rules: Rules): Engine {
  return engines.getOrInsertComputed(requireRules(rules), () => new Engine(rules))
}

/** The exact odds of a subject. `at`, in milliseconds since 1970, decides which schedules are active. */
export function odds(rules: Rules, subject: Subject, at: number = Date.now()): Odds {
  return computeOdds(getEngine(rules), requireSubject(rules, subject), requireTime(at))
}

/** Rolls a subject many times, and tests the counts against its exact odds. */
export async function simulate(rules: Rules, subject: Subject, options?: SimulateOptions): Promise<Simulation> {
  requireTime(options?.at ?? 0)
  return simulateChecked(requireRules(rules), requireSubject(rules, subject), options)
}

/**
 * Rolls a subject once, from the distribution that the controller uses. A lucky drop is tapped and opened.
 * Nothing that depends on a player applies: no pity, name lists or farm limit.
 *
 * The same seed gives the same rewards. For a repeatable series of rolls, pass one `Random` to them all.
 */
export function roll(
  rules: Rules,
  subject: Subject,
  seed: Random | number | string,
  at: number = Date.now(),
): Reward[] {
  const random = seed instanceof Random ? seed : Random.fromSeed(seed)
  const engine = getEngine(rules)
  const rollersBySubject = rollers.getOrInsertComputed(
    engine.catalog?.getActiveSet(requireTime(at)) ?? engine,
    () => new Map<string, Roller>(),
  )
  const scheduledIndexes = engine.modifiers
    .listScheduled(requireTime(at))
    .map((modifier) => rules.modifiers!.indexOf(modifier))
  const roller = rollersBySubject.getOrInsertComputed(JSON.stringify([subject, scheduledIndexes]), () =>
    createRoller(engine, requireSubject(rules, subject), at),
  )
  return roller(random).map(cloneNested)
}

/** Deep-copies a reward whose lore, enchantments or commands are shared with the rules, so the caller may mutate it. */
function cloneNested(reward: Reward): Reward {
  const isNested = reward.kind === 'command' || 'lore' in reward || 'enchantments' in reward
  return isNested ? structuredClone(reward) : reward
}

function createRoller(engine: Engine, subject: Subject, at: number): Roller {
  if (subject.kind === 'lucky') return (random) => tapAndOpen(engine, subject.tier, at, random).rewards
  const { loot } = createOddsModel(engine, subject, at)
  return (random) => rollLoot(loot, random)
}
