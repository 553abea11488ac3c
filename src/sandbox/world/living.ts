import { byte, type Compound, compound, float, short } from '../nbt/tag.ts'
import { Entity } from './entity.ts'
import { readCompound, readCompounds, readNumber } from './fields.ts'
import { Inventory } from './inventory.ts'
import { stackFromNbt, stackToNbt } from './item-stack.ts'
import type { Player } from './player.ts'
import { readUuid, uuidToTag } from './uuid.ts'

const MOBS_BY_HEALTH = {
  1: 'slime magma_cube',
  3: 'cod salmon pufferfish tropical_fish rabbit',
  4: 'chicken snow_golem',
  6: 'bat parrot tadpole',
  8: 'sheep wolf silverfish endermite',
  10: 'cow mooshroom pig cat ocelot fox bee squid glow_squid dolphin frog goat ghast',
  12: 'cave_spider armadillo',
  14: 'vex axolotl sniffer',
  16: 'spider piglin bogged',
  24: 'pillager vindicator evoker',
  26: 'witch',
  30: 'guardian shulker polar_bear turtle breeze',
  32: 'camel illusioner',
  40: 'enderman hoglin zoglin',
  50: 'piglin_brute',
  80: 'elder_guardian',
  100: 'iron_golem ravager giant',
  200: 'ender_dragon',
  300: 'wither',
  500: 'warden',
}

const HEALTH_BY_MOB = new Map(
  Object.entries(MOBS_BY_HEALTH).flatMap(([health, mobs]) => mobs.split(' ').map((mob) => [mob, Number(health)])),
)

function getMaxHealth(type: string): number {
  return HEALTH_BY_MOB.get(type) ?? 20
}

export interface DamageSource {
  /** An entry of the `damage_type` registry, without the namespace. */
  type: string
  /** The attacker or the shooter. */
  cause?: Entity | undefined
  /** The attacker or the arrow. */
  direct?: Entity | undefined
}

/** An entity with health: a mob or a player. */
export class Living extends Entity {
  readonly inventory = new Inventory(this.world.data)
  readonly maxHealth = getMaxHealth(this.type)
  health = this.maxHealth
  /** Counts down from 20 after a hit. Above 10, only a stronger hit has an effect. */
  invulnerableTicks = 0
  lastDamage = 0
  deathTicks = 0
  fallDistance = 0
  /** The player who is credited with the kill, until `creditTicks` has counted down from 100. */
  creditedPlayer: Player | undefined
  creditTicks = 0
  /** The UUID of a tamed animal's owner. */
  owner: string | undefined
  /** A mob without AI is not affected by gravity. */
  noAi = false
  wanders = false

  override get alive(): boolean {
    return !this.removed && this.health > 0
  }

  override toNbt(): Compound {
    const tag = super.toNbt()
    tag.set('Health', float(this.health))
    tag.set('HurtTime', short(Math.max(0, this.invulnerableTicks - 10)))
    tag.set('DeathTime', short(this.deathTicks))
    if (this.noAi) tag.set('NoAI', byte(1))
    if (this.owner) tag.set('Owner', uuidToTag(this.owner))
    if (this.creditedPlayer && this.world.version.isAtLeast('1.21.5')) {
      tag.set('last_hurt_by_player', uuidToTag(this.creditedPlayer.uuid))
      tag.set('last_hurt_by_player_memory_time', this.creditTicks)
    }
    if (this.type !== 'player') this.#saveHeldItem(tag)
    return tag
  }

  override load(tag: Compound): void {
    super.load(tag)
    this.health = Math.min(readNumber(tag, 'Health') ?? this.health, this.maxHealth)
    this.noAi = Boolean(readNumber(tag, 'NoAI'))
    this.owner = readUuid(tag, 'Owner')
    const held = this.world.version.isAtLeast('1.21.5')
      ? readCompound(readCompound(tag, 'equipment') ?? compound(), 'mainhand')
      : readCompounds(tag, 'HandItems')[0]
    this.inventory.held = stackFromNbt(this.world.version, held)
  }

  #saveHeldItem(tag: Compound): void {
    const held = this.inventory.held && stackToNbt(this.inventory.held)
    if (!this.world.version.isAtLeast('1.21.5')) tag.set('HandItems', [held ?? compound(), compound()])
    else if (held) tag.set('equipment', compound({ mainhand: held }))
  }
}
