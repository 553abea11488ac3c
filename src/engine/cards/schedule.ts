import type { Schedule } from './rules.ts'

/** The wall-clock time of `at` in `timeZone`, as the fields that each type of schedule compares. */
function getWallClockFields(at: number, timeZone: string): Record<Schedule['type'], number[]> {
  const time = Temporal.Instant.fromEpochMilliseconds(Math.trunc(at)).toZonedDateTimeISO(timeZone)
  const { year, month, day, dayOfWeek } = time
  const minuteOfDay = time.hour * 60 + time.minute
  return {
    date: [year, month, day, minuteOfDay],
    yearly: [month, day, minuteOfDay],
    monthly: [day, minuteOfDay],
    weekly: [dayOfWeek, minuteOfDay],
    daily: [minuteOfDay],
  }
}

/** Compares two lists of fields lexicographically. */
function isBefore(first: readonly number[], second: readonly number[]): boolean {
  const index = first.findIndex((field, fieldIndex) => field !== second[fieldIndex])
  return index >= 0 && first[index]! < second[index]!
}

/** Whether `at`, in milliseconds since 1970, is within the schedule's window. */
export function isScheduled({ type, from, until, timeZone }: Schedule, at: number): boolean {
  const now = getWallClockFields(at, timeZone)[type]
  const [hasStarted, hasEnded] = [!isBefore(now, from), !isBefore(now, until)]
  const wrapsAround = type !== 'date' && !isBefore(from, until)
  return wrapsAround ? hasStarted || !hasEnded : hasStarted && !hasEnded
}

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday']

export function formatSchedule({ type, from, until, timeZone }: Schedule): string {
  const padField = (field: number): string => String(field).padStart(2, '0')
  const formatBound = (fields: number[]): string => {
    const minute = fields.at(-1)!
    const date = type === 'weekly' ? WEEKDAYS[fields[0]! - 1] : fields.slice(0, -1).map(padField).join('-')
    return `${date} ${padField(Math.floor(minute / 60))}:${padField(minute % 60)}`.trim()
  }
  return `${type} from ${formatBound(from)} until ${formatBound(until)} ${timeZone}`
}
