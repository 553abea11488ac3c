import { MOB_GROUPS, type MobGroup } from '../cards/rules.ts'
import type { Engine } from '../engine.ts'
import type { ModifierContext } from '../events.ts'
import type { RewardSource, Rules } from '../rules.ts'

/** Groups the targets of `source` by their chance of winning it under `conditions`. Modifiers can name single mobs. */
export function groupTargetsByChance(
  engine: Engine,
  { on, targets, chance }: RewardSource,
  conditions: ModifierContext & { at: number },
): Map<number, string[]> {
  return Map.groupBy(targets, (target) => {
    const subject = on === 'kill' ? { kind: on, mob: target } : { kind: on, block: target, fortune: 0, table: target }
    const { sources, multipliers } = engine.getLoot({ ...conditions, ...subject })
    return sources.length > 0 ? Math.min(1, chance * multipliers.sources) : 0
  })
}

/** Returns the group whose members are exactly `mobs`, if there is one. */
export function findEqualMobGroup({ cards }: Rules, mobs: readonly string[]): MobGroup | undefined {
  const mobGroups = Object.entries(cards?.mobGroups ?? {})
  return MOB_GROUPS.find((group) => {
    const members = mobGroups.filter(([, mobGroup]) => mobGroup === group)
    return members.length === mobs.length && members.every(([mob]) => mobs.includes(mob))
  })
}
