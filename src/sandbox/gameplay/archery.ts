import { Vec3 } from 'vec3'
import { Arrow } from '../world/entity.ts'
import { getEnchantmentLevel } from '../world/item-stack.ts'
import { Living } from '../world/living.ts'
import type { Player } from '../world/player.ts'
import { awardStatistic } from '../world/scripting.ts'
import { hurt } from './damage.ts'
import { distanceToBox, getHitbox, getLookDirection } from './geometry.ts'
import { damageHeldItem } from './tools.ts'

const FULL_SPEED = 3
const INACCURACY = 0.017_227_5
const DESPAWN_TICKS = 1200
/** In blocks. Small enough that an arrow cannot skip the smallest hitbox. */
const COLLISION_STEP = 0.2

const findArrowSlot = ({ inventory }: Player): number => inventory.slots.findIndex((stack) => stack?.id === 'arrow')

export function drawBow(player: Player): void {
  if (findArrowSlot(player) >= 0 || player.gameMode === 'creative') player.usingSince ??= player.world.gameTime
}

export function releaseBow(player: Player): void {
  const { world, inventory, usingSince } = player
  player.usingSince = undefined
  if (usingSince === undefined || inventory.held?.id !== 'bow') return
  const seconds = (world.gameTime - usingSince) / 20
  const charge = Math.min(1, (seconds ** 2 + 2 * seconds) / 3)
  if (charge < 0.1) return
  const hasInfiniteArrows = player.gameMode === 'creative' || getEnchantmentLevel(inventory.held, 'infinity') > 0
  if (!hasInfiniteArrows && !inventory.take(findArrowSlot(player), 1)) return

  const arrow = new Arrow(player.level, 'arrow', player.eyePosition.offset(0, -0.1, 0))
  const rollInaccuracy = (): number => (world.random.next() - world.random.next()) * INACCURACY
  const power = getEnchantmentLevel(inventory.held, 'power')
  arrow.velocity = getLookDirection(player)
    .offset(rollInaccuracy(), rollInaccuracy(), rollInaccuracy())
    .scale(FULL_SPEED * charge)
  arrow.shooter = player
  arrow.critical = charge === 1
  if (power > 0) arrow.baseDamage += 0.5 * power + 0.5
  world.add(arrow)
  damageHeldItem(player, 1)
  awardStatistic(player, 'used', 'bow')
}

export function tickArrow(arrow: Arrow): void {
  const { level, world, position, velocity } = arrow
  if (arrow.onGround) {
    if (++arrow.ticksInGround >= DESPAWN_TICKS) world.remove(arrow)
    return
  }
  const speed = velocity.norm()
  const targets = level.entities
    .findNear(position, speed + 4)
    .filter((entity) => entity instanceof Living && entity.alive && !entity.isSpectator && entity !== arrow.shooter)
  const steps = Math.ceil(speed / COLLISION_STEP)
  for (let step = 1; step <= steps && !arrow.onGround; step++) {
    arrow.moveTo(position.plus(velocity.scaled(step / steps)))
    const victim = targets.find((entity) => distanceToBox(arrow.position, getHitbox(entity, 0.3)) === 0)
    if (victim) {
      const damage = Math.ceil(speed * arrow.baseDamage)
      const bonus = arrow.critical ? world.random.nextInt(0, Math.floor(damage / 2) + 1) : 0
      hurt(victim, damage + bonus, { type: 'arrow', cause: arrow.shooter ?? arrow, direct: arrow })
      return world.remove(arrow)
    }
    arrow.onGround = level.isSolid(arrow.position)
  }
  arrow.velocity = arrow.onGround ? new Vec3(0, 0, 0) : velocity.scaled(0.99).offset(0, -0.05, 0)
}
