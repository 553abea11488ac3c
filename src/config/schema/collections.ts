import * as z from 'zod'
import { reportAmbiguity } from '../yaml/ambiguous-scalar.ts'
import { idSchema } from './scalars.ts'

type ObjectOutput<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape, z.core.$strict>>

function isMap(input: unknown): input is Record<string, unknown> {
  return typeof input === 'object' && input !== null && !Array.isArray(input)
}

/** Converts null, and the `[]` that the plugins write for an empty map, to `{}`. */
function coerceMap(input: unknown): unknown {
  return input === null || (Array.isArray(input) && input.length === 0) ? {} : input
}

/** A map with the fixed keys of `shape`, matched case-insensitively. */
export function objectSchema<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<ObjectOutput<Shape>> {
  // `YamlNode` keys are lower case, so camelCase keys must be restored.
  const spellings = new Map(
    Object.keys(shape)
      .filter((key) => /[A-Z]/.test(key))
      .map((key) => [key.toLowerCase(), key]),
  )
  const restoreKeyCase = (input: unknown): unknown =>
    isMap(input) && spellings.size > 0
      ? Object.fromEntries(Object.entries(input).map(([key, value]) => [spellings.get(key) ?? key, value]))
      : coerceMap(input)
  return z.preprocess(restoreKeyCase, z.strictObject(shape))
}

/** An `objectSchema` that may be omitted. Each key of `shape` must have a default. */
export function optionalObjectSchema<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<ObjectOutput<Shape>> {
  return objectSchema(shape).prefault({})
}

/** A map with the fixed keys of `shape` and user-defined keys. The latter's entries are returned as `rest`. */
export function openObjectSchema<Shape extends z.ZodRawShape, Rest extends z.ZodType>(
  shape: Shape,
  rest: Rest,
): z.ZodType<ObjectOutput<Shape> & { rest: [key: string, z.output<Rest>][] }> {
  return z
    .preprocess(coerceMap, z.object(shape).catchall(rest))
    .transform(
      (value) => ({ ...value, rest: Object.entries(value).filter(([key]) => !Object.hasOwn(shape, key)) }) as never,
    )
}

/** For the `rest` of an `openObjectSchema`: expects a map, and reports a scalar as a typo of `knownKeys`. */
export function restMapSchema<Schema extends z.ZodType>(
  knownKeys: string[],
  schema: Schema,
): z.ZodType<z.output<Schema>> {
  return z.preprocess((input, context) => {
    if (typeof input !== 'object') context.addIssue({ code: 'custom', params: { knownKeys } })
    return input
  }, schema) as z.ZodType<z.output<Schema>>
}

/** A map with user-defined keys, returned as a list of entries. */
export function recordSchema<Value extends z.ZodType>(
  value: Value,
  key: z.ZodType<string> = idSchema,
): z.ZodType<[key: string, z.output<Value>][]> {
  return z
    .preprocess(coerceMap, z.record(key, value))
    .transform((record) => Object.entries(record) as [string, z.output<Value>][])
}

/** A list. A single value is a list of one, and null is an empty list. */
export function listSchema<Item extends z.ZodType>(
  item: Item,
  { min = 0, max = 100_000 } = {},
): z.ZodType<z.output<Item>[]> {
  const coerceList = (input: unknown, context: z.RefinementCtx): unknown => {
    reportAmbiguity(input, 'list', context)
    return input === null ? [] : input === undefined || Array.isArray(input) ? input : [input]
  }
  return z.preprocess(coerceList, z.array(item).min(min).max(max))
}

/** The parsed value of a key declared with `ignoreKeys`. */
export const IGNORED = Symbol('ignored')

/** Declares plugin keys that have no effect in Dropwright. They accept any value. */
export function ignoreKeys(...keys: string[]): Record<never, never> {
  const schema = z
    .unknown()
    .transform(() => IGNORED)
    .optional()
    .describe('Has no effect in Dropwright.')
  return Object.fromEntries(keys.map((key) => [key, schema]))
}

/** The version key that the plugins write in their files. */
export const CONFIG_VERSION = { 'config-version': z.unknown().optional() }
