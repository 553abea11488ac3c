import { MAX_STRING_CHUNKS, SCRATCH_NBT, SESSION_NBT } from '../names.ts'
import { type DataPackFiles, createFunctions, listIndices } from './data-pack-files.ts'
import { REQUIRE_SESSION } from './session.ts'

/** Far more replies than the controller can request before it reads the first. */
const MAX_STORED_REPLIES = 256

/**
 * Expands to a whole string in a macro line that is called with that string's chunks. Macro substitution is literal and
 * not recursive, so no character needs escaping.
 */
export const STRING_PLACEHOLDERS = listIndices(MAX_STRING_CHUNKS)
  .map((index) => `$(p${index})`)
  .join('')

/** Returns commands that move the order's next operand to `path`. */
export function formatPopOperand(path: string): string {
  return `
    data modify ${path} set from ${SCRATCH_NBT}.numbers[0]
    data remove ${SCRATCH_NBT}.numbers[0]`
}

/** Pops an operand, and loads the chunks of the string with that index into `scratch.word`. */
export const LOAD_STRING_OPERAND = `
  ${formatPopOperand(`${SCRATCH_NBT}.order.word`)}
  function dropwright:words/load with ${SCRATCH_NBT}.order`

/**
 * A request is one action and a list of orders. An order is a list of integer operands, of which the first identifies
 * the player. A string is passed as its index in the string table (`words`). The reply has one result per order.
 */
export function createRequestFiles(): DataPackFiles {
  const emptyChunks = listIndices(MAX_STRING_CHUNKS).map((index) => `p${index}:""`)
  return createFunctions({
    run: `
      # Arguments: s is the session id, r the request id, a the action, and o the list of orders.
      ${REQUIRE_SESSION}
      $data modify ${SCRATCH_NBT}.order set value {session:$(s),action:"$(a)"}
      data modify ${SCRATCH_NBT}.order.prefix set from ${SESSION_NBT}.marks.prefix
      $data modify ${SCRATCH_NBT}.orders set value $(o)
      $data modify ${SCRATCH_NBT}.reply set value {id:$(r)}
      function dropwright:orders/next
      data modify ${SESSION_NBT}.replies append from ${SCRATCH_NBT}.reply
      execute if data ${SESSION_NBT}.replies[${MAX_STORED_REPLIES}] run data remove ${SESSION_NBT}.replies[0]`,

    'orders/next': `
      data modify ${SCRATCH_NBT}.numbers set from ${SCRATCH_NBT}.orders[0]
      data remove ${SCRATCH_NBT}.orders[0]
      data modify ${SCRATCH_NBT}.answer set value {status:"away"}
      ${formatPopOperand(`${SCRATCH_NBT}.order.word`)}
      data remove ${SCRATCH_NBT}.order.player
      function dropwright:orders/address with ${SCRATCH_NBT}.order
      function dropwright:orders/visit with ${SCRATCH_NBT}.order
      data modify ${SCRATCH_NBT}.reply.answers append from ${SCRATCH_NBT}.answer
      execute if data ${SCRATCH_NBT}.orders[0] run function dropwright:orders/next`,

    // Looks up the player's name or UUID in the string table.
    'orders/address': `$data modify ${SCRATCH_NBT}.order.player set from ${SESSION_NBT}.words.s$(session).w$(word).p0`,

    'orders/visit': `$execute as $(player) at @s run function dropwright:actions/$(action)`,

    'words/load': `
      data modify ${SCRATCH_NBT}.word set value {${emptyChunks.join(',')}}
      $data modify ${SCRATCH_NBT}.word merge from ${SESSION_NBT}.words.s$(session).w$(word)
      data remove ${SCRATCH_NBT}.value`,

    'words/parse': `$data modify ${SCRATCH_NBT}.value set value ${STRING_PLACEHOLDERS}`,
  })
}

/** Returns the command that ends an action with `status`. */
export function formatReturnStatus(status: string): string {
  return `return run data modify ${SCRATCH_NBT}.answer.status set value "${status}"`
}
