import type { Entity } from '../world/entity.ts'
import { getEnchantmentLevel } from '../world/item-stack.ts'
import { Living } from '../world/living.ts'
import type { Player } from '../world/player.ts'
import { hurt } from './damage.ts'
import { distanceToBox, getHitbox, overlaps } from './geometry.ts'
import { spectate } from './teleport.ts'
import { applyAttackDurability } from './tools.ts'

/** 3 blocks, plus the server's lag tolerance of 3 blocks. */
const REACH = 6

const MATERIALS = ['wooden', 'golden', 'stone', 'copper', 'iron', 'diamond', 'netherite']
const TOOLS: Record<string, { damage: number[]; speed: number | number[] }> = {
  sword: { damage: [4, 4, 5, 5, 6, 7, 8], speed: 1.6 },
  axe: { damage: [7, 7, 9, 9, 9, 9, 10], speed: [0.8, 1, 0.8, 0.8, 0.9, 1, 1] },
  pickaxe: { damage: [2, 2, 3, 3, 4, 5, 6], speed: 1.2 },
  shovel: { damage: [2.5, 2.5, 3.5, 3.5, 4.5, 5.5, 6.5], speed: 1 },
}

function getWeaponStats(id = 'air'): { damage: number; attacksPerSecond: number } {
  if (id === 'trident') return { damage: 9, attacksPerSecond: 1.1 }
  if (id === 'mace') return { damage: 6, attacksPerSecond: 0.6 }
  const [material = '', kind = ''] = id.split('_')
  const tier = MATERIALS.indexOf(material)
  const { damage = [], speed = 4 } = TOOLS[kind] ?? {}
  return { damage: damage[tier] ?? 1, attacksPerSecond: typeof speed === 'number' ? speed : (speed[tier] ?? 4) }
}

export function attack(player: Player, target: Entity): void {
  if (!player.alive || target.level !== player.level) return
  if (distanceToBox(player.eyePosition, getHitbox(target)) > REACH) return
  if (player.isSpectator) return spectate(player, target)

  const weapon = player.inventory.held
  const { damage, attacksPerSecond } = getWeaponStats(weapon?.id)
  const charge = Math.min(1, ((player.attackCharge + 0.5) * attacksPerSecond) / 20)
  const sharpness = getEnchantmentLevel(weapon, 'sharpness')
  const bonus = sharpness > 0 ? 0.5 * sharpness + 0.5 : 0
  const isStrong = charge > 0.9 && !player.sprinting
  const isCritical = isStrong && !player.onGround && player.fallDistance > 0
  const base = damage * (0.2 + 0.8 * charge ** 2) * (isCritical ? 1.5 : 1)
  const source = { type: 'player_attack', cause: player, direct: player }
  player.attackCharge = 0
  if (!hurt(target, base + bonus * charge, source)) return

  if (isStrong && player.onGround && weapon?.id.endsWith('_sword')) {
    const sweepingLevel = getEnchantmentLevel(weapon, 'sweeping_edge')
    const sweepDamage = (1 + (base * sweepingLevel) / (sweepingLevel + 1) + bonus) * charge
    for (const bystander of findSweepTargets(player, target)) hurt(bystander, sweepDamage, source)
  }
  applyAttackDurability(player)
}

function findSweepTargets(player: Player, target: Entity): Entity[] {
  const arc = getHitbox(target, 1, 0.25)
  return player.level.entities
    .findNear(player.position, 3)
    .filter((entity) => entity instanceof Living && entity !== player && entity !== target)
    .filter((entity) => entity.position.distanceTo(player.position) < 3 && overlaps(arc, getHitbox(entity)))
}
