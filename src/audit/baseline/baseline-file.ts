import { readFileSync } from 'node:fs'
import * as z from 'zod'
import { DropwrightError } from '../../common/error.ts'
import type { Baseline } from './baseline.ts'

const baselineSchema = z.object({
  subject: z.never().optional(),
  rules: z.record(z.string(), z.json()).optional(),
  tables: z.record(z.string(), z.record(z.string(), z.number().min(0))),
})

/** Writes one value per line. Probabilities get 13 significant digits, so that a diff shows only real changes. */
export function serializeBaseline({ rules, tables }: Baseline): string {
  const roundedTables = Object.entries(tables).map(([name, table]) => [
    name,
    Object.fromEntries(Object.entries(table).map(([result, chance]) => [result, Number(chance.toPrecision(13))])),
  ])
  return JSON.stringify({ rules, tables: Object.fromEntries(roundedTables) }, undefined, 2)
}

function parseBaselineFile(file: string): z.infer<typeof baselineSchema> {
  try {
    return baselineSchema.parse(JSON.parse(new TextDecoder().decode(readFileSync(file))))
  } catch (cause) {
    const message = `${file} is missing, or is not a baseline. Write one, in UTF-8, with \`dropwright odds --all --json\`.`
    throw new DropwrightError('bad-baseline', message, { cause })
  }
}

/** Reads a baseline. One without `rules` is refused, because a check against it would pass a changed price. */
export function readBaseline(file: string): Baseline {
  const { rules, tables } = parseBaselineFile(file)
  if (rules) return { rules, tables }
  const path = /^[\w./\\:-]+$/.test(file) ? file : `"${file}"`
  throw new DropwrightError(
    'old-baseline',
    `${file} is a baseline of release 0.1.0, which records no prices, lists or limits. With the config that it was written for, renew it with \`dropwright odds --all --json > ${path}\`.`,
  )
}
