import type { Vec3 } from 'vec3'
import type { BlockState } from './block-state.ts'
import type { ItemStack } from './item-stack.ts'
import type { DamageSource, Living } from './living.ts'
import type { Player } from './player.ts'

interface Cancellable {
  cancelled: boolean
  /** The natural drops. A handler can replace or modify the list. */
  drops: ItemStack[]
}

/** Simulates a Bukkit plugin. Each handler may modify its event. */
export interface SandboxPlugin {
  blockBreak?(event: Cancellable & { player: Player; position: Vec3; block: BlockState }): void
  entityDeath?(event: Cancellable & { victim: Living; source: DamageSource }): void
}
