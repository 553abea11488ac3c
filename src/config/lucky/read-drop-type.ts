import type { DropType, LuckyChances, Particle, Sound, Tier, WeightedPrize } from '../../engine/lucky/rules.ts'
import { normalizeId } from '../../minecraft/ids.ts'
import { isItem, listIds } from '../../minecraft/registry.ts'
import { IdRegistry } from '../id-registry.ts'
import { LIMITS } from '../limits.ts'
import { formatUnknownId } from '../minecraft-ids.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import type { TierDefinitions } from './read-chances.ts'
import type { LuckyConfigFields, ParticleFields } from './schemas.ts'

/** `/particle` rejects these types without options, and the config has no key for options. */
const PARTICLES_WITH_OPTIONS =
  /^(block|block_marker|block_crumble|dust|dust_color_transition|dust_pillar|entity_effect|falling_dust|item|sculk_charge|shriek|vibration|trail|tinted_leaves|flash|effect|instant_effect)$/

/** The parts of one drop type, which LuckyDrops' two layouts keep under different keys and in different files. */
interface DropTypeSource extends Pick<TierDefinitions, 'maxTaps' | 'maxTapsCursor'> {
  fields: Pick<LuckyConfigFields, 'tiers' | 'display' | 'progress' | 'sounds'>
  root: YamlCursor
  tiersKey: string
  readPrizes: (tiers: TierDefinitions) => Map<string, WeightedPrize[]>
  readChances: (tiers: TierDefinitions) => LuckyChances
}

export function readDropType(source: DropTypeSource): { dropType: DropType; tiers: Tier[]; tierIds: IdRegistry } {
  const { fields, root, tiersKey, maxTaps, maxTapsCursor } = source
  const cursor = root.at(tiersKey)
  const fieldsByTier = new Map(fields.tiers)
  // Uses the file's order, which a plain object loses for numeric ids such as 1 and 2.
  const ids = cursor.children.map(([id]) => id).filter((id) => fieldsByTier.has(id))
  if (root.isValid && (ids.length === 0 || ids.length > LIMITS.tiers)) {
    const message = `"${tiersKey}" must list from 1 to ${LIMITS.tiers} rarities, lowest first.`
    cursor.error(ids.length === 0 ? 'missing-key' : 'limit-exceeded', message)
  }
  const registry = new IdRegistry('rarity', 'unknown-rarity', fieldsByTier, cursor)
  const definitions = { ids: ids.slice(0, LIMITS.tiers), registry, maxTaps, maxTapsCursor }
  const prizes = source.readPrizes(definitions)

  const tiers = definitions.ids.map((id): Tier => {
    const { 'display-name': name = id, color, particle, material, texture } = fieldsByTier.get(id)!
    return {
      id,
      name,
      color: `#${color.slice(-6).toLowerCase()}`,
      particle: particle && readParticle(particle, cursor.at(id, 'particle', 'type')),
      material: material && readMaterial(material, cursor.at(id, 'material')),
      texture: texture && readTexture(texture, cursor.at(id, 'texture')),
      prizes: prizes.get(id) ?? [],
    }
  })
  const dropType = {
    maxTaps,
    chances: source.readChances(definitions),
    display: fields.display,
    progress: fields.progress,
    sounds: Object.fromEntries(
      Object.entries(fields.sounds).map(([name, sound]) => [name, readSound(sound, root.at('sounds', name, 'key'))]),
    ),
  }
  return { dropType, tiers, tierIds: registry }
}

function readParticle({ type, count, speed, ...offsets }: ParticleFields, cursor: YamlCursor): Particle | undefined {
  if (PARTICLES_WITH_OPTIONS.test(type)) {
    const message = `The particle "${type}" needs a colour, block or item, so none is shown. Choose a plain one, such as crit.`
    return cursor.warn('unknown-particle', message)
  }
  if (!listIds('particles').has(type)) {
    return cursor.warn('unknown-particle', formatUnknownId('particle', type))
  }
  return { type, count, offset: [offsets['offset-x'], offsets['offset-y'], offsets['offset-z']], speed }
}

function readMaterial(material: string, cursor: YamlCursor): string | undefined {
  const id = normalizeId(material)
  return isItem(id) ? id : cursor.warn('unknown-item', `${formatUnknownId('item', id)} The default look is used.`)
}

function readTexture(texture: string, cursor: YamlCursor): string | undefined {
  if (/^[a-z\d+/]{1,2048}={0,2}$/i.test(texture)) return texture
  return cursor.warn('bad-value', 'A texture is at most 2,048 characters of Base64, so this one is not shown.')
}

function readSound(sound: Sound, cursor: YamlCursor): Sound {
  const key = normalizeId(sound.key)
  if (!key.includes(':') && !listIds('sounds').has(key)) {
    cursor.warn('unknown-sound', `${formatUnknownId('sound', key)} Only a resource pack could play it.`)
  }
  return { ...sound, key }
}
