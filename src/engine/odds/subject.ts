import type { ModifierContext } from '../events.ts'

/** What the modifiers depend on. A modifier with a condition on an absent field does not apply. */
export type Conditions = Pick<ModifierContext, 'looting' | 'ranks' | 'regions' | 'biome' | 'dimension'>

export interface KillSubject extends Conditions {
  kind: 'kill'
  /** A mob, or a group such as `hostile`. */
  mob: string
  mobName?: string
}

export interface BreakSubject extends Conditions {
  kind: 'break'
  block: string
  fortune?: number
  silkTouch?: boolean
  /** Use Java Edition's yield instead of the configured one. */
  vanilla?: boolean
}

/** An action in the world, which sources and modifiers apply to. */
export type WorldSubject =
  | KillSubject
  | BreakSubject
  | ({ kind: 'fish' } & Conditions)
  | ({ kind: 'chest'; table: string } & Conditions)

/** An action whose odds can be queried. Ids are lower case and, except for a dimension, have no namespace. */
export type Subject = WorldSubject | { kind: 'lucky'; tier: string } | { kind: 'pack'; pack: string }

export function getConditions({ looting, ranks, regions, biome, dimension }: Conditions): Conditions {
  return { looting, ranks, regions, biome, dimension }
}

function formatConditions({ looting, ranks = [], regions = [], biome, dimension }: Conditions): string {
  return [
    looting ? ` --looting ${looting}` : '',
    ...ranks.map((rank) => ` --rank ${rank}`),
    ...regions.map((region) => ` --region ${region}`),
    biome ? ` --biome ${biome}` : '',
    dimension ? ` --dimension ${dimension}` : '',
  ].join('')
}

/** Formats `subject` as command-line arguments, such as `break diamond_ore --fortune 3`. */
export function formatSubject(subject: Subject): string {
  switch (subject.kind) {
    case 'kill': {
      const name = subject.mobName === undefined ? '' : ` --name ${JSON.stringify(subject.mobName)}`
      return `kill ${subject.mob}${name}${formatConditions(subject)}`
    }
    case 'break': {
      const fortune = subject.fortune ? ` --fortune ${subject.fortune}` : ''
      return `break ${subject.block}${subject.silkTouch ? ' --silk-touch' : fortune}${formatConditions(subject)}`
    }
    case 'fish':
      return `fish${formatConditions(subject)}`
    case 'chest':
      return `chest ${subject.table}${formatConditions(subject)}`
    case 'lucky':
      return `lucky ${subject.tier}`
    case 'pack':
      return `pack ${subject.pack}`
  }
}
