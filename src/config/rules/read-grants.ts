import { DropwrightError } from '../../common/error.ts'
import type { GrantDefinition, RankChange } from '../../engine/grants.ts'
import type { Reward } from '../../engine/rewards.ts'
import type { Rules } from '../../engine/rules.ts'
import { findReward, REWARD_REQUEST_KINDS } from '../find-reward.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import { requireOneKey } from './read-reward-source.ts'
import type { RulesFields } from './schema.ts'

type EntryFields = RulesFields['grants'][number][1][number]

const ENTRY_KINDS = [...REWARD_REQUEST_KINDS, 'coins', 'command', 'rank', 'remove-rank'] as const
/** The entry kinds that accept each optional key. */
const KINDS_BY_OPTION: Record<string, readonly string[]> = {
  amount: REWARD_REQUEST_KINDS,
  shiny: ['card'],
  days: ['rank'],
}

/** Reads the `grants` of rules.yml, whose ids refer to `rules`. An empty list is omitted, like an absent key. */
export function readGrants(grants: RulesFields['grants'], cursor: YamlCursor, rules: Rules): Pick<Rules, 'grants'> {
  const definitions = grants.map(([id, entryFields]): GrantDefinition => {
    const entries = entryFields.flatMap((fields, index) => readEntry(fields, cursor.at(id, index), rules) ?? [])
    return {
      id,
      rewards: entries.filter((entry) => 'kind' in entry),
      rankChanges: entries.filter((entry) => 'rank' in entry),
    }
  })
  return definitions.length > 0 ? { grants: definitions } : {}
}

function readEntry(fields: EntryFields, cursor: YamlCursor, rules: Rules): Reward | RankChange | undefined {
  const kind = requireOneKey(cursor, ENTRY_KINDS, 'reward')
  if (!kind || !cursor.isValid) return undefined
  for (const [option, kinds] of Object.entries(KINDS_BY_OPTION)) {
    if (cursor.at(option).exists && !kinds.includes(kind))
      cursor.at(option).key.error('conflicting-keys', `"${option}" does not apply to "${kind}". Remove it.`)
  }
  const value = fields[kind]
  if (value === undefined || value === '') return cursor.at(kind).key.error('missing-key', `"${kind}" needs a value.`)
  // The value of every other key is a string.
  if (typeof value === 'number' || kind === 'coins') return { kind: 'coins', count: Number(value) }
  if (kind === 'command') return { kind, commands: [value], source: 'console' }
  if (kind === 'rank') return { rank: value, ...(fields.days !== undefined && { days: fields.days }) }
  if (kind === 'remove-rank') return { rank: value, days: 0 }
  try {
    return findReward(rules, { kind, id: value, count: fields.amount, shiny: fields.shiny })
  } catch (error) {
    if (!(error instanceof DropwrightError)) throw error
    return cursor.at(kind).error('bad-value', error.message)
  }
}
