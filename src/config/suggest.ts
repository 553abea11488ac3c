/** Returns the candidate that `word` is most likely a misspelling of, or undefined if none is close. */
export function findClosest(word: string, candidates: Iterable<string>): string | undefined {
  const normalized = normalizeWord(word)
  let maxDistance = Math.min(3, Math.max(1, Math.round(normalized.length / 3)))
  let best: string | undefined
  for (const candidate of candidates) {
    const distance = computeEditDistance(normalized, normalizeWord(candidate), maxDistance)
    if (distance <= maxDistance) [best, maxDistance] = [candidate, distance - 1]
  }
  return best
}

/** Returns a "Did you mean" sentence with a leading space, or '' if no candidate is close. */
export function formatDidYouMean(word: string, candidates: Iterable<string>): string {
  const match = findClosest(word, candidates)
  return match === undefined ? '' : ` Did you mean "${match}"?`
}

/** Like `formatDidYouMean`, but if no candidate is close, lists them all when there are at most 20. */
export function formatSuggestion(word: string, candidates: Iterable<string>): string {
  const choices = [...new Set(candidates)]
  if (choices.length === 0) return ' None is defined.'
  const fallback = choices.length <= 20 ? ` Use one of: ${choices.join(', ')}.` : ' Check its spelling.'
  return formatDidYouMean(word, choices) || fallback
}

function normalizeWord(word: string): string {
  return word.toLowerCase().replaceAll(/[-_ ]/g, '')
}

/** Counts insertions, deletions, substitutions and adjacent swaps. May return Infinity above `limit`. */
function computeEditDistance(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return Infinity
  let secondPrevious: number[] = []
  let previous = Array.from({ length: b.length + 1 }, (_, column) => column)
  for (let i = 1; i <= a.length; i++) {
    const row = [i]
    for (let j = 1; j <= b.length; j++) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? (secondPrevious[j - 2] ?? Infinity) + 1 : Infinity
      const substitute = previous[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1)
      row.push(Math.min(previous[j]! + 1, row[j - 1]! + 1, substitute, swap))
    }
    if (Math.min(...row) > limit) return Infinity
    ;[secondPrevious, previous] = [previous, row]
  }
  return previous[b.length]!
}
