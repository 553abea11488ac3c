import { textToWire } from '../text/codec.ts'
import type { SandboxOptions, SandboxQuirks } from '../types.ts'
import { sendClientRequests } from './client-requests.ts'
import type { Session } from './session.ts'

type CommandHandler = (command: string) => void

/** The duration of a login plugin's asynchronous password check. */
const PASSWORD_CHECK_TICKS = 3

/** Returns a handler that passes a command through the proxy and plugins in `options`, then to `runCommand`. */
export function applyCommandFilters(
  session: Session,
  options: SandboxOptions,
  runCommand: CommandHandler,
): CommandHandler {
  const { loginPlugin, velocity } = options.quirks ?? {}
  let handler = requireResponses(session, options, runCommand)
  if (loginPlugin) handler = requireLogin(session, loginPlugin, handler)
  if (velocity) handler = forwardLikeVelocity(session, velocity.commandRateLimitMs, handler)
  return handler
}

/** A plugin that discards commands until the client has answered the requests of the play phase. */
function requireResponses(session: Session, options: SandboxOptions, next: CommandHandler): CommandHandler {
  let hasResponded = false
  sendClientRequests(session.client, 'play', options, () => (hasResponded = true))
  return (command) => {
    if (hasResponded) next(command)
  }
}

/** Modelled on AuthMe, which also revokes operator status from the join until the login. */
function requireLogin(
  session: Session,
  { password, timeoutSeconds = 30 }: NonNullable<SandboxQuirks['loginPlugin']>,
  next: CommandHandler,
): CommandHandler {
  const { player } = session
  const { world } = player
  let isLoggedIn = false
  let elapsedTicks = 0
  let attempt: { password: string; completionTick: number } | undefined
  const wasOperator = world.setOperator(player.name, false)
  const restoreOperator = (): void => {
    if (wasOperator) world.setOperator(player.name, true)
  }
  session.closeTasks.push(() => {
    if (!isLoggedIn) restoreOperator()
  })
  session.tickTasks.push(() => {
    if (isLoggedIn) return
    if (++elapsedTicks > timeoutSeconds * 20)
      return session.kick('Login timeout exceeded, you have been kicked from the server, please try again!')
    if (attempt?.completionTick !== elapsedTicks) return
    if (attempt.password !== password) return session.kick('Wrong password!')
    isLoggedIn = true
    restoreOperator()
  })
  return (command) => {
    const [name, argument = ''] = command.split(' ')
    if (name === 'login') attempt = { password: argument, completionTick: elapsedTicks + PASSWORD_CHECK_TICKS }
    else if (isLoggedIn) next(command)
    else {
      const content = textToWire('In order to use this command you must be authenticated!')
      session.write('system_chat', { content, isActionBar: false })
    }
  }
}

/**
 * Velocity admits one command per `rateLimitMs` and forwards it after an asynchronous event. It forwards a
 * rate-limited command immediately, so that command overtakes an admitted one from the same socket read.
 */
function forwardLikeVelocity(session: Session, rateLimitMs: number, next: CommandHandler): CommandHandler {
  let admittedAt = -Infinity
  return (command) => {
    if (performance.now() - admittedAt < rateLimitMs) return next(command)
    admittedAt = performance.now()
    setImmediate(() => {
      if (session.isOpen) next(command)
    })
  }
}
