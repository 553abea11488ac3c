import type { Log } from '../common/log.ts'
import type { Messages } from '../config/messages.ts'
import type { ServerConnection } from '../connection/command-channel.ts'
import type { Backend } from '../delivery/backend.ts'
import type { RewardContext } from '../rewards/reward-service.ts'

/** The dependencies of the UI for one connection. */
export interface UiContext
  extends RewardContext, Pick<Backend, 'observer' | 'payments' | 'menu' | 'usableItems' | 'watchClicks'> {
  connection: ServerConnection
  /** Returns the current message templates, which a reload can replace. */
  getMessages: () => Messages
  log: Log
  /** The `items-in-hand` setting. */
  itemsInHand?: boolean
  /** Schedules a delivery attempt for the player with this UUID. */
  scheduleDelivery: (uuid: string) => void
}
