import { Vec3 } from 'vec3'
import { destroyBlock } from '../../gameplay/break-block.ts'
import { createError } from '../../syntax/command-error.ts'
import { translate } from '../../syntax/text.ts'
import type { Level } from '../../world/level.ts'
import { oneOf, resource } from '../arguments/basic.ts'
import { type BlockInput, blockInput, blockPredicate } from '../arguments/block.ts'
import { loadedBlock } from '../arguments/position.ts'
import type { CommandSource } from '../command-source.ts'
import { command, OPTIONAL } from '../tree/grammar.ts'

const placeMode = oneOf(['destroy', 'keep', 'replace'])

function placeBlock(level: Level, position: Vec3, { state, lootTable }: BlockInput, mode?: string): boolean {
  if (mode === 'keep' && level.getBlock(position).name !== 'air') return false
  const destroyed = mode === 'destroy' && destroyBlock(level, position)
  const hasChanged = level.setBlock(position, state)
  if (lootTable) level.lootTables.set(position.toString(), lootTable)
  return hasChanged || destroyed
}

/** Calls `updateBlock` for each block of the box, and returns how many calls returned true. */
function updateRegion(
  source: CommandSource,
  commandName: 'fill' | 'fillbiome',
  [from, to]: [Vec3, Vec3],
  updateBlock: (position: Vec3) => boolean,
): number {
  const [low, high] = [from.min(to), from.max(to)]
  const volume = high.minus(low).offset(1, 1, 1).volume()
  const limit = source.context.world.rules.commandModificationBlockLimit
  if (volume > limit) throw createError(`commands.${commandName}.toobig`, limit, volume)
  let changedCount = 0
  for (let z = low.z; z <= high.z; z++) {
    for (let y = low.y; y <= high.y; y++) {
      for (let x = low.x; x <= high.x; x++) if (updateBlock(new Vec3(x, y, z))) changedCount++
    }
  }
  return changedCount
}

function fillRegion(source: CommandSource, from: Vec3, to: Vec3, updateBlock: (position: Vec3) => boolean): number {
  const changedCount = updateRegion(source, 'fill', [from, to], updateBlock)
  if (changedCount === 0) throw createError('commands.fill.failed')
  source.output?.broadcast(translate('commands.fill.success', changedCount))
  return changedCount
}

export const blockCommands = [
  command(['fillbiome', loadedBlock, loadedBlock, resource('worldgen/biome')], (source, getFrom, getTo, biome) => {
    const [from, to] = [getFrom(source), getTo(source)]
    const count = updateRegion(source, 'fillbiome', [from, to], (position) => source.level.setBiome(position, biome))
    const corners = [from.min(to), from.max(to)].flatMap((corner) => corner.toArray().map((value) => value & ~3))
    source.output?.broadcast(translate('commands.fillbiome.success.count', count, ...corners))
    return count
  }),
  command(['setblock', loadedBlock, blockInput, OPTIONAL, placeMode], (source, getPosition, block, mode) => {
    const position = getPosition(source)
    if (!placeBlock(source.level, position, block(source), mode)) throw createError('commands.setblock.failed')
    source.output?.broadcast(translate('commands.setblock.success', ...position.toArray()))
    return 1
  }),
  command(['fill', loadedBlock, loadedBlock, blockInput, OPTIONAL, placeMode], (source, from, to, block, mode) => {
    const state = block(source)
    return fillRegion(source, from(source), to(source), (position) => placeBlock(source.level, position, state, mode))
  }),
  command(
    ['fill', loadedBlock, loadedBlock, blockInput, 'replace', OPTIONAL, blockPredicate],
    (source, from, to, block, test = () => true) => {
      const [{ level }, state] = [source, block(source)]
      const replaceBlock = (position: Vec3): boolean =>
        test(level.getBlock(position)) && placeBlock(level, position, state)
      return fillRegion(source, from(source), to(source), replaceBlock)
    },
  ),
]
