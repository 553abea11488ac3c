import * as z from 'zod'
import { NATURAL_DROPS } from '../../engine/fortune/natural-drops.ts'
import { normalizeId } from '../../minecraft/ids.ts'
import { isBlock, isEnchantment, isItem, isMob } from '../../minecraft/registry.ts'
import type { DiagnosticCode } from '../diagnostics.ts'
import { LIMITS } from '../limits.ts'
import { type IdKind, formatUnknownId } from '../minecraft-ids.ts'
import { reportAmbiguity } from '../yaml/ambiguous-scalar.ts'

export type TextSchema = z.ZodType<string>

function coerceString(input: unknown): unknown {
  return typeof input === 'number' || typeof input === 'boolean' ? String(input) : input
}

function coerceDisplayText(input: unknown, context: z.RefinementCtx): unknown {
  reportAmbiguity(input, 'text', context)
  return coerceString(input)
}

/** Display text, exactly as written. A key with no value is the empty string. */
export const textSchema: TextSchema = z.preprocess(
  (input, context) => (input === null ? '' : coerceDisplayText(input, context)),
  z.string().max(LIMITS.textLength),
)

/** Display text that is undefined if missing or empty, so that the caller can apply a default. */
export const optionalTextSchema: z.ZodOptional<z.ZodType<string | undefined>> = textSchema
  .transform((value) => value || undefined)
  .optional()

/** A non-empty, trimmed string such as a name or a path. */
export const nameSchema: TextSchema = z.preprocess(coerceString, z.string().trim().min(1).max(LIMITS.textLength))

/** Non-empty, trimmed display text. */
export const nonEmptyTextSchema: TextSchema = z.preprocess(coerceDisplayText, nameSchema)

/** The id of something that the config defines. */
export const idSchema: TextSchema = z.preprocess(
  coerceString,
  z.string().overwrite(normalizeId).min(1).max(LIMITS.idLength),
)

export const booleanSchema: z.ZodType<boolean> = z.preprocess((input) => {
  const value = typeof input === 'string' ? normalizeId(input) : ''
  return /^(true|yes|y|on)$/i.test(value) ? true : /^(false|no|n|off)$/i.test(value) ? false : input
}, z.boolean())

/** One of `values`, matched case-insensitively. */
export function enumSchema<const Value extends string>(values: readonly Value[]): z.ZodType<Value> {
  const restoreCase = (input: unknown): unknown =>
    (typeof input === 'string' && values.find((value) => value.toLowerCase() === normalizeId(input))) || input
  return z.preprocess(restoreCase, z.enum(values))
}

/** A string that matches `pattern`. `hint` describes the format in the error message. */
export function patternSchema(pattern: RegExp, hint: string): TextSchema {
  return nameSchema.transform((value, context) =>
    pattern.test(value) ? value : rejectValue(context, 'bad-value', `"${value}" is not valid here. ${hint}`),
  )
}

function minecraftIdSchema(kind: IdKind, exists: (value: string) => boolean): TextSchema {
  return idSchema.transform((value, context) =>
    exists(value) ? value : rejectValue(context, `unknown-${kind}`, formatUnknownId(kind, value)),
  )
}

export const itemIdSchema: TextSchema = minecraftIdSchema('item', isItem)
// Checking `NATURAL_DROPS` first usually avoids loading the block registry.
export const blockIdSchema: TextSchema = minecraftIdSchema(
  'block',
  (value) => NATURAL_DROPS.has(value) || isBlock(value),
)
export const mobIdSchema: TextSchema = minecraftIdSchema('mob', isMob)
export const enchantmentIdSchema: TextSchema = minecraftIdSchema(
  'enchantment',
  // Data packs add enchantments under their own namespace.
  (value) => /^[\w.-]+:[\w./-]+$/.test(value) || isEnchantment(value),
)

/** A server command without its leading slash. `%player%` is normalized to `<player>`. */
export const commandSchema: TextSchema = textSchema.transform((value, context) =>
  /[\p{Cc}§]/u.test(value.trim())
    ? rejectValue(
        context,
        'bad-value',
        'A command must be one line, without "§" or tabs. Give each command its own list entry.',
      )
    : value
        .trim()
        .replace(/^\//, '')
        .replaceAll(/%player%|<player>/gi, '<player>'),
)

/** Rejects the value inside a zod transform, with a diagnostic `code` and `message`. */
export function rejectValue(context: z.RefinementCtx, code: DiagnosticCode, message: string): never {
  context.addIssue({ code: 'custom', message, params: { code } })
  return z.NEVER
}
