import { type Compound, getTagType, isCompound } from '../../nbt/tag.ts'
import type { PackFunction } from '../../packs/pack-function.ts'
import { asCommandError, createError } from '../../syntax/command-error.ts'
import { joinTexts, translate } from '../../syntax/text.ts'
import { integer, nbtCompound, nbtPath } from '../arguments/basic.ts'
import { dataTarget } from '../arguments/data.ts'
import { type Callback, chainCallbacks, type CommandSource } from '../command-source.ts'
import type { Execution, Frame, LineState, Task } from '../execution.ts'
import type { ParsedCommand } from '../tree/dispatcher.ts'
import { type Argument, control, filter, OPTIONAL, type Syntax } from '../tree/grammar.ts'
import { getSingleTag } from './data.ts'

/** Parses a function id, or `#` followed by a function tag id. */
const target: Argument<string> = (reader) => (reader.accept('#') ? '#' : '') + reader.readId()

function resolveFunctions({ context }: CommandSource, name: string): readonly PackFunction[] {
  const functions = context.packs.findFunctions(name)
  if (functions) return functions
  throw name.startsWith('#')
    ? createError('arguments.function.tag.unknown', name.slice(1))
    : createError('arguments.function.unknown', name)
}

function instantiate(packFunction: PackFunction, args?: Compound): readonly ParsedCommand[] {
  try {
    return packFunction.instantiate(args)
  } catch (error) {
    throw createError('commands.function.instantiationFailure', packFunction.id, asCommandError(error).text)
  }
}

const withoutOutput = (source: CommandSource): CommandSource =>
  source.output || source.callback ? { ...source, output: undefined, callback: undefined } : source

function callFunctions(
  source: CommandSource,
  { execution, frame, returning }: LineState,
  name: string,
  readArguments?: () => Compound,
): Task {
  const functions = resolveFunctions(source, name)
  if (functions.length === 0) throw createError('commands.function.scheduled.no_functions', name)
  const args = readArguments?.()
  const { output, callback } = source
  output?.broadcast(
    translate(
      `commands.function.scheduled.${functions.length > 1 ? 'multiple' : 'single'}`,
      joinTexts(functions.map(({ id }) => id)),
    ),
  )
  const calls = functions.map((packFunction) => ({
    lines: instantiate(packFunction, args),
    reportResult:
      output &&
      ((_success: boolean, result: number) =>
        output.broadcast(translate('commands.function.result', packFunction.id, result))),
  }))
  if (returning)
    return callUntilReturn(
      execution,
      withoutOutput(source),
      calls,
      chainCallbacks(callback, frame.onReturn),
      frame.onReturn,
    )
  const [first] = calls
  if (!first || calls.length > 1) return callAndSum(execution, source, calls)
  return execution.call(first.lines, withoutOutput(source), {
    onReturn: chainCallbacks(first.reportResult, callback),
    returned: false,
  })
}

interface Call {
  lines: readonly ParsedCommand[]
  reportResult?: Callback | undefined
}

/** Runs `calls` until one executes `return`. If none does, calls `onFallThrough` with a failure. */
function* callUntilReturn(
  execution: Execution,
  source: CommandSource,
  calls: Call[],
  onReturn: Callback | undefined,
  onFallThrough: Callback | undefined,
): Task {
  for (const { lines, reportResult } of calls) {
    const frame: Frame = { onReturn: chainCallbacks(reportResult, onReturn), returned: false }
    yield execution.call(lines, source, frame)
    if (frame.returned) return
  }
  onFallThrough?.(false, 0)
}

function* callAndSum(execution: Execution, source: CommandSource, calls: Call[]): Task {
  let sum: number | undefined
  const addToSum: Callback = (_success, result) => void (sum = ((sum ?? 0) + result) | 0)
  for (const { lines, reportResult } of calls)
    yield execution.call(lines, withoutOutput(source), {
      onReturn: chainCallbacks(reportResult, addToSum),
      returned: false,
    })
  if (sum !== undefined) source.callback?.(true, sum)
}

function returnFromFunction(source: CommandSource, { frame }: LineState, success: boolean, result: number): undefined {
  source.callback?.(success, result)
  frame.onReturn?.(success, result)
  frame.returned = true
}

export const functionCommands: Syntax[] = [
  control(['function', target, OPTIONAL, nbtCompound], (source, branching, name, args) =>
    callFunctions(source, branching, name, args && (() => args)),
  ),
  control(['function', target, 'with', dataTarget, OPTIONAL, nbtPath], (source, branching, name, getTarget, path) =>
    callFunctions(source, branching, name, () => {
      const args = getSingleTag(getTarget(source), path)
      if (!isCompound(args)) throw createError('commands.function.error.argument_not_compound', getTagType(args))
      return args
    }),
  ),
  ...[true, false].map((expected) =>
    filter([expected ? 'execute if function' : 'execute unless function', target], (source, execution, keep, name) => {
      const calls = resolveFunctions(source, name).map((packFunction) => ({ lines: instantiate(packFunction) }))
      const checkResult: Callback = (_success, result) => {
        if ((result !== 0) === expected) keep()
      }
      return callUntilReturn(execution, withoutOutput(source), calls, checkResult, checkResult)
    }),
  ),
  control(['return', integer], (source, branching, value) => returnFromFunction(source, branching, true, value)),
  control(['return fail'], (source, branching) => returnFromFunction(source, branching, false, 0)),
  { parts: ['return run'], modifier: { kind: 'return' } },
]
