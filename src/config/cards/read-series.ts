import type { Schedule, Series } from '../../engine/cards/rules.ts'
import { checkPlaceholders } from '../check-placeholders.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { CARD_FILES } from '../paths.ts'
import { formatDidYouMean } from '../suggest.ts'
import type { Validated } from '../yaml/read-yaml.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import { type ScheduleFields, seriesColorsSchema, seriesSchema } from './data-schemas.ts'

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday']
const LEAP_YEAR = 2024

const FORMATS: Record<Schedule['type'], { example: string; parseDay(text: string): number[] | undefined }> = {
  date: { example: 'year-month-day, like 2027-10-31 or 2027-10-31 18:00', parseDay: parseDate },
  yearly: {
    example: 'month-day, like 10-31 or 10-31 18:00',
    // The plugin's default file includes a year here, so a year is accepted and ignored.
    parseDay: (text) =>
      (parseDate(text) ?? (/^\d+-\d+$/.test(text) ? parseDate(`${LEAP_YEAR}-${text}`) : undefined))?.slice(1),
  },
  monthly: {
    example: 'a day of the month, like 15 or 15 18:00',
    parseDay: (text) => parseDate(`${LEAP_YEAR}-1-${text}`)?.slice(2),
  },
  weekly: {
    example: 'a weekday, like friday or friday 18:00',
    parseDay(text) {
      const index = WEEKDAYS.findIndex((day) => text.length >= 3 && day.startsWith(text))
      return index < 0 ? undefined : [index + 1]
    },
  },
  daily: { example: 'a 24-hour time, like 18:00', parseDay: (text) => (text === '' ? [] : undefined) },
}

export function readSchedule(
  fields: ScheduleFields,
  cursor: YamlCursor,
  defaultTimeZone: string,
): Schedule | undefined {
  const type = fields.type.toLowerCase() as Schedule['type']
  const [from, until] = (['active-from', 'active-until'] as const).map((key) => {
    const bound = parseBound(type, fields[key])
    if (!bound)
      cursor
        .at(key)
        .error('bad-value', `"${fields[key]}" is not valid in a ${type} schedule. Write ${FORMATS[type].example}.`)
    return bound
  })
  const zone = fields['time-zone']
  const timeZone = zone === undefined ? defaultTimeZone : readTimeZone(zone, cursor.at('time-zone'))
  if (!from || !until) return undefined

  const order = until.map((field, index) => field - from[index]!).find((difference) => difference !== 0) ?? 0
  if (order === 0 || (type === 'date' && order < 0)) {
    const message = 'The schedule must end after it starts. "active-until" is the first moment that is no longer in it.'
    cursor.at('active-until').error('bad-value', message)
  }
  return { type, from, until, timeZone }
}

export function readTimeZone(name: string, cursor: YamlCursor): string {
  // Avoids loading Intl's time zone data, which noticeably delays startup.
  if (name.toUpperCase() === 'UTC') return 'UTC'
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions()
    // Intl also accepts the non-IANA `SystemV/*` zones. Temporal, which evaluates schedules, throws for them.
    return Temporal.Now.zonedDateTimeISO(timeZone).timeZoneId
  } catch {
    const hint =
      formatDidYouMean(name, Intl.supportedValuesOf('timeZone')) || ' Use a name such as Europe/Berlin or UTC.'
    cursor.error('bad-value', `"${name}" is not a time zone.${hint}`)
    return 'UTC'
  }
}

function parseBound(type: Schedule['type'], input: string): number[] | undefined {
  const time = /(?:^|[ t])(\d{1,2}):([0-5]\d)(?::00)?$/i.exec(input)
  const minute = time ? Number(time[1]) * 60 + Number(time[2]) : 0
  const day = FORMATS[type].parseDay(input.slice(0, time?.index).trim().toLowerCase())
  // 24:00 is accepted as the end of a day, and sorts after all of its minutes.
  return day && minute <= 24 * 60 ? [...day, minute] : undefined
}

/** Requires the year first, because 01/02/2027 is a different date in different locales. */
function parseDate(text: string): number[] | undefined {
  const [year, month, day] = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})$/.exec(text)?.slice(1).map(Number) ?? []
  if (!year || !month || !day) return undefined
  return new Date(Date.UTC(year, month - 1, day)).getUTCMonth() === month - 1 ? [year, month, day] : undefined
}

export function readSeries(directory: ConfigDirectory, timeZone: string): Validated<Series[]> {
  const { value, cursor } = directory.readFile(CARD_FILES.series, seriesSchema)
  const series = value.rest.map(([id, { 'display-name': name = id, mode, colors, schedule, rewards }]): Series => {
    checkPlaceholders(rewards, cursor.at(id, 'rewards'))
    const completionCommands = rewards.filter(Boolean)
    const fields = { id, name, colors, ...(completionCommands.length > 0 && { completionCommands }) }
    if (mode !== 'SCHEDULED') return { ...fields, active: mode === 'ACTIVE' }
    if (!cursor.at(id, 'schedule').exists) {
      const message = 'A SCHEDULED series needs a "schedule" with "type", "active-from" and "active-until".'
      cursor.at(id, 'mode').error('missing-key', message)
    }
    // An invalid schedule counts as active, so that its error does not also cause `empty-rarity` warnings.
    return {
      ...fields,
      active: (schedule && readSchedule(schedule, cursor.at(id, 'schedule'), timeZone)) ?? true,
    }
  })
  return { value: series, cursor }
}

/** Without a series.yml, every series that a card names is active. */
export function createDefaultSeries(id: string): Series {
  return { id, name: id, active: true, colors: seriesColorsSchema.parse({}) }
}
