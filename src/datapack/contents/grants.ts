import { GRANT_INBOX } from '../../minecraft/world-names.ts'
import { SCRATCH_NBT, VAR_OBJECTIVE } from '../names.ts'
import { type DataPackFiles, createFunctions, mapCommands } from './data-pack-files.ts'

export const GRANT_INBOX_NBT = `storage ${GRANT_INBOX.storage} ${GRANT_INBOX.root}`

const GRANT_NBT = `${SCRATCH_NBT}.grant`

/** `dropwright:grant` appends to a list of its own, which is unbounded, so that a full event queue loses no grant. */
export function createGrantFiles(): DataPackFiles {
  return createFunctions({
    grant: `
      # Each argument has its own line, where a quote in it is a syntax error and cannot add a key.
      ${mapCommands(['player', 'reward', 'id'], (key) => `$data modify ${GRANT_NBT}.${key} set value "$(${key})"`)}
      # The salts identify a grant whose id is empty, which a crash may restore to the list after it was paid.
      ${mapCommands(['salt1', 'salt2'], (key) => `execute store result ${GRANT_NBT}.${key} int 1 run random value 1..2000000000`)}
      data modify ${GRANT_INBOX_NBT} append from ${GRANT_NBT}
      # This event only makes the controller read the list before its next poll.
      data modify ${SCRATCH_NBT}.event set value {kind:"grant"}
      execute if score #lease ${VAR_OBJECTIVE} matches 1.. if function dropwright:queue/has_room run function dropwright:queue/add
      return 1`,
  })
}
