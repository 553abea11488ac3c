import { createError } from '../../syntax/command-error.ts'
import { translate } from '../../syntax/text.ts'
import { inRange, integerRange, nbtPath, resource } from '../arguments/basic.ts'
import { blockPredicate } from '../arguments/block.ts'
import { dataTarget } from '../arguments/data.ts'
import { entities, optionalEntities } from '../arguments/entity.ts'
import { itemPredicate } from '../arguments/item-predicate.ts'
import { blockPosition, dimension, isLoaded, loadedBlock } from '../arguments/position.ts'
import { holder, objective } from '../arguments/score.ts'
import { getStack, slots } from '../arguments/slots.ts'
import type { CommandSource } from '../command-source.ts'
import { command, fork, type Handler, type Part, type Syntax } from '../tree/grammar.ts'

const COMPARISONS: Record<string, (left: number, right: number) => boolean> = {
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '=': (left, right) => left === right,
  '>=': (left, right) => left >= right,
  '>': (left, right) => left > right,
}

/**
 * Defines an `if` and an `unless` condition, each as a modifier and as a final command. If `evaluate` returns a count,
 * that count is the command's result.
 */
function defineCondition<const Parts extends readonly Part[]>(
  parts: Parts,
  evaluate: Handler<Parts, boolean | number>,
): Syntax[] {
  const test = evaluate as (source: CommandSource, ...values: unknown[]) => boolean | number
  return [true, false].flatMap((expected) => {
    const syntax: Part[] = [expected ? 'execute if' : 'execute unless', ...parts]
    const runAsModifier = (source: CommandSource, ...values: unknown[]): CommandSource[] =>
      Boolean(test(source, ...values)) === expected ? [source] : []
    const runAsCommand = (source: CommandSource, ...values: unknown[]): number => {
      const outcome = test(source, ...values)
      const count = typeof outcome === 'number' && outcome > 0 ? [outcome] : []
      const suffix = count.length > 0 ? '_count' : ''
      if (Boolean(outcome) !== expected) throw createError(`commands.execute.conditional.fail${suffix}`, ...count)
      source.output?.reply(translate(`commands.execute.conditional.pass${suffix}`, ...count))
      return count[0] ?? 1
    }
    return [fork(syntax, runAsModifier), command(syntax, runAsCommand)]
  })
}

export const executeConditions = [
  defineCondition(['entity', optionalEntities], (source, targets) => targets(source).length),
  defineCondition(['data', dataTarget, nbtPath], (source, target, path) => path.find(target(source).read()).length),
  defineCondition(['block', loadedBlock, blockPredicate], (source, getPosition, test) =>
    test(source.level.getBlock(getPosition(source))),
  ),
  defineCondition(
    ['biome', loadedBlock, resource('worldgen/biome')],
    (source, getPosition, biome) => source.level.getBiome(getPosition(source)) === biome,
  ),
  defineCondition(['loaded', blockPosition], (source, getPosition) => isLoaded(source, getPosition(source))),
  defineCondition(['dimension', dimension], (source, level) => level(source) === source.level),
  // The result is the number of items, not the number of slots.
  defineCondition(['items entity', entities, slots, itemPredicate], (source, targets, slotIds, test) => {
    let count = 0
    for (const entity of targets(source)) {
      for (const slotId of slotIds) {
        const stack = getStack(entity, slotId)
        if (stack && test(stack)) count += stack.count
      }
    }
    return count
  }),
  defineCondition(['score', holder, objective, 'matches', integerRange], (source, getHolder, getObjective, range) => {
    const name = getHolder(source)
    return inRange(range, getObjective(source).scores.get(name) ?? NaN)
  }),
  ...Object.entries(COMPARISONS).map(([sign, compare]) =>
    defineCondition(
      ['score', holder, objective, sign, holder, objective],
      (source, left, leftScores, right, rightScores) =>
        compare(
          leftScores(source).scores.get(left(source)) ?? NaN,
          rightScores(source).scores.get(right(source)) ?? NaN,
        ),
    ),
  ),
].flat()
