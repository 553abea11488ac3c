import type { MobGroup } from '../cards/rules.ts'
import type { Engine } from '../engine.ts'
import type { ModifierContext } from '../events.ts'

/**
 * Sources and modifiers name single mobs, so the mobs of a group can differ. This partitions the mobs of `group` into
 * lists with equal odds, the longest first. It leaves out mobs with their own pool, and returns `[[group]]` if none remain.
 */
export function listMobVariants(
  engine: Engine,
  group: MobGroup,
  context: ModifierContext & { at: number },
): string[][] {
  const { catalog } = engine
  const mobs = Object.keys(catalog?.rules.mobGroups ?? {})
    .filter((mob) => catalog!.getMobGroup(mob) === group && !catalog!.findCustomPool({ mob, at: context.at }))
    .sort()
  const variants = Map.groupBy(mobs, (mob) => {
    const { sources, multipliers } = engine.getLoot({ ...context, kind: 'kill', mob })
    return JSON.stringify([multipliers.cards, sources.map(({ entries }) => [...entries])])
  })
  return mobs.length > 0 ? [...variants.values()].sort((a, b) => b.length - a.length) : [[group]]
}
