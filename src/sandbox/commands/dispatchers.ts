import { type GameVersion, memoizeByVersion } from '../game-version.ts'
import type { SandboxQuirks } from '../types.ts'
import { adminCommands, ownerCommands, publicCommands } from './builtin/admin.ts'
import { advancementCommands } from './builtin/advancement.ts'
import { blockCommands } from './builtin/blocks.ts'
import { dataCommands } from './builtin/data.ts'
import { datapackCommands } from './builtin/datapack.ts'
import { dialogCommands } from './builtin/dialog.ts'
import { particleCommands, soundCommands } from './builtin/effects.ts'
import { entityCommands } from './builtin/entities.ts'
import { executeConditions } from './builtin/execute-conditions.ts'
import { executeCommands } from './builtin/execute.ts'
import { forceloadCommands } from './builtin/forceload.ts'
import { functionCommands } from './builtin/function.ts'
import { itemCommands } from './builtin/items.ts'
import { messageCommands } from './builtin/messages.ts'
import { movementCommands } from './builtin/movement.ts'
import { objectiveCommands } from './builtin/objectives.ts'
import { pluginCommands, tradingCardsCommands, viaVersionCommands } from './builtin/plugin.ts'
import { scoreCommands, triggerCommands } from './builtin/scores.ts'
import { createWorldCommands, randomCommands } from './builtin/world.ts'
import { Dispatcher } from './tree/dispatcher.ts'

const FOLIA_DISABLED_COMMANDS = 'scoreboard function trigger tag item data spectate reload save-all'.split(' ')

/** Returns the dispatcher that parses data pack functions on every server profile. */
export const getVanillaDispatcher = memoizeByVersion((version): Dispatcher => {
  const dispatcher = new Dispatcher()
  dispatcher.register(0, [...publicCommands, ...triggerCommands, ...randomCommands])
  dispatcher.register(2, [
    ...advancementCommands,
    ...blockCommands,
    ...dataCommands,
    ...datapackCommands,
    ...(version.isAtLeast('1.21.6') ? dialogCommands : []),
    ...entityCommands,
    ...executeCommands,
    ...executeConditions,
    ...forceloadCommands,
    ...functionCommands,
    ...itemCommands,
    ...messageCommands,
    ...movementCommands,
    ...objectiveCommands,
    ...particleCommands,
    ...scoreCommands,
    ...soundCommands,
    ...createWorldCommands(version),
  ])
  dispatcher.register(3, adminCommands)
  dispatcher.register(4, ownerCommands)
  return dispatcher
})

/**
 * Creates the dispatcher for players, the console and RCON. On Paper, vanilla commands have `minecraft:` aliases, and a
 * plugin overrides `give` and `kill`.
 */
export function createSenderDispatcher(
  version: GameVersion,
  profile: 'vanilla' | 'paper',
  quirks: SandboxQuirks,
): Dispatcher {
  const dispatcher = new Dispatcher()
  const { literals } = dispatcher.root
  for (const [name, node] of getVanillaDispatcher(version).root.literals) {
    if (quirks.folia && FOLIA_DISABLED_COMMANDS.includes(name)) continue
    literals.set(name, node)
    if (profile === 'paper') literals.set(`minecraft:${name}`, node)
  }
  if (profile === 'paper') {
    literals.delete('give')
    literals.delete('kill')
    dispatcher.register(2, pluginCommands)
  }
  if (quirks.tradingCards) dispatcher.register(0, tradingCardsCommands)
  if (quirks.viaVersion) dispatcher.register(2, viaVersionCommands)
  return dispatcher
}
