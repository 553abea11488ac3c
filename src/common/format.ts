// Intl is avoided here, because initialising it takes longer than computing the odds.

/** Formats `value` with thousands separators and `digits` significant digits. Integer digits are never dropped. */
export function formatNumber(value: number, digits = 3): string {
  const rounded = value >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits))
  const text = rounded > 0 && rounded < 1e-6 ? rounded.toFixed(20).replace(/\.?0+$/, '') : String(rounded)
  return text.replace(/^\d+/, (integerPart) => integerPart.replace(/\B(?=(\d{3})+$)/g, ','))
}

/** Formats `chance` as a percentage. Only exactly 0 and 1 are shown as 0% and 100%. */
export function formatPercent(chance: number): string {
  const digits = chance < 1 ? Math.max(4, Math.ceil(-Math.log10(1 - chance)) + 1) : 4
  return `${formatNumber(chance * 100, Math.min(digits, 15))}%`
}

export function formatOneIn(chance: number): string {
  if (chance <= 0) return 'never'
  return chance >= 1 ? 'always' : `1 in ${formatNumber(1 / chance)}`
}

/** Formats a mean count per event: as `1 in N` if it is below 1, and otherwise as a number. */
export function formatRate(mean: number): string {
  return mean < 1 - 1e-9 ? formatOneIn(mean) : formatNumber(mean)
}

export function formatCount(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`
}
