import type { Entity } from '../world/entity.ts'
import { ItemEntity } from '../world/item-entity.ts'
import { ItemFrame } from '../world/item-frame.ts'
import { type DamageSource, Living } from '../world/living.ts'
import { Player } from '../world/player.ts'
import { handleDeath } from './death.ts'
import { hitItemFrame } from './drop-item.ts'

const CREDIT_TICKS = 100
const BYPASSES_INVULNERABILITY = new Set(['generic_kill', 'out_of_world'])

/** Implements `/kill`: a living entity dies and drops its loot, and any other entity is removed. */
export function kill(entity: Entity): void {
  if (entity instanceof Living && entity.type !== 'armor_stand') hurt(entity, 3.4e38, { type: 'generic_kill' })
  else entity.world.remove(entity)
}

/** Returns whether the hit had an effect. */
export function hurt(victim: Entity, amount: number, source: DamageSource): boolean {
  if (!victim.alive || isImmune(victim, source)) return false
  if (victim instanceof ItemFrame) {
    hitItemFrame(victim, source.cause instanceof Player && source.cause.gameMode === 'creative')
    return true
  }
  if (victim instanceof ItemEntity && amount >= 5) victim.world.remove(victim)
  if (!(victim instanceof Living)) return victim instanceof ItemEntity

  const recentlyHit = victim.invulnerableTicks > 10
  if (recentlyHit && amount <= victim.lastDamage) return false
  const appliedDamage = Math.min(victim.health, recentlyHit ? amount - victim.lastDamage : amount)
  victim.health = Math.fround(victim.health - appliedDamage)
  victim.lastDamage = amount
  if (!recentlyHit) victim.invulnerableTicks = 20
  recordAttacker(victim, source)

  // During the invulnerability frames, a stronger hit deals damage but emits no event.
  if (!recentlyHit) victim.world.emit('damaged', victim, source)
  if (victim.health <= 0) {
    if (!recentlyHit) victim.world.emit('deathSound', victim)
    handleDeath(victim, source)
  }
  return true
}

function isImmune(victim: Entity, { type }: DamageSource): boolean {
  if (BYPASSES_INVULNERABILITY.has(type)) return false
  if (!(victim instanceof Player)) return victim.invulnerable
  if (type === 'fall' && !victim.world.rules.fallDamage) return true
  return victim.gameMode === 'creative' || victim.isSpectator
}

function recordAttacker(victim: Living, { cause }: DamageSource): void {
  if (!(cause instanceof Living)) return
  const isTamedWolf = cause.type === 'wolf' && cause.owner !== undefined
  if (!isTamedWolf && !(cause instanceof Player)) return
  const responsible = isTamedWolf ? victim.world.entitiesByUuid.get(cause.owner ?? '') : cause
  victim.creditedPlayer = responsible instanceof Player ? responsible : undefined
  victim.creditTicks = CREDIT_TICKS
}
