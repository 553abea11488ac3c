import { type Command, InvalidArgumentError } from 'commander'
import { MAX_FORTUNE } from '../engine/fortune/formulas.ts'
import type { Subject } from '../engine/odds/subject.ts'
import { normalizeId } from '../minecraft/ids.ts'
import { parseTime, createIntegerParser } from './option-values.ts'

const KINDS = ['kill', 'break', 'fish', 'chest', 'lucky', 'pack'] as const
const SUBJECT_FORMS = 'kill MOB, break BLOCK, fish, chest TABLE, lucky TIER or pack ID'
const MAX_ENCHANTMENT_LEVEL = 255

export interface SubjectFlags {
  fortune?: number
  silkTouch?: boolean
  name?: string
  at?: number
  looting?: number
  rank?: string[]
  region?: string[]
  biome?: string
  dimension?: string
}

const appendValue = (input: string, previous: string[] = []): string[] => [...previous, input]

export function parseSubjectKind(input: string): Subject['kind'] {
  const kind = KINDS.find((candidate) => candidate === input.toLowerCase())
  if (!kind) throw new InvalidArgumentError(`Use ${SUBJECT_FORMS}.`)
  return kind
}

/** Adds the arguments and options that name a subject. */
export function addSubjectFlags(command: Command): Command {
  return command
    .argument('[kind]', 'kill, break, fish, chest, lucky or pack', parseSubjectKind)
    .argument('[id]', 'the mob or mob group, block, loot table, tier or pack', normalizeId)
    .option('--fortune <level>', "the tool's Fortune level, for a break", createIntegerParser(0, MAX_FORTUNE))
    .option('--silk-touch', 'the tool has Silk Touch, for a break')
    .option('--name <text>', "the mob's custom name, or the victim's with `kill player`")
    .option(
      '--looting <level>',
      "the weapon's Looting level, for a kill",
      createIntegerParser(0, MAX_ENCHANTMENT_LEVEL),
    )
    .option('--rank <name>', 'a rank of the player; repeat it for several', appendValue)
    .option('--region <name>', 'a region that the player is in; repeat it for several', appendValue)
    .option('--biome <id>', 'the biome that the player is in')
    .option('--dimension <id>', 'the dimension that the player is in')
    .option('--at <time>', 'the time at which to evaluate schedules (default: now)', parseTime)
}

/** Rejects the modifiers' options in a command that has no subject, where they would have no effect. */
export function rejectSubjectFlags(command: Command): void {
  const flags = command.opts<SubjectFlags>()
  const flag = (['looting', 'rank', 'region', 'biome', 'dimension'] as const).find((key) => flags[key] !== undefined)
  if (flag) command.error(`error: --${flag} requires a subject, such as \`kill zombie\``)
}

/** Rejects invalid combinations of arguments and options. `validateSubject` checks that the id exists. */
export function readSubject(command: Command): Subject {
  const [kind, id] = command.processedArgs as [Subject['kind']?, string?]
  const { fortune, silkTouch, name, looting, rank, region, biome, dimension } = command.opts<SubjectFlags>()
  const conditions = { looting, ranks: rank, regions: region, biome, dimension }
  if (kind === undefined || (id === undefined) !== (kind === 'fish'))
    command.error(`error: name a subject: ${SUBJECT_FORMS}`)
  if (kind !== 'break' && (fortune !== undefined || silkTouch)) {
    command.error('error: --fortune and --silk-touch apply only to `break`')
  }
  if (kind !== 'kill' && name !== undefined) command.error('error: --name applies only to `kill`')
  if (kind !== 'kill' && looting !== undefined) command.error('error: --looting applies only to `kill`')
  if ((kind === 'lucky' || kind === 'pack') && Object.values(conditions).some((value) => value !== undefined)) {
    command.error(
      'error: modifiers do not apply to `lucky` and `pack`, so leave out --rank, --region, --biome and --dimension',
    )
  }
  if (kind === 'kill' && id === 'player' && name === undefined) command.error('error: `kill player` needs --name')

  if (id === undefined) return { kind: 'fish', ...conditions }
  if (kind === 'kill') return { kind, mob: id, mobName: name, ...conditions }
  if (kind === 'break') return { kind, block: id, fortune, silkTouch, ...conditions }
  if (kind === 'chest') return { kind, table: id, ...conditions }
  return kind === 'lucky' ? { kind, tier: id } : { kind: 'pack', pack: id }
}
