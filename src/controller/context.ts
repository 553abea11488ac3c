import type { Log } from '../common/log.ts'
import type { Config } from '../config/load.ts'
import type { DataPackHealth } from '../datapack/data-pack-health.ts'
import type { ObserverName } from '../delivery/backend.ts'
import type { GameEvent, Player } from '../engine/events.ts'
import type { Delivery } from '../ledger/delivery-store.ts'
import type { Roll } from '../ledger/event-store.ts'
import type { LedgerHealth } from '../ledger/ledger-health.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { RewardService } from '../rewards/reward-service.ts'

export interface ControllerEvents {
  /** Connected and observing. It fires again after each reconnection. */
  ready: [{ observer: ObserverName }]
  /** A kill or a break is in the ledger. */
  observed: [GameEvent]
  /** An event's rewards, if any, were credited. */
  rolled: [Roll]
  /** The server confirmed a stack or a command. */
  delivered: [Delivery, Player]
  disconnected: [Error]
  /** A reload was tried. If it was not `accepted`, the last good config still runs. */
  reloaded: [{ accepted: boolean }]
}

/** The controller's state that outlives a connection. */
export interface ControllerContext {
  /** The active config. */
  readonly config: Config
  readonly ledger: Ledger
  readonly rewardService: RewardService
  readonly log: Log
  readonly emit: <Name extends keyof ControllerEvents>(name: Name, ...details: ControllerEvents[Name]) => void
  /** Aborts when the controller is asked to stop. */
  readonly stopping: AbortSignal
  readonly ledgerHealth: LedgerHealth
  readonly dataPackHealth: DataPackHealth
}
