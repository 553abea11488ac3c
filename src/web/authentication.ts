import { hash, randomBytes, timingSafeEqual } from 'node:crypto'
import { getConnInfo } from '@hono/node-server/conninfo'
import { type Context, Hono } from 'hono'
import { deleteCookie, getCookie, setCookie } from 'hono/cookie'
import { html } from 'hono/html'
import { formatCount } from '../common/format.ts'
import type { Log } from '../common/log.ts'
import { type ConsoleEnv, type Markup, renderDocument, renderNotice, type Session } from './layout.ts'

export const SESSION_LIFETIME_MS = 12 * 3_600_000
export const FAILURE_WINDOW_MS = 5 * 60_000
export const MAX_FAILURES_PER_ADDRESS = 5
/** Limits a client that has many addresses, and the size of the failure list. */
export const MAX_FAILURES = 100

/** Limits failed sign-ins in a sliding window, for each address and in total. */
class SignInLimiter {
  #failures: { address: string; at: number }[] = []

  /** Returns the milliseconds until `address` may try again, or 0 if it may now. */
  getRetryDelay(address: string): number {
    const windowStart = Date.now() - FAILURE_WINDOW_MS
    this.#failures = this.#failures.filter(({ at }) => at > windowStart)
    const ownFailures = this.#failures.filter((failure) => failure.address === address)
    const oldest = ownFailures.at(-MAX_FAILURES_PER_ADDRESS) ?? this.#failures.at(-MAX_FAILURES)
    return oldest ? oldest.at - windowStart : 0
  }

  recordFailure(address: string): void {
    this.#failures.push({ address, at: Date.now() })
  }
}

/** Returns the routes for signing in and out. Every route that is added after them requires a session. */
export function createAuthentication(secret: string, log: Log): Hono<ConsoleEnv> {
  const secretDigest = computeDigest(secret)
  /** Keyed by the token's digest, so that the time of a lookup says nothing about a token. */
  const sessions = new Map<string, Session>()
  const limiter = new SignInLimiter()
  const app = new Hono<ConsoleEnv>()

  app.get('/sign-in', (context) => context.html(renderSignIn()))

  app.post('/sign-in', async (context) => {
    // Nothing is awaited after the body, so concurrent attempts cannot pass the limiter together.
    const input = new URLSearchParams(await context.req.text()).get('secret') ?? ''
    const { address = '' } = getConnInfo(context).remote
    const retryDelay = limiter.getRetryDelay(address)
    if (retryDelay > 0) {
      const error = `Too many sign-ins have failed. Try again in ${formatCount(Math.ceil(retryDelay / 60_000), 'minute')}.`
      return context.html(renderSignIn(error), 429, { 'Retry-After': String(Math.ceil(retryDelay / 1000)) })
    }
    if (!timingSafeEqual(computeDigest(input.trim()), secretDigest)) {
      limiter.recordFailure(address)
      log.warn(`A sign-in to the web console from ${address} failed.`)
      return context.html(renderSignIn('That is not the secret of this console.'), 401)
    }
    for (const [key, { expiresAt }] of sessions) if (expiresAt <= Date.now()) sessions.delete(key)
    const token = randomBytes(32).toString('base64url')
    sessions.set(hash('sha256', token), { expiresAt: Date.now() + SESSION_LIFETIME_MS, submissions: new Map() })
    const secure = context.req.header('Origin')?.startsWith('https:')
    setCookie(context, getCookieName(context), token, { httpOnly: true, sameSite: 'Strict', secure })
    log.info(`An operator signed in to the web console from ${address}.`)
    return context.redirect('/', 303)
  })

  app.post('/sign-out', (context) => {
    sessions.delete(hash('sha256', deleteCookie(context, getCookieName(context)) ?? ''))
    return context.redirect('/sign-in', 303)
  })

  app.use(async (context, next) => {
    const session = sessions.get(hash('sha256', getCookie(context, getCookieName(context)) ?? ''))
    if (!session || session.expiresAt <= Date.now()) return context.redirect('/sign-in', 303)
    context.set('session', session)
    return next()
  })
  return app
}

/** `timingSafeEqual` needs inputs of equal length. */
function computeDigest(text: string): Buffer {
  return hash('sha256', text, 'buffer')
}

/** Browsers share cookies between ports, so two consoles on one host need different names. */
function getCookieName({ req: request }: Context): string {
  return `dropwright-session-${new URL(request.url).port || 'default'}`
}

function renderSignIn(error?: string): Markup {
  return renderDocument(
    'Sign in',
    html`<main class="narrow">
      <h1><span class="brand">Dropwright</span> console</h1>
      ${error && renderNotice({ kind: 'error', text: error })}
      <form class="panel stack" method="post" action="/sign-in">
        <label>Secret <input name="secret" type="password" autocomplete="current-password" required autofocus /></label>
        <button class="primary">Sign in</button>
        <p class="muted">
          The secret is in the file that the controller names in its log when it starts. By default that is
          <code>.dropwright/web-secret</code> in the config directory.
        </p>
      </form>
    </main>`,
  )
}
