import { translate } from '../syntax/text.ts'
import type { Session } from './session.ts'

const KEEP_ALIVE_TICKS = 300
const LIMITER_WINDOW_MS = 7000
const LIMITER_PACKETS = 500 * 7
/** The defaults of `packet-limiter` in ViaVersion's config.yml. */
const VIA_VERSION_LIMITS = { maxPerSecond: 800, sustainedPerSecond: 200, periodSeconds: 7, threshold: 4 }

export function startKeepAlive(session: Session): void {
  let isPending = false
  session.on('keep_alive', () => (isPending = false))
  session.tickTasks.push(() => {
    if (session.player.ticksLived % KEEP_ALIVE_TICKS !== KEEP_ALIVE_TICKS - 1) return
    if (isPending) return session.kick(translate('disconnect.timeout'))
    isPending = true
    session.write('keep_alive', { keepAliveId: BigInt(Date.now()) })
  })
}

export function kickWhenIdle(session: Session, seconds: number): void {
  session.tickTasks.push(() => {
    if (session.player.world.gameTime - session.lastActionAt <= seconds * 20) return
    session.kick(translate('multiplayer.disconnect.idling'))
  })
}

/** Enforces Paper's limit of 500 packets per second, averaged over 7 seconds. Operators are not exempt. */
export function limitPacketRate(session: Session): void {
  const arrivalTimes = new Float64Array(LIMITER_PACKETS).fill(-Infinity)
  let nextIndex = 0
  session.on('packet', () => {
    const now = performance.now()
    if (now - (arrivalTimes[nextIndex] ?? 0) < LIMITER_WINDOW_MS)
      session.kick(translate('disconnect.exceeded_packet_rate'))
    arrivalTimes[nextIndex] = now
    nextIndex = (nextIndex + 1) % LIMITER_PACKETS
  })
}

/** ViaVersion counts every packet of a client in intervals of one second, and does not exempt operators. */
export function limitPacketRateLikeViaVersion(session: Session): void {
  const { maxPerSecond, sustainedPerSecond, periodSeconds, threshold } = VIA_VERSION_LIMITS
  let intervalStart = -Infinity
  let packetCount = 0
  let warningTimes: number[] = []
  session.on('packet', () => {
    const now = performance.now()
    if (now - intervalStart >= 1000) [intervalStart, packetCount] = [now, 0]
    if (++packetCount >= maxPerSecond) return session.kick('You are sending too many packets!')
    if (packetCount !== sustainedPerSecond) return
    warningTimes = [...warningTimes.filter((time) => now - time < periodSeconds * 1000), now]
    if (warningTimes.length >= threshold) session.kick('You are sending too many packets, :(')
  })
}
