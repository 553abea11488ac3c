import type { Vec3 } from 'vec3'
import { type Compound, short } from '../nbt/tag.ts'
import { Entity } from './entity.ts'
import { readCompound, readNumber } from './fields.ts'
import { type ItemStack, stackFromNbt, stackToNbt } from './item-stack.ts'
import type { Level } from './level.ts'
import { readUuid, uuidToTag } from './uuid.ts'

export class ItemEntity extends Entity {
  stack: ItemStack
  age = 0
  pickupDelay = 0
  /** The UUID of the player who threw the item. */
  thrower: string | undefined
  /** The UUID of the only player who may pick it up. */
  owner: string | undefined

  constructor(level: Level, position: Vec3, stack: ItemStack) {
    super(level, 'item', position)
    this.stack = stack
  }

  override toNbt(): Compound {
    const tag = super.toNbt()
    tag.set('Item', stackToNbt(this.stack))
    tag.set('Health', short(5))
    tag.set('Age', short(this.age))
    tag.set('PickupDelay', short(this.pickupDelay))
    if (this.thrower) tag.set('Thrower', uuidToTag(this.thrower))
    if (this.owner) tag.set('Owner', uuidToTag(this.owner))
    return tag
  }

  override load(tag: Compound): void {
    super.load(tag)
    this.age = readNumber(tag, 'Age') ?? 0
    this.pickupDelay = readNumber(tag, 'PickupDelay') ?? 0
    this.thrower = readUuid(tag, 'Thrower')
    this.owner = readUuid(tag, 'Owner')
    const stack = stackFromNbt(this.world.version, readCompound(tag, 'Item'))
    if (stack) this.stack = stack
    else this.world.remove(this)
  }
}
