import { z } from 'zod'
import { parseId } from '../registries.ts'
import { CommandError } from './command-error.ts'

/** NBT has no boolean type, so any number is accepted, and 0 is false. */
export const booleanSchema = z.union([z.boolean(), z.number().transform((value) => value !== 0)])

export const idSchema = z.string().transform(parseId).pipe(z.string('Not a valid resource location'))

/** Parses an exact number or `{ min, max }` into a range test. */
export const boundsSchema = z
  .union([z.number(), z.strictObject({ min: z.number().optional(), max: z.number().optional() })])
  .transform(
    (bounds) =>
      (value: number): boolean =>
        typeof bounds === 'number'
          ? value === bounds
          : value >= (bounds.min ?? value) && value <= (bounds.max ?? value),
  )

/** Parses `value` with `schema`. Throws a `CommandError` if it is invalid. */
export function decode<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const messages = result.error.issues.map(({ path, message }) => [...path, message].join(': '))
  throw new CommandError(messages.join('; '))
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new CommandError((error as SyntaxError).message)
  }
}
