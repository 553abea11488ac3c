import { Vec3 } from 'vec3'
import { castTo } from '../../nbt/tag.ts'
import { asCommandError } from '../../syntax/command-error.ts'
import type { Entity } from '../../world/entity.ts'
import type { Level } from '../../world/level.ts'
import { double, nbtPath, oneOf } from '../arguments/basic.ts'
import { dataTarget } from '../arguments/data.ts'
import { optionalEntities } from '../arguments/entity.ts'
import { dimension, point } from '../arguments/position.ts'
import { holders, objective } from '../arguments/score.ts'
import { chainCallbacks, type CommandSource } from '../command-source.ts'
import { fork, redirect, type Syntax } from '../tree/grammar.ts'

const getCoordinateScale = (level: Level): number => (level.id === 'minecraft:the_nether' ? 8 : 1)

function withStoreCallback(
  source: CommandSource,
  valueKind: 'result' | 'success',
  write: (value: number) => void,
): CommandSource {
  return {
    ...source,
    callback: chainCallbacks(source.callback, (success, result) =>
      write(valueKind === 'result' ? result : Number(success)),
    ),
  }
}

function defineEntityFork(literals: string, change: (source: CommandSource, entity: Entity) => CommandSource): Syntax {
  return fork([literals, optionalEntities], (source, targets) =>
    targets(source).map((entity) => change(source, entity)),
  )
}

const STORE = ['execute store', oneOf(['result', 'success'])] as const

export const executeCommands: Syntax[] = [
  { parts: ['execute run'], modifier: { kind: 'run' } },
  defineEntityFork('execute as', (source, entity) => ({ ...source, entity })),
  defineEntityFork('execute at', (source, { level, position, yaw, pitch }) => ({
    ...source,
    level,
    position,
    yaw,
    pitch,
  })),
  defineEntityFork('execute positioned as', (source, { position }) => ({ ...source, position })),
  redirect(['execute positioned', point], (source, getPosition) => ({ ...source, position: getPosition(source) })),
  redirect(['execute align xyz'], (source) => ({ ...source, position: source.position.floored() })),
  redirect(['execute in', dimension], (source, getLevel) => {
    const level = getLevel(source)
    const scale = getCoordinateScale(source.level) / getCoordinateScale(level)
    const { x, y, z } = source.position
    return { ...source, level, position: new Vec3(x * scale, y, z * scale) }
  }),
  redirect([...STORE, 'score', holders, objective], (source, valueKind, getHolders, getObjective) => {
    const [names, scores] = [getHolders(source), getObjective(source)]
    return withStoreCallback(source, valueKind, (value) => {
      for (const name of names) source.context.scoreboard.set(scores, name, value)
    })
  }),
  redirect(
    [...STORE, dataTarget, nbtPath, oneOf(['byte', 'short', 'int', 'long', 'float', 'double']), double],
    (source, valueKind, getTarget, path, type, scale) => {
      const target = getTarget(source)
      return withStoreCallback(source, valueKind, (value) => {
        try {
          const data = target.read()
          path.set(data, castTo(type, value * scale))
          target.write(data)
        } catch (error) {
          // A store that is not possible, such as one into a player, fails silently.
          asCommandError(error)
        }
      })
    },
  ),
]
