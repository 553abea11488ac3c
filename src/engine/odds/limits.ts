import type { NameList } from '../cards/rules.ts'
import { type FarmLimit, getFishingLimit, type Rules } from '../rules.ts'
import type { WorldSubject } from './subject.ts'

/** The rules that can stop an event from paying. The odds assume that none of them does. */
export interface Limits {
  farm?: Pick<FarmLimit, 'kills' | 'radius' | 'seconds'>
  worlds?: NameList
  players?: NameList
  spawnerMobs?: true
  wolfKills?: true
  pvpCooldown?: true
}

const isRestrictive = (list: NameList | undefined): boolean => !!list && (list.whitelist || list.names.length > 0)

/** Returns the limits that apply to `subject`. For a kill, `subject.mob` must not be a group. */
export function getLimits({ cards, farmLimit, ignoreWolfKills }: Rules, subject: WorldSubject): Limits {
  const limits: Limits = {}
  const mob = subject.kind === 'kill' ? subject.mob : undefined
  if (farmLimit && (mob === undefined ? subject.kind === 'fish' : !farmLimit.exemptMobs.includes(mob))) {
    const { kills, radius, seconds } = subject.kind === 'fish' ? getFishingLimit(farmLimit) : farmLimit
    limits.farm = { kills, radius, seconds }
  }
  if (isRestrictive(cards?.worlds)) limits.worlds = structuredClone(cards?.worlds)
  if (mob === undefined) return limits
  if (isRestrictive(cards?.players)) limits.players = structuredClone(cards?.players)
  if (mob === 'player') limits.pvpCooldown = true
  else if (cards?.blockSpawnerMobs) limits.spawnerMobs = true
  if (ignoreWolfKills) limits.wolfKills = true
  return limits
}
