import type { Vec3 } from 'vec3'
import { breakBlock } from '../gameplay/break-block.ts'
import { hurt } from '../gameplay/damage.ts'
import { clickDialogButton, openDialogs } from '../gameplay/dialogs.ts'
import { catchItem } from '../gameplay/fishing.ts'
import { summon } from '../gameplay/summon.ts'
import { openContainer } from '../gameplay/use-item.ts'
import { releaseItem, useItem } from '../gameplay/use-item.ts'
import type { SimulatedPlayer } from '../types.ts'
import { EQUIPMENT_SLOTS } from '../world/inventory.ts'
import { Living } from '../world/living.ts'
import type { Player } from '../world/player.ts'

const NEIGHBORS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const

/** Wraps `player` with instant actions: they skip the attack and digging time, but have all the usual effects. */
export function createSimulatedPlayer(player: Player, leave: () => void): SimulatedPlayer {
  let actionCount = 0
  const getNextPosition = (): Vec3 => {
    const [x, z] = NEIGHBORS[actionCount++ % NEIGHBORS.length] ?? [1, 0]
    return player.position.offset(x, 0, z)
  }
  player.onGround = true
  return {
    player,
    leave,
    useItem: (hand) => useItem(player, hand === 'offhand' ? EQUIPMENT_SLOTS.offhand : player.inventory.selected),
    releaseItem: () => releaseItem(player),
    clickDialogButton: (label) => clickDialogButton(player, label),
    openPauseScreenDialog() {
      const dialogs = player.world.scripting.listPauseScreenDialogs()
      if (dialogs.length !== 1) throw new Error(`The pause screen has ${dialogs.length} dialogs, expected 1`)
      openDialogs.set(player, dialogs[0]!)
    },
    kill(mob) {
      const victim = summon(player.level, mob, getNextPosition())
      if (!(victim instanceof Living)) throw new Error(`${mob} is not a mob`)
      hurt(victim, victim.health, { type: 'player_attack', cause: player, direct: player })
    },
    fish: (item = 'cod') => catchItem(player, item),
    openChest(lootTable) {
      const position = player.position.floored()
      player.level.setBlock(position, player.world.blocks.get('chest'))
      if (lootTable) player.level.lootTables.set(position.toString(), lootTable)
      openContainer(player, position)
    },
    mine(block, properties) {
      const position = getNextPosition().floor()
      player.level.setBlock(position, player.world.blocks.get(block, properties))
      breakBlock(player, position)
    },
  }
}
