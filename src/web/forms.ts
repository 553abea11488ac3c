import { randomUUID } from 'node:crypto'
import type { Handler } from 'hono'
import { html } from 'hono/html'
import { DropwrightError } from '../common/error.ts'
import { formatNumber } from '../common/format.ts'
import { isLedgerFailure } from '../ledger/database.ts'
import type { ActionResult, ConsoleEnv, Markup } from './layout.ts'

const MAX_REMEMBERED_SUBMISSIONS = 200

/** Renders a form for `createActionHandler`. Its random `form-id` tells a repeated submission from a new one. */
export function renderForm(action: string, hiddenFields: Record<string, string | number>, content: Markup): Markup {
  const inputs = Object.entries({ ...hiddenFields, 'form-id': randomUUID() }).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}" />`,
  )
  return html`<form class="actions" method="post" action="${action}">${inputs}${content}</form>`
}

/**
 * Returns a handler that runs `performAction`, and redirects to a page that shows its result or its error. A double
 * click or a resent form gets the first result, so nothing is given twice.
 */
export function createActionHandler(
  performAction: (form: URLSearchParams) => ActionResult,
  getErrorLocation: (form: URLSearchParams) => string,
): Handler<ConsoleEnv> {
  return async (context) => {
    const form = new URLSearchParams(await context.req.text())
    const session = context.get('session')
    const { submissions } = session
    let result: ActionResult
    try {
      result = submissions.getOrInsertComputed(`${context.req.path}?${form.toString()}`, () => performAction(form))
      if (submissions.size > MAX_REMEMBERED_SUBMISSIONS) submissions.delete(submissions.keys().next().value!)
    } catch (error) {
      if (!(error instanceof DropwrightError) && !isLedgerFailure(error)) throw error
      result = { kind: 'error', text: `Nothing was changed. ${error.message}`, location: getErrorLocation(form) }
    }
    session.notice = result
    return context.redirect(result.location, 303)
  }
}

export function parsePositiveInteger(
  name: string,
  input: string | null,
  max: number = Number.MAX_SAFE_INTEGER,
): number {
  const value = /^\d+$/.test(input ?? '') ? Number(input) : 0
  if (value >= 1 && value <= max) return value
  const range = max === Number.MAX_SAFE_INTEGER ? 'up' : `to ${formatNumber(max)}`
  throw new DropwrightError('bad-argument', `The ${name} must be a whole number from 1 ${range}.`)
}

export function parseChoice<const Choice extends string>(
  name: string,
  input: string | null,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((candidate) => candidate === input)
  if (choice !== undefined) return choice
  throw new DropwrightError('bad-argument', `The ${name} must be one of: ${choices.join(', ')}.`)
}
