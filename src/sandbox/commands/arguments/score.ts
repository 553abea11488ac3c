import { createError } from '../../syntax/command-error.ts'
import type { StringReader } from '../../syntax/string-reader.ts'
import type { Objective } from '../scoreboard.ts'
import type { Argument, Resolver } from '../tree/grammar.ts'
import { readSelector } from './entity.ts'

export const objective: Argument<Resolver<Objective>> = (reader) => {
  const name = reader.readWord()
  return ({ context }) => {
    const result = context.scoreboard.objectives.get(name)
    if (!result) throw createError('arguments.objective.notFound', name)
    return result
  }
}

function readHolders(reader: StringReader, isSingle: boolean): Resolver<string[]> {
  if (reader.peek() === '@') {
    const selector = readSelector(reader)
    if (isSingle && selector.limit > 1) throw reader.createError('argument.entity.toomany')
    return (source) => {
      const matches = selector.find(source)
      if (matches.length === 0) throw createError('argument.entity.notfound.entity')
      return matches.map((entity) => entity.scoreHolder)
    }
  }
  const name = reader.readUntilSpace()
  if (name.startsWith('#')) {
    const names = [name]
    return () => names
  }
  return ({ context: { world, scoreboard } }) => {
    if (name !== '*') return [(world.entitiesByUuid.get(name) ?? world.findPlayer(name))?.scoreHolder ?? name]
    const allHolders = isSingle ? [] : scoreboard.listHolders()
    if (allHolders.length === 0) throw createError('argument.scoreHolder.empty')
    return allHolders
  }
}

export const holders: Argument<Resolver<string[]>> = (reader) => readHolders(reader, false)

export const holder: Argument<Resolver<string>> = (reader) => {
  const resolve = readHolders(reader, true)
  return (source) => resolve(source)[0] as string
}
