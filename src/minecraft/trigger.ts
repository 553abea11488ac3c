/** The objective of `/trigger dropwright`, through which players send input to the controller. */
export const TRIGGER_OBJECTIVE = 'dropwright'

/**
 * A player's trigger score between clicks. Setting the score to its current value disables the trigger without a score
 * update, so this is a value that a player is unlikely to enter, unlike 0.
 */
export const TRIGGER_IDLE_SCORE = 470_000

/** The score that the data pack sets for a player whose dialog the server could not decode. */
export const DIALOG_REJECTED_SCORE = TRIGGER_IDLE_SCORE - 1
