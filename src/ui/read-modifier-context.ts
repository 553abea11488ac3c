import { readPlayerPosition } from '../connection/read-player-position.ts'
import type { ModifierContext, Player } from '../engine/events.ts'
import { getWatchedInputs } from '../rewards/observed-inputs.ts'
import { createEventFilter } from '../rewards/observer.ts'
import type { UiContext } from './ui-context.ts'

/** Reads what an event of `player` would report now. The server is asked only for what the rules depend on. */
export async function readModifierContext(
  { connection, ledger, observer, rewardService }: UiContext,
  player: Player,
): Promise<ModifierContext & { at: number }> {
  const filter = createEventFilter(rewardService.engine.rules)
  const { worlds, modifiers = [] } = filter
  const { ranks, biomes, looting } = getWatchedInputs(filter)
  const usesPosition =
    (worlds !== undefined && (worlds.whitelist || worlds.names.length > 0)) ||
    modifiers.some(({ regions, dimensions }) => regions ?? dimensions)
  const [place, inputs] = await Promise.all([
    usesPosition ? readPlayerPosition(connection.channel, player) : undefined,
    ranks.length > 0 || biomes.length > 0 || looting ? observer.readModifierInputs(player) : {},
  ])
  return ledger.ranks.addToInputs(player.uuid, { ...inputs, place, at: Date.now() })
}
