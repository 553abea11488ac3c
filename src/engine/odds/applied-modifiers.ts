import type { Modifier, Multipliers } from '../modifiers.ts'

export interface AppliedModifier extends Pick<Modifier, 'multiplier' | 'appliesTo'> {
  name: string
}

/** Returns the modifier's name, or else describes its conditions. */
function getModifierName({
  name,
  regions,
  dimensions,
  biomes,
  mobs,
  ranks,
  schedule,
  perLootingLevel,
}: Modifier): string {
  const conditions = Object.entries({ region: regions, dimension: dimensions, biome: biomes, rank: ranks }).flatMap(
    ([key, values]) => (values ? `${key} ${values.join(' or ')}` : []),
  )
  if (mobs) conditions.push('this mob')
  if (schedule) conditions.push(`${schedule.type} schedule`)
  if (perLootingLevel) conditions.push('Looting')
  return name ?? (conditions.join(', ') || 'always')
}

export function listAppliedModifiers({ applied }: Pick<Multipliers, 'applied'>): AppliedModifier[] {
  return applied.map(({ modifier, multiplier }) => ({
    name: getModifierName(modifier),
    multiplier,
    appliesTo: [...modifier.appliesTo],
  }))
}
