import { asCommandError, type CommandError, createError } from '../syntax/command-error.ts'
import type { Entity } from '../world/entity.ts'
import {
  type Callback,
  chainCallbacks,
  type CommandContext,
  type CommandSource,
  createSource,
} from './command-source.ts'
import type { ParsedCommand } from './tree/dispatcher.ts'

/**
 * A generator that yields the subtasks to complete before it resumes, so that recursion does not grow the call stack.
 */
export type Task = Generator<Task, void, void>

/** The stack frame of one function call. */
export interface Frame {
  readonly onReturn: Callback | undefined
  returned: boolean
}

/** The state of a command line after its modifiers have run. */
export interface LineState {
  readonly execution: Execution
  readonly frame: Frame
  /** True after a fork, which suppresses error messages. */
  forked: boolean
  /** True after `return run`: the command's result becomes the function's result. */
  returning: boolean
}

interface Limits {
  commands: number
  forks: number
}

/** The execution of one top-level command or server function, including all nested calls. */
export class Execution {
  /** The number of function lines executed, counted once per branch. */
  commandCount = 0
  #quota: number
  readonly #forkLimit: number
  readonly #queuedTasks: Task[] = []

  constructor(limits: Limits) {
    this.#quota = Math.max(1, limits.commands)
    this.#forkLimit = limits.forks
  }

  /** Runs `task`. Returns false if the command limit aborted it. */
  run(task: Task): boolean {
    const stack = [task]
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const step = top.next()
      if (step.done) stack.pop()
      else if (this.#quota <= 0) return false
      else stack.push(step.value)
    }
    return true
  }

  /** Runs `task` when the current command ends. Advancement rewards use this. */
  enqueue(task: Task): void {
    this.#queuedTasks.push(task)
  }

  *call(lines: readonly ParsedCommand[], source: CommandSource, frame: Frame): Task {
    this.#quota--
    for (const line of lines) {
      yield this.runLine(line, source, frame)
      if (frame.returned) return
    }
  }

  /** Runs the modifiers breadth-first: all branches pass one modifier before any branch reaches the next. */
  *runLine(line: ParsedCommand, origin: CommandSource, frame: Frame): Task {
    const state: LineState = { execution: this, frame, forked: false, returning: false }
    let sources = [origin]
    if (!origin.output) this.commandCount++
    for (const { modifier, values } of line.stages) {
      if (sources.length === 0) break
      if (modifier.kind === 'run' || modifier.kind === 'return') {
        frame.returned = state.returning = true
        continue
      }
      this.#quota--
      state.forked ||= modifier.kind !== 'redirect'
      const next: CommandSource[] = []
      for (const source of sources) {
        try {
          if (modifier.kind === 'filter') yield modifier.run(source, this, () => next.push(source), ...values)
          else for (const branch of modifier.run(source, ...values)) next.push(branch)
        } catch (error) {
          reportError(source, asCommandError(error), state)
          if (!state.forked) return
        }
      }
      if (next.length >= this.#forkLimit)
        return reportError(origin, createError('command.forkLimit', this.#forkLimit), state)
      sources = next
    }
    const [first] = sources
    if (!first) return state.returning ? frame.onReturn?.(false, 0) : undefined
    if (!origin.output) this.commandCount += sources.length - 1
    if (line.action.kind === 'control') {
      const { action, values } = line
      const calls = sources.map((source) => tryRun(source, state, () => action.run(source, state, ...values)))
      for (const call of state.returning ? calls.slice(0, 1) : calls) if (call) yield call
      return
    }
    if (state.returning) sources = [{ ...first, callback: chainCallbacks(first.callback, frame.onReturn) }]
    for (const source of sources) {
      if (this.#quota-- <= 0) return
      const { action, values } = line
      const result = tryRun(source, state, () => action.run(source, ...values))
      if (result !== undefined) source.callback?.(true, result)
      if (this.#queuedTasks.length > 0) yield* this.#queuedTasks.splice(0)
    }
  }
}

function tryRun<T>(source: CommandSource, state: LineState, run: () => T): T | undefined {
  try {
    return run()
  } catch (error) {
    source.callback?.(false, 0)
    reportError(source, asCommandError(error), state)
    return undefined
  }
}

function reportError(source: CommandSource, error: CommandError, { forked }: LineState): void {
  if (!forked) source.output?.failure(error.text)
}

/**
 * Runs a function or `#tag` without output, as vanilla does for ticks and advancement rewards. Skips macro functions.
 */
export function runServerFunction(context: CommandContext, target: string, entity?: Entity): void {
  for (const packFunction of context.packs.findFunctions(target) ?? []) {
    if (packFunction.isMacro) continue
    const frame = { onReturn: undefined, returned: false }
    context.execute((execution) => execution.call(packFunction.instantiate(), createSource(context, entity), frame))
  }
}
