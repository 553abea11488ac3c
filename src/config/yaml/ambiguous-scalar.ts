import type { Scalar } from 'yaml'
import type * as z from 'zod'

const CODES_BY_TYPE = { text: 'needs-quotes', list: 'wrong-type' } as const

type ExpectedType = keyof typeof CODES_BY_TYPE

/**
 * An unquoted scalar that is a mistake only for some types: `5 #stars` loses a word as text, but is a valid number.
 * Only the schema knows the expected type, so `validateYaml` passes it this object instead of the value.
 */
export class AmbiguousScalar {
  /** The error message for each expected type under which the scalar is a mistake. */
  readonly messages: Partial<Record<ExpectedType, string>>

  constructor(messages: AmbiguousScalar['messages']) {
    this.messages = messages
  }
}

/** Called by a schema: adds an issue if `input` is an `AmbiguousScalar` with a message for `expected`. */
export function reportAmbiguity(input: unknown, expected: ExpectedType, context: z.RefinementCtx): void {
  const message = input instanceof AmbiguousScalar && input.messages[expected]
  if (message)
    context.addIssue({ code: 'custom', message, params: { code: CODES_BY_TYPE[expected], isAmbiguous: true } })
}

export const MISSING_DASH_SPACE_MESSAGE = 'Put a space after the "-" of each list entry.'

/** Returns the start of the comment after the scalar, if no space follows its `#`. */
export function findUnspacedComment({ range }: Scalar.Parsed, fileText: string): string | undefined {
  return /^[ \t]*(#+[^\s#]\S{0,40})/.exec(fileText.slice(range[1], range[1] + 200))?.[1]
}

export function formatTruncationMessage(comment: string): string {
  return `YAML reads ${comment} as a comment, and drops it. Put the value in quotes, or a space after the #.`
}

/** Returns an error message if the scalar looks like a list, although YAML reads it as one string. */
export function getMalformedListMessage(
  { source, range: [start, end] }: Scalar.Parsed,
  fileText: string,
): string | undefined {
  if (/^-[^-=]/.test(source) && !/^-[\d.]+$/.test(source))
    return `YAML reads this as one text, not a list. ${MISSING_DASH_SPACE_MESSAGE} If it is text, put it in quotes.`
  // A long value that a plugin wrapped starts on the line of its key, so it is not a block.
  const isBlock =
    fileText.slice(start, end).includes('\n') && !fileText.slice(fileText.lastIndexOf('\n', start), start).trim()
  return isBlock ? 'YAML joins these lines into one entry. Start each entry with "- ".' : undefined
}
