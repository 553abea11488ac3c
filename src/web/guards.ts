import { isIPv6 } from 'node:net'
import type { MiddlewareHandler } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { csrf } from 'hono/csrf'
import { HTTPException } from 'hono/http-exception'
import { secureHeaders } from 'hono/secure-headers'

export const MAX_BODY_BYTES = 32 * 1024
const LOOPBACK_HOSTS = ['localhost', '127.0.0.1', '::1']

/** Returns `host` as it appears in a URL. */
export function formatHost(host: string): string {
  return isIPv6(host) ? `[${host}]` : host
}

/** Returns the middleware that every request passes, whether or not it is authenticated. */
export function createGuards(allowedHosts: readonly string[]): MiddlewareHandler[] {
  return [
    secureHeaders({
      contentSecurityPolicy: {
        defaultSrc: ["'none'"],
        scriptSrc: ["'self'"],
        connectSrc: ["'self'"],
        // The odds report embeds its styles and pictures.
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", 'data:'],
        frameSrc: ["'self'"],
        frameAncestors: ["'self'"],
        formAction: ["'self'"],
        baseUri: ["'none'"],
      },
      // With no-referrer, a form sends `Origin: null`, and over plain HTTP `csrf` has no other header to check.
      referrerPolicy: 'same-origin',
      // It would apply to every other service of the host.
      strictTransportSecurity: false,
    }),
    disableCaching,
    createHostGuard(allowedHosts),
    csrf(),
    requireFormEncoding,
    bodyLimit({
      maxSize: MAX_BODY_BYTES,
      onError: () => {
        throw new HTTPException(413, { message: `The request body exceeds ${MAX_BODY_BYTES} bytes.` })
      },
    }),
  ]
}

const disableCaching: MiddlewareHandler = (context, next) => {
  context.header('Cache-Control', 'no-store')
  return next()
}

/** `csrf` checks only the content types that a form can send, so every other type is refused. */
const requireFormEncoding: MiddlewareHandler = ({ req: request }, next) => {
  if (request.method === 'POST' && !request.header('Content-Type')?.startsWith('application/x-www-form-urlencoded'))
    throw new HTTPException(415, { message: 'The content type must be application/x-www-form-urlencoded.' })
  return next()
}

/** Prevents DNS rebinding. The port is not compared, because a tunnel or a proxy changes it. */
function createHostGuard(allowedHosts: readonly string[]): MiddlewareHandler {
  const hostnames = new Set(
    [...LOOPBACK_HOSTS, ...allowedHosts].map((host) => URL.parse(`http://${formatHost(host)}`)?.hostname),
  )
  return (context, next) => {
    const { hostname } = new URL(context.req.url)
    if (hostnames.has(hostname)) return next()
    const message = `The console does not answer to the host "${hostname}". If that name is yours, add it to web.allowed-hosts in controller.yml, and restart.`
    throw new HTTPException(421, { message })
  }
}
