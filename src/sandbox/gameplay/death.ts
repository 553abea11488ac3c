import { Vec3 } from 'vec3'
import { getEnchantmentLevel, type ItemStack, createItemStack } from '../world/item-stack.ts'
import type { DamageSource, Living } from '../world/living.ts'
import { Player } from '../world/player.ts'
import { awardStatistic } from '../world/scripting.ts'
import { dropItem, scatterItem } from './drop-item.ts'

const DEATH_STATUS = 3

export function handleDeath(victim: Living, source: DamageSource): void {
  const { world } = victim
  const event = { victim, source, drops: rollNaturalDrops(victim, source), cancelled: false }
  for (const plugin of world.plugins) plugin.entityDeath?.(event)
  if (event.cancelled) {
    victim.health = victim.maxHealth
    return
  }
  if (victim instanceof Player) {
    handlePlayerDeath(victim, source, event.drops)
  } else {
    awardKill(victim, source)
    if (source.cause instanceof Player) awardStatistic(source.cause, 'killed', victim.type)
    for (const stack of event.drops) dropItem(victim.level, victim.position, stack)
  }
  world.emit('entityStatus', victim, DEATH_STATUS)
}

/** Unless `keepInventory` is on, respawning discards the items that `player` received while dead. */
export function respawn(player: Player): void {
  const { world, level } = player
  if (player.health > 0) return
  if (!keepsInventory(player)) player.inventory.slots.fill(undefined)
  player.health = player.maxHealth
  player.deathTicks = player.invulnerableTicks = player.fallDistance = 0
  player.creditedPlayer = undefined
  // The server creates a new player entity, which spectates nothing. It sends no `camera` packet.
  player.camera = undefined
  player.velocity = new Vec3(0, 0, 0)
  player.moveTo(world.spawnPoint, world.overworld)
  world.emit('respawned', player, level)
}

function handlePlayerDeath(player: Player, source: DamageSource, drops: ItemStack[]): void {
  player.world.emit('playerDied', player, source)
  if (!keepsInventory(player)) player.inventory.slots.fill(undefined)
  for (const stack of drops) scatterItem(player, stack)
  player.world.scripting.incrementCriterion('deathCount', player)
  awardKill(player, source)
}

function awardKill(victim: Living, source: DamageSource): void {
  const killer = victim.creditedPlayer
  if (!killer || killer === victim) return
  const { scripting } = victim.world
  scripting.incrementCriterion('totalKillCount', killer)
  if (victim instanceof Player) scripting.incrementCriterion('playerKillCount', killer)
  else awardStatistic(killer, 'custom', 'mob_kills')
  scripting.fireTrigger(killer, { trigger: 'player_killed_entity', victim, source })
}

function rollNaturalDrops(victim: Living, { cause }: DamageSource): ItemStack[] {
  if (victim instanceof Player) {
    return keepsInventory(victim) ? [] : victim.inventory.stacks
  }
  const looting = cause instanceof Player ? getEnchantmentLevel(cause.inventory.held, 'looting') : 0
  return victim.world.rules.doMobLoot ? rollMobLoot(victim, looting) : []
}

function keepsInventory(player: Player): boolean {
  return player.world.rules.keepInventory || player.isSpectator
}

/** Approximates mob loot from minecraft-data: the items are correct, but some probabilities are not exact. */
function rollMobLoot({ world, type, creditedPlayer }: Living, looting: number): ItemStack[] {
  const { random, data } = world
  return (data.entityLoot[type]?.drops ?? []).flatMap(({ item, dropChance, stackSizeRange, playerKill }) => {
    if ((playerKill && !creditedPlayer) || !data.itemsByName[item] || !random.nextBoolean(dropChance)) return []
    const min = stackSizeRange[0] ?? 1
    const max = stackSizeRange[1] ?? min
    const count = random.nextInt(min, max) + (playerKill ? 0 : random.nextInt(0, looting))
    return count > 0 ? [createItemStack(item, count)] : []
  })
}
