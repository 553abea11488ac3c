import { Vec3 } from 'vec3'
import { createError } from '../../syntax/command-error.ts'
import { translate } from '../../syntax/text.ts'
import { getChunkKey } from '../../world/entity-grid.ts'
import { column } from '../arguments/position.ts'
import type { CommandSource } from '../command-source.ts'
import { command, OPTIONAL, type Syntax } from '../tree/grammar.ts'

const MAX_FORCED_CHUNKS = 256

function getForcedChunks({ context, level }: CommandSource): Set<number> {
  return context.data.forcedChunks.getOrInsert(level.id, new Set())
}

const formatChunk = ({ x, z }: Vec3): string => `[${Math.floor(x / 16)}, ${Math.floor(z / 16)}]`

function defineForceloadCommand(action: 'add' | 'remove'): Syntax {
  const key = `commands.forceload.${action === 'add' ? 'added' : 'removed'}`
  return command(['forceload', action, column, OPTIONAL, column], (source, from, to = from) => {
    const [low, high] = [from(source).min(to(source)), from(source).max(to(source))]
    const [first, last] = [low.scaled(1 / 16).floored(), high.scaled(1 / 16).floored()]
    const area = (last.x - first.x + 1) * (last.z - first.z + 1)
    if (area > MAX_FORCED_CHUNKS) throw createError('commands.forceload.toobig', MAX_FORCED_CHUNKS, area)
    const chunks = getForcedChunks(source)
    const previousSize = chunks.size
    for (let x = first.x; x <= last.x; x++) {
      for (let z = first.z; z <= last.z; z++) chunks[action === 'add' ? 'add' : 'delete'](getChunkKey(x * 16, z * 16))
    }
    const changedCount = Math.abs(chunks.size - previousSize)
    if (changedCount === 0) throw createError(`${key}.failure`)
    source.output?.broadcast(
      changedCount === 1
        ? translate(`${key}.single`, formatChunk(low), source.level.id)
        : translate(`${key}.multiple`, changedCount, source.level.id, formatChunk(low), formatChunk(high)),
    )
    return changedCount
  })
}

export const forceloadCommands = [
  defineForceloadCommand('add'),
  defineForceloadCommand('remove'),
  command(['forceload remove all'], (source) => {
    getForcedChunks(source).clear()
    source.output?.broadcast(translate('commands.forceload.removed.all', source.level.id))
    return 0
  }),
  command(['forceload query', column], (source, getPosition) => {
    const position = getPosition(source)
    const values = [formatChunk(position), source.level.id]
    if (!getForcedChunks(source).has(getChunkKey(position.x, position.z)))
      throw createError('commands.forceload.query.failure', ...values)
    source.output?.reply(translate('commands.forceload.query.success', ...values))
    return 1
  }),
]
