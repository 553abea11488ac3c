import { createError } from '../../syntax/command-error.ts'
import { type Text, translate } from '../../syntax/text.ts'
import { boundedInt, integer } from '../arguments/basic.ts'
import { holder, holders, objective } from '../arguments/score.ts'
import { type CommandSource, requirePlayer } from '../command-source.ts'
import { formatList } from '../feedback.ts'
import type { Objective } from '../scoreboard.ts'
import { command, OPTIONAL } from '../tree/grammar.ts'
import { formatObjective } from './objectives.ts'

type ScoreChange = (value: number) => number

const KEY_PREFIX = 'commands.scoreboard.players'

function requireNonZero(value: number): number {
  if (value === 0) throw createError('arguments.operation.div0')
  return value
}

/** Division rounds down, and the remainder takes the divisor's sign. */
const OPERATIONS: Record<string, (target: number, other: number) => number> = {
  '=': (_target, other) => other,
  '><': (_target, other) => other,
  '+=': (target, other) => target + other,
  '-=': (target, other) => target - other,
  '*=': Math.imul,
  '/=': (target, other) => Math.floor(target / requireNonZero(other)),
  '%=': (target, other) => target - Math.floor(target / requireNonZero(other)) * other,
  '<': Math.min,
  '>': Math.max,
}

function formatHolders(key: string, names: string[], before: (Text | number)[], afterSingle: number[] = []): Text {
  return names.length === 1
    ? translate(`${KEY_PREFIX}.${key}.single`, ...before, ...names, ...afterSingle)
    : translate(`${KEY_PREFIX}.${key}.multiple`, ...before, names.length)
}

/** Applies `change` to the score of each holder in `names`, and returns the sum. A missing score counts as 0. */
function updateScores(source: CommandSource, scores: Objective, names: string[], change: ScoreChange): number {
  let sum = 0
  for (const name of names) {
    const value = change(scores.scores.get(name) ?? 0) | 0
    source.context.scoreboard.set(scores, name, value)
    sum += value
  }
  return sum | 0
}

export const scoreCommands = [
  command(['scoreboard players set', holders, objective, integer], (source, getHolders, getObjective, value) => {
    const [names, scores] = [getHolders(source), getObjective(source)]
    const sum = updateScores(source, scores, names, () => value)
    const [suffix, subject] = names.length > 1 ? ['multiple', names.length] : ['single', names.join()]
    source.output?.broadcast(translate(`${KEY_PREFIX}.set.success.${suffix}`, formatObjective(scores), subject, value))
    return sum
  }),
  ...Object.entries({ add: 1, remove: -1 }).map(([action, sign]) =>
    command(
      ['scoreboard players', action, holders, objective, boundedInt(0)],
      (source, getHolders, getObjective, amount) => {
        const [names, scores] = [getHolders(source), getObjective(source)]
        const sum = updateScores(source, scores, names, (value) => value + sign * amount)
        source.output?.broadcast(formatHolders(`${action}.success`, names, [amount, formatObjective(scores)], [sum]))
        return sum
      },
    ),
  ),
  ...Object.entries(OPERATIONS).map(([sign, operate]) =>
    command(
      ['scoreboard players operation', holders, objective, sign, holders, objective],
      (source, getHolders, getObjective, getOthers, getOtherScores) => {
        const [names, scores] = [getHolders(source), getObjective(source)]
        const [otherNames, otherScores] = [getOthers(source), getOtherScores(source)]
        const sum = updateScores(source, scores, names, (start) =>
          otherNames.reduce((value, otherName) => {
            const other = otherScores.scores.get(otherName) ?? 0
            source.context.scoreboard.set(otherScores, otherName, sign === '><' ? value : other)
            return operate(value, other) | 0
          }, start),
        )
        source.output?.broadcast(formatHolders('operation.success', names, [formatObjective(scores)], [sum]))
        return sum
      },
    ),
  ),
  command(['scoreboard players get', holder, objective], (source, getHolders, getObjective) => {
    const [name, scores] = [getHolders(source), getObjective(source)]
    const value = scores.scores.get(name)
    if (value === undefined) throw createError(`${KEY_PREFIX}.get.null`, scores.name, name)
    source.output?.reply(translate(`${KEY_PREFIX}.get.success`, name, value, formatObjective(scores)))
    return value
  }),
  command(['scoreboard players reset', holders, OPTIONAL, objective], (source, getHolders, getObjective) => {
    const { scoreboard } = source.context
    const [names, scores] = [getHolders(source), getObjective?.(source)]
    for (const name of names) {
      if (scores) scoreboard.reset(scores, name)
      else scoreboard.resetHolder(name)
    }
    source.output?.broadcast(
      scores
        ? formatHolders('reset.specific', names, [formatObjective(scores)])
        : formatHolders('reset.all', names, []),
    )
    return names.length
  }),
  command(['scoreboard players enable', holders, objective], (source, getHolders, getObjective) => {
    const [names, scores] = [getHolders(source), getObjective(source)]
    if (scores.criterion !== 'trigger') throw createError(`${KEY_PREFIX}.enable.invalid`)
    const locked = names.filter((name) => !scores.unlocked.has(name))
    if (locked.length === 0) throw createError(`${KEY_PREFIX}.enable.failed`)
    updateScores(source, scores, locked, (value) => value)
    for (const name of locked) scores.unlocked.add(name)
    source.output?.broadcast(formatHolders('enable.success', names, [formatObjective(scores)]))
    return locked.length
  }),
  command(['scoreboard players list'], ({ context, output }) => {
    const names = context.scoreboard.listHolders()
    output?.reply(formatList(`${KEY_PREFIX}.list`, names))
    return names.length
  }),
  command(['scoreboard players list', holder], (source, getHolders) => {
    const name = getHolders(source)
    const scored = [...source.context.scoreboard.objectives.values()].filter(({ scores }) => scores.has(name))
    source.output?.reply(
      scored.length > 0
        ? translate(`${KEY_PREFIX}.list.entity.success`, name, scored.length)
        : translate(`${KEY_PREFIX}.list.entity.empty`, name),
    )
    for (const scores of scored)
      source.output?.reply(
        translate(`${KEY_PREFIX}.list.entity.entry`, formatObjective(scores), scores.scores.get(name) ?? 0),
      )
    return scored.length
  }),
]

/** Each use locks the trigger until it is enabled again. */
function runTrigger(
  source: CommandSource,
  scores: Objective,
  action: 'simple' | 'add' | 'set',
  amount: number,
): number {
  const { name } = requirePlayer(source)
  if (scores.criterion !== 'trigger') throw createError('commands.trigger.failed.invalid')
  if (!scores.unlocked.delete(name)) throw createError('commands.trigger.failed.unprimed')
  const result = updateScores(source, scores, [name], (value) => (action === 'set' ? amount : value + amount))
  source.output?.broadcast(
    translate(`commands.trigger.${action}.success`, formatObjective(scores), ...(action === 'simple' ? [] : [amount])),
  )
  return result
}

export const triggerCommands = [
  command(['trigger', objective], (source, getObjective) => runTrigger(source, getObjective(source), 'simple', 1)),
  ...(['add', 'set'] as const).map((action) =>
    command(['trigger', objective, action, integer], (source, getObjective, amount) =>
      runTrigger(source, getObjective(source), action, amount),
    ),
  ),
]
