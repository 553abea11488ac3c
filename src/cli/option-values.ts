// Commander parsers for option values.
import { InvalidArgumentError } from 'commander'

const MINUTES_BY_UNIT: Record<string, number> = { m: 1, h: 60, d: 24 * 60, w: 7 * 24 * 60 }

/** Returns a parser for integers from `min` to `max`. It also accepts `1_000_000`, `1,000,000` and `1e6`. */
export function createIntegerParser(min: number, max: number): (input: string) => number {
  return (input) => {
    const value = /^\d/.test(input) ? Number(input.replaceAll(/[_,](?=\d{3}(?!\d))/g, '')) : Number.NaN
    if (Number.isInteger(value) && value >= min && value <= max) return value
    throw new InvalidArgumentError(`Use a whole number from ${min} to ${max}.`)
  }
}

/** Parses `0.05` or `5%`. Rejects a bare `5`, which is more likely a missing percent sign than 500%. */
export function parseFraction(input: string): number {
  const value = /^[\d.]/.test(input) ? Number(input.replace(/%$/, '')) : Number.NaN
  if (input.endsWith('%') && Number.isFinite(value)) return value / 100
  if (value < 1) return value
  throw new InvalidArgumentError('Use a percentage such as 5%, or a fraction below 1 such as 0.05.')
}

export function parseProbability(input: string): number {
  const value = parseFraction(input)
  if (value <= 0 || value >= 1) throw new InvalidArgumentError('Use a chance between 0 and 1, such as 0.1%.')
  return value
}

/** Parses an ISO date or time (UTC unless it has an offset), or an age such as `12h`, to epoch milliseconds. */
export function parseTime(input: string): number {
  const [, count, unit] = /^(\d{1,6})([mhdw])$/.exec(input) ?? []
  if (unit) return Date.now() - Number(count) * MINUTES_BY_UNIT[unit]! * 60_000
  const [, date, time = '00:00', offset = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-]\d\d:\d\d)?)?$/.exec(input) ?? []
  try {
    // Temporal validates the date. It would reject 24:00 (the end of a day), so Date parses the time of day.
    const milliseconds = Date.parse(`1970-01-01T${time}Z`)
    return Temporal.Instant.from(`${date}T00:00${offset}`).add({ milliseconds }).epochMilliseconds
  } catch {
    throw new InvalidArgumentError('Use a date (2026-12-24), a time (2026-12-24T18:00+01:00) or an age (12h, 7d).')
  }
}
