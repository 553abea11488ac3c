import * as z from 'zod'
import { CHANCE_SCALE } from '../../engine/cards/rules.ts'
import { LIMITS } from '../limits.ts'
import { rejectValue } from './scalars.ts'

export type NumberSchema = z.ZodType<number>

/**
 * Converts a string to a number, allowing padding and `_`, and rejecting ambiguous notations. `scale` is the value of
 * 100%, and is undefined for keys that do not accept a percentage.
 */
function coerceNumber(input: unknown, context: z.RefinementCtx, scale?: number): unknown {
  if (typeof input !== 'string') return input
  const text = input.normalize('NFKC').trim()
  const reportAmbiguous = (reason: string): never => rejectValue(context, 'ambiguous-number', `"${text}" ${reason}`)

  if (/^[-+]?[\d.]*,[\d,.]+\s*%?$/.test(text)) {
    return reportAmbiguous('has a comma, which could mark thousands or decimals. Write it like 20000 or 31.64.')
  }
  if (/^\d+([\s'’.]\d{3})+$/.test(text) && !text.startsWith('0')) {
    // Most decimals of this form are already numbers. The remaining ones end in 0, like the German 20.000.
    const isDecimal = /^\d+\.\d+$/.test(text) && (!/^\d{1,3}\.\d\d0$/.test(text) || (scale ?? Infinity) <= 100)
    if (!isDecimal)
      return reportAmbiguous(
        'seems to have a thousands separator. Write it like 20000, or like 20.5 if it is a decimal.',
      )
  }
  if (/^0+[1-7][0-7]+$/.test(text))
    return reportAmbiguous('is octal in YAML 1.1, because of its leading zero. Remove the zero.')

  const [, digits, percent] = /^([-+]?(?:\d[\d_]*(?:\.[\d_]*)?|\.\d+)(?:e[-+]?\d+)?)\s*(%?)$/i.exec(text) ?? []
  if (digits === undefined) return input
  const number = Number(digits.replaceAll('_', ''))
  if (!percent) return number
  if (scale === undefined)
    return reportAmbiguous('is a percentage, but this key does not accept one. Write a plain number.')
  return Number(((number * scale) / 100).toPrecision(15))
}

export function numberSchema(min: number, max: number): NumberSchema {
  return z.preprocess(coerceNumber, z.number().min(min).max(max))
}

export function integerSchema(min: number, max: number): NumberSchema {
  return z.preprocess(coerceNumber, z.int().min(min).max(max))
}

/** A number from `min` to `max`, which may also be written as a percentage of `scale`. */
export function fractionSchema(scale: number, { min = 0, max = scale } = {}): NumberSchema {
  return z.preprocess((input, context) => {
    const number = coerceNumber(input, context, scale)
    if (typeof number !== 'number' || number <= max || max !== scale) return number
    const hint =
      scale === 1 && number <= 100
        ? ` For ${number}%, write ${Number((number / 100).toPrecision(15))}.`
        : ` Use ${scale} for a 100% chance.`
    return rejectValue(context, 'out-of-range', `This chance must be from 0 to ${scale}, not ${number}.${hint}`)
  }, z.number().min(min).max(max))
}

export const probabilitySchema: NumberSchema = fractionSchema(1)

export const cardChanceSchema: NumberSchema = fractionSchema(CHANCE_SCALE)

export const weightSchema: NumberSchema = numberSchema(0, LIMITS.weight)

export const positiveWeightSchema: NumberSchema = z.preprocess(coerceNumber, z.number().positive().max(LIMITS.weight))

export const modelDataSchema: NumberSchema = integerSchema(-(2 ** 31), 2 ** 31 - 1)
