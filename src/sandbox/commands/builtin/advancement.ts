import type { Advancement } from '../../packs/advancement.ts'
import { createError } from '../../syntax/command-error.ts'
import { translate } from '../../syntax/text.ts'
import { getDisplayName } from '../../world/display-names.ts'
import type { Player } from '../../world/player.ts'
import { id } from '../arguments/basic.ts'
import { players } from '../arguments/entity.ts'
import type { CommandSource } from '../command-source.ts'
import { command } from '../tree/grammar.ts'

function changeAdvancements(
  source: CommandSource,
  action: 'grant' | 'revoke',
  targets: Player[],
  advancements: Advancement[],
): number {
  let changedCount = 0
  for (const player of targets) {
    for (const advancement of advancements) {
      if (action === 'grant' ? advancement.grant(source.context, player) : player.advancements.delete(advancement.id))
        changedCount++
    }
  }
  if (changedCount > 0 && !source.output) return changedCount
  const advancement = advancements.length === 1 ? advancements[0] : undefined
  const player = targets.length === 1 ? targets[0] : undefined
  const key = `commands.advancement.${action}.${advancement ? 'one' : 'many'}.to.${player ? 'one' : 'many'}`
  const values = [advancement?.id ?? advancements.length, player ? getDisplayName(player) : targets.length]
  if (changedCount === 0) throw createError(`${key}.failure`, ...values)
  source.output?.broadcast(translate(`${key}.success`, ...values))
  return changedCount
}

export const advancementCommands = (['grant', 'revoke'] as const).flatMap((action) => [
  command(['advancement', action, players, 'only', id], (source, targets, name) => {
    const advancement = source.context.packs.content.advancements.get(name)
    if (!advancement) throw createError('advancement.advancementNotFound', name)
    return changeAdvancements(source, action, targets(source), [advancement])
  }),
  command(['advancement', action, players, 'everything'], (source, targets) =>
    changeAdvancements(source, action, targets(source), [...source.context.packs.content.advancements.values()]),
  ),
])
