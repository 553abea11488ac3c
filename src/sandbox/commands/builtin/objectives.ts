import { createError } from '../../syntax/command-error.ts'
import { type Text, translate, wrapInBrackets } from '../../syntax/text.ts'
import { oneOf, word } from '../arguments/basic.ts'
import { objective } from '../arguments/score.ts'
import { text } from '../arguments/text.ts'
import { formatList } from '../feedback.ts'
import { DISPLAY_SLOTS, type Objective, parseCriterion } from '../scoreboard.ts'
import { type Argument, command, OPTIONAL } from '../tree/grammar.ts'

const KEY_PREFIX = 'commands.scoreboard.objectives'

export const formatObjective = ({ displayName }: Objective): Text => wrapInBrackets(displayName)

const criterionArgument: Argument<string> = (reader) => {
  const name = reader.readUntilSpace()
  const criterion = parseCriterion(name, reader.version)
  if (!criterion) throw reader.createError('argument.criteria.invalid', name)
  return criterion
}

export const objectiveCommands = [
  command(['scoreboard objectives add', word, criterionArgument, OPTIONAL, text], (source, name, criterion, title) => {
    const { scoreboard } = source.context
    if (scoreboard.objectives.has(name)) throw createError(`${KEY_PREFIX}.add.duplicate`)
    const added: Objective = {
      name,
      criterion,
      displayName: title?.(source) ?? name,
      scores: new Map(),
      unlocked: new Set(),
    }
    scoreboard.add(added)
    source.output?.broadcast(translate(`${KEY_PREFIX}.add.success`, formatObjective(added)))
    return scoreboard.objectives.size
  }),
  command(['scoreboard objectives remove', objective], (source, getObjective) => {
    const removed = getObjective(source)
    source.context.scoreboard.remove(removed)
    source.output?.broadcast(translate(`${KEY_PREFIX}.remove.success`, formatObjective(removed)))
    return source.context.scoreboard.objectives.size
  }),
  command(['scoreboard objectives list'], ({ context, output }) => {
    const names = [...context.scoreboard.objectives.values()].map(formatObjective)
    output?.reply(formatList(`${KEY_PREFIX}.list`, names))
    return names.length
  }),
  command(
    [
      'scoreboard objectives setdisplay',
      oneOf(DISPLAY_SLOTS, 'argument.scoreboardDisplaySlot.invalid'),
      OPTIONAL,
      objective,
    ],
    (source, slot, getObjective) => {
      const { scoreboard } = source.context
      const displayed = getObjective?.(source)
      if (scoreboard.slots.get(slot) === displayed)
        throw createError(`${KEY_PREFIX}.display.${displayed ? 'alreadySet' : 'alreadyEmpty'}`)
      scoreboard.setDisplay(slot, displayed)
      source.output?.broadcast(
        displayed
          ? translate(`${KEY_PREFIX}.display.set`, slot, displayed.displayName)
          : translate(`${KEY_PREFIX}.display.cleared`, slot),
      )
      return 0
    },
  ),
]
