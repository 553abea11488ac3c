import type * as z from 'zod'
import { explainIssue } from './explain-issue.ts'
import type { YamlCursor } from './yaml-cursor.ts'
import { getChild, type YamlNode, toPlainData } from './yaml-node.ts'

/**
 * Reports every violation of `schema`, and returns the value without its invalid nodes. Later checks run on that value,
 * so one typo does not hide the file's other problems. With `lenient`, an unknown key that resembles no known key is
 * only a warning.
 */
export function validateYaml<Schema extends z.ZodType>(
  root: YamlCursor,
  schema: Schema,
  lenient: boolean,
): z.output<Schema> | undefined {
  reportAmbiguousScalars(root, schema)
  for (let isFirstPass = true; ; isFirstPass = false) {
    const problems: [PropertyKey[], isError: boolean][] = []
    const knownKeys = new Map<readonly string[], string[]>()
    const result = safeParse(toPlainData(root.node), schema, knownKeys)
    if (!result) {
      const message = 'This file has too many mistakes to list. Check that it is the right kind of file.'
      return root.report('error', 'limit-exceeded', message)
    }
    if (result.success) return result.data

    for (const issue of result.error.issues.flatMap((zodIssue) => splitIssueByKey(zodIssue, knownKeys))) {
      // A shorthand such as `farm-limit: off` expands to a key that is not in the file: report its parent.
      if (!root.at(...issue.path).exists && root.at(...issue.path.slice(0, -1)).text) issue.path.pop()
      const cursor = root.at(...issue.path)
      const { severity, code, message, onKey } = explainIssue(issue, cursor, lenient)
      // Issues in later passes are caused by the removed nodes, so they are not reported.
      if (isFirstPass && cursor.isValid) (onKey ? cursor.key : cursor).report(severity, code, message)
      problems.push([issue.path, severity === 'error'])
    }
    if (!removeInvalidNodes(root.node, problems)) return undefined
  }
}

/** Reports the `AmbiguousScalar`s that `schema` rejects. This needs an extra parse, but few files have any. */
function reportAmbiguousScalars(root: YamlCursor, schema: z.ZodType): void {
  let hasAmbiguity = false
  const data = toPlainData(root.node, ({ value, ambiguity }) => {
    hasAmbiguity ||= ambiguity !== undefined
    return ambiguity ?? value
  })
  if (!hasAmbiguity) return
  for (const issue of safeParse(data, schema, new Map())?.error?.issues ?? []) {
    if (issue.code !== 'custom' || !issue.params?.isAmbiguous) continue
    const cursor = root.at(...issue.path)
    // `rewards: #none` is an empty list, not a list of one string.
    const isEmptyList = issue.path.at(-1) === 0 && cursor.node.key && cursor.node.value === null
    if (isEmptyList || !cursor.isValid) continue
    cursor.error(issue.params.code, issue.message)
    cursor.node.hasError = true
  }
}

/** Returns undefined above about 100,000 issues, where zod overflows the stack by spreading them as arguments. */
function safeParse<Schema extends z.ZodType>(
  data: unknown,
  schema: Schema,
  knownKeys: Map<readonly string[], string[]>,
): z.ZodSafeParseResult<z.output<Schema>> | undefined {
  try {
    return schema.safeParse(data ?? {}, {
      // Most schemas run once or twice, which does not repay compiling them.
      jitless: true,
      error: (issue) => {
        if (issue.code === 'unrecognized_keys')
          knownKeys.set(issue.keys, Object.keys((issue.inst as z.ZodObject).shape))
        return undefined
      },
    })
  } catch (error) {
    if (error instanceof RangeError) return undefined
    throw error
  }
}

function splitIssueByKey(issue: z.core.$ZodIssue, knownKeys: Map<readonly string[], string[]>): z.core.$ZodIssue[] {
  if (issue.code !== 'unrecognized_keys') return [issue]
  const params = { knownKeys: knownKeys.get(issue.keys) ?? [] }
  return issue.keys.map((key) => ({ code: 'custom', path: [...issue.path, key], message: '', params }))
}

/** Removes each invalid node, or the parent of a missing one. Returns false if that removes `root`. */
function removeInvalidNodes(root: YamlNode, problems: [PropertyKey[], isError: boolean][]): boolean {
  const chains = problems.map(([path, isError]) => {
    const chain = [root]
    for (const key of path) {
      const parent = chain.at(-1)!
      const child = getChild(parent, key)
      if (child && !child.isRemoved) chain.push(child)
      else if (key !== 0) break
    }
    if (isError) for (const node of chain) node.hasError = true
    return chain
  })
  for (const chain of chains) chain.at(-1)!.isRemoved = true
  for (const parent of new Set(chains.map((chain) => chain.at(-2)))) {
    if (Array.isArray(parent?.value)) parent.value = parent.value.filter((item) => !item.isRemoved)
  }
  return !root.isRemoved
}
