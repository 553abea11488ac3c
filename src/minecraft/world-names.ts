// The objectives, tags and storage that the controller creates in a world, with or without the data pack.
// They are stored in operators' worlds, so their values never change. `dropwright:uninstall` removes them.

/** The prefix of the objectives in which the witness tracks the server's statistics. */
export const WITNESS_PREFIX = 'dw.w.'
export const WITNESS_KILLS = `${WITNESS_PREFIX}kills`

/** The objective of score receipts. It is short because it appears twice in a command of at most 256 characters. */
export const RECEIPT_OBJECTIVE = 'dw.rc'

/** The objective of the counters with which the controller detects a rollback. */
export const SEQUENCE_OBJECTIVE = 'dw.odometer'

/** The objective that counts logouts. The bot's score shows whether the scoreboard outlasted its last connection. */
export const LOGOUTS_OBJECTIVE = 'dw.logouts'

/** The entity tag of a controller's bot. */
export const CONTROLLER_TAG = 'dropwright.controller'

/** A player's watermark is an entity tag: this prefix, the ledger's id, a dot and a number. */
export const WATERMARK_PREFIX = 'dropwright.mark.'

export function getWatermarkPrefix(ledgerId: string): string {
  return `${WATERMARK_PREFIX}${ledgerId}.`
}

/** The command storage that holds all persistent state, so that a crash rolls that state back as a whole. */
export const STORAGE_ID = 'dropwright:data'

/** The path in `STORAGE_ID` of each ledger's revision, keyed by the ledger's id. */
export const REVISIONS_PATH = 'revisions'

/** Where the UI assembles long text components. The names are short because every chunk's command contains them. */
export const CHAT = { storage: 'dropwright:t', root: 't' }

/** Where the witness keeps events while the ledger is not writable. Each ledger has a list under `root`. */
export const EVENT_SPOOL = { storage: 'dropwright:e', root: 'e' }

/** The list of grants that the controller has yet to read. Other plugins may append to it, also without the pack. */
export const GRANT_INBOX = { storage: 'dropwright:inbox', root: 'grants' }

/** A player with this prefix and a rank's name, in lower case, as an entity tag has that rank. */
export const RANK_TAG_PREFIX = 'dropwright.rank.'
