import type { StringReader } from '../../syntax/string-reader.ts'
import type { CommandSource } from '../command-source.ts'
import type { Execution, LineState, Task } from '../execution.ts'

/** Parses one argument. Commands that use the same parser at the same index share a tree node. */
export type Argument<T> = (reader: StringReader) => T

/** Space-separated literals, an argument, or the marker after which all parts are optional. */
export type Part = string | Argument<unknown> | typeof OPTIONAL

export const OPTIONAL = Symbol('optional')

/** The values of a syntax's arguments, in order. */
type Values<Parts> = Parts extends readonly [infer First, ...infer Rest]
  ? First extends typeof OPTIONAL
    ? Partial<Values<Rest>>
    : First extends Argument<infer T>
      ? [T, ...Values<Rest>]
      : Values<Rest>
  : []

export type Handler<Parts, Result, Before extends unknown[] = [source: CommandSource]> = (
  ...values: [...Before, ...Extract<Values<Parts>, unknown[]>]
) => Result

/** The handler of a complete command. A `control` action changes the control flow, as `function` and `return` do. */
export type Action =
  | { kind: 'plain'; run(source: CommandSource, ...values: unknown[]): number }
  | { kind: 'control'; run(source: CommandSource, branching: LineState, ...values: unknown[]): Task | undefined }

/** An `execute` subcommand, which transforms the sources for the rest of the line. */
export type Modifier =
  | { kind: 'redirect' | 'fork'; run(source: CommandSource, ...values: unknown[]): readonly CommandSource[] }
  | {
      kind: 'filter'
      run(source: CommandSource, execution: Execution, keep: () => void, ...values: unknown[]): Task
    }
  | { kind: 'run' }
  | { kind: 'return' }

export interface Syntax {
  readonly parts: readonly Part[]
  readonly action?: Action
  readonly modifier?: Modifier
}

/** Defines a command. `run` returns the result, or throws a `CommandError` to fail. */
export function command<const Parts extends readonly Part[]>(parts: Parts, run: Handler<Parts, number>): Syntax {
  return { parts, action: { kind: 'plain', run } as Action }
}

export function control<const Parts extends readonly Part[]>(
  parts: Parts,
  run: Handler<Parts, Task | undefined, [CommandSource, LineState]>,
): Syntax {
  return { parts, action: { kind: 'control', run } as Action }
}

/** Defines a modifier that maps each source to one source. */
export function redirect<const Parts extends readonly Part[]>(
  parts: Parts,
  run: Handler<Parts, CommandSource>,
): Syntax {
  const change = run as (...values: unknown[]) => CommandSource
  return { parts, modifier: { kind: 'redirect', run: (...values) => [change(...values)] } }
}

/** Defines a modifier that maps each source to any number of sources. Later errors are suppressed. */
export function fork<const Parts extends readonly Part[]>(
  parts: Parts,
  run: Handler<Parts, readonly CommandSource[]>,
): Syntax {
  return { parts, modifier: { kind: 'fork', run } as Modifier }
}

/** Defines a fork that runs functions to decide whether to keep each source. */
export function filter<const Parts extends readonly Part[]>(
  parts: Parts,
  run: Handler<Parts, Task, [CommandSource, Execution, () => void]>,
): Syntax {
  return { parts, modifier: { kind: 'filter', run } as Modifier }
}

/** An argument value that depends on the command source. */
export type Resolver<T> = (source: CommandSource) => T
