import { STORAGE_ID } from '../minecraft/world-names.ts'

/** Incremented for each change that makes a data pack and a controller of different releases incompatible. */
export const PROTOCOL_VERSION = 1

/**
 * Incremented for a fix that keeps the protocol: an older pack still works, and is reported as out of date. A pack
 * without one has revision 0: it cannot detect a change of syntax, and reads the executing dimension's game time.
 */
export const PACK_REVISION = 1

/** Events that the ledger has yet to commit: `pages`, the `open` page, and their counters. */
export const QUEUE_NBT = `storage ${STORAGE_ID} queue`
/** Paths in the storage that match while the queue holds natural drops that the pack took. */
export const TAKEN_DROP_PATHS = ['queue.pages[{events:[{taken:1b}]}].number', 'queue.open.events[{taken:1b}].taken']
/**
 * The connected controller: its `id`, its string table (`words`), the `replies` to its requests, and the `clicks` flag.
 */
export const SESSION_NBT = `storage ${STORAGE_ID} session`
/** Which events to record, and in which worlds deliveries are allowed. It persists while the controller is offline. */
export const FILTER_NBT = `storage ${STORAGE_ID} watch`
/** The ids of this `world` and of this server run (`boot`), and the id of the `ledger` that last held the lease. */
export const SERVER_NBT = `storage ${STORAGE_ID} server`
/** The pack's reply to the latest `claim` or `describe` call. */
export const HANDSHAKE_NBT = `storage ${STORAGE_ID} hello`
/** The events of a player whom the doctor tests. They never reach the queue. */
export const CAPTURED_EVENTS_PATH = 'captured'
export const CAPTURED_EVENTS_NBT = `storage ${STORAGE_ID} ${CAPTURED_EVENTS_PATH}`
/** A compound whose keys are the instance ids of the ledgers that `playtest --server` last used. */
export const PLAYTEST_LEDGERS_PATH = 'playtest'
/** Temporary values. No function relies on them from one tick or request to the next. */
export const SCRATCH_NBT = `storage ${STORAGE_ID} scratch`
/** The dialog that is being assembled. It is removed once it has been shown. */
export const PENDING_DIALOG_PATH = 'scratch.screen'
/** The text that answers the trigger while no controller holds the lease. */
export const OFFLINE_MESSAGE_PATH = 'session.offline'

export const OBJECTIVE_PREFIX = 'dw.p.'
/** The pack's integer variables. `#lease` counts down the ticks until the controller's lease expires. */
export const VAR_OBJECTIVE = `${OBJECTIVE_PREFIX}var`
/** 1 for the controller's bot. */
export const BOT_OBJECTIVE = `${OBJECTIVE_PREFIX}bot`
/** 1 once an event has carried this player's name to the controller. */
export const NAME_SENT_OBJECTIVE = `${OBJECTIVE_PREFIX}named`
/** 1 while a delivery waits for this player. */
export const WAITING_OBJECTIVE = `${OBJECTIVE_PREFIX}waiting`
/** The Fortune level of what the player held in the last tick, -1 for Silk Touch, or `MISMATCHED_TOOL`. */
export const TOOL_OBJECTIVE = `${OBJECTIVE_PREFIX}tool`
/**
 * 1 for the player whose breaks are being examined. A separate objective, because a player can have a variable's name.
 */
export const MINER_OBJECTIVE = `${OBJECTIVE_PREFIX}miner`
/** Counts down the ticks for which this player's events go to `CAPTURED_EVENTS_NBT`. */
export const CAPTURE_OBJECTIVE = `${OBJECTIVE_PREFIX}capture`
/** The game time at which this player last used a usable item. */
export const LAST_USE_OBJECTIVE = `${OBJECTIVE_PREFIX}used`
export const KILLS_OBJECTIVE = `${OBJECTIVE_PREFIX}kills`
export const FISH_OBJECTIVE = `${OBJECTIVE_PREFIX}fish`
/** How many containers have generated loot for this player since the last tick, and the index of the last one's table. */
export const CHEST_COUNT_OBJECTIVE = `${OBJECTIVE_PREFIX}chests`
export const CHEST_TABLE_OBJECTIVE = `${OBJECTIVE_PREFIX}chest_table`
export const DEATHS_OBJECTIVE = `${OBJECTIVE_PREFIX}deaths`

/** Three heartbeat intervals. */
export const LEASE_TICKS = 600
export const EVENTS_PER_PAGE = 50
export const MAX_PAGES = 512
/** The maximum number of chunks, one per command, in which a string is uploaded to the string table. */
export const MAX_STRING_CHUNKS = 64
