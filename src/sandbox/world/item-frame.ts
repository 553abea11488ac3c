import { Vec3 } from 'vec3'
import { byte, type Compound } from '../nbt/tag.ts'
import { Entity } from './entity.ts'
import { readCompound, readNumber } from './fields.ts'
import { type ItemStack, stackFromNbt, stackToNbt } from './item-stack.ts'

/** Unit vectors, by the name of the direction, in the order of the game's direction ids. */
export const DIRECTIONS = {
  down: new Vec3(0, -1, 0),
  up: new Vec3(0, 1, 0),
  north: new Vec3(0, 0, -1),
  south: new Vec3(0, 0, 1),
  west: new Vec3(-1, 0, 0),
  east: new Vec3(1, 0, 0),
}

/** The distance from the centre of a block to the centre of a frame that hangs in it. */
const WALL_OFFSET = 15 / 32

export class ItemFrame extends Entity {
  item: ItemStack | undefined
  #facingId = 0

  get facing(): Vec3 {
    return Object.values(DIRECTIONS)[this.#facingId] ?? DIRECTIONS.down
  }

  /** Snaps the frame to the rear face of the block that contains `position`. */
  override moveTo(position: Vec3, level = this.level): void {
    super.moveTo(position.floored().offset(0.5, 0.5, 0.5).minus(this.facing.scaled(WALL_OFFSET)), level)
  }

  override toNbt(): Compound {
    const tag = super.toNbt().set('Facing', byte(this.#facingId))
    return this.item ? tag.set('Item', stackToNbt(this.item)) : tag
  }

  override load(tag: Compound): void {
    this.#facingId = readNumber(tag, 'Facing') ?? 0
    super.load(tag)
    this.item = stackFromNbt(this.world.version, readCompound(tag, 'Item'))
  }
}
