import type { Dialect } from '../../minecraft/dialect.ts'
import { STORAGE_ID } from '../../minecraft/world-names.ts'
import type { FaultCode } from '../faults.ts'
import {
  CAPTURE_OBJECTIVE,
  CAPTURED_EVENTS_NBT,
  NAME_SENT_OBJECTIVE,
  BOT_OBJECTIVE,
  MAX_PAGES,
  EVENTS_PER_PAGE,
  QUEUE_NBT,
  PACK_REVISION,
  FILTER_NBT,
  SCRATCH_NBT,
  SESSION_NBT,
  VAR_OBJECTIVE,
} from '../names.ts'
import { mapCommands, type DataPackFiles, createFunctions } from './data-pack-files.ts'

/** While this many pages are unacknowledged, the open page is sealed only when it is full, not at every tick. */
const PAGE_WINDOW_SIZE = 20

/** The pages beyond `MAX_PAGES`, which only boss kills may use. */
const RESERVED_PAGES = 32

/** Events in creative mode only explain why nothing was paid, so they are discarded once this many pages wait. */
export const CREATIVE_PAGES = 32

/** Marks the event of a player in creative mode, or returns from the function if it must be discarded. */
export const ADMIT_CREATIVE_EVENT =
  'execute if entity @s[gamemode=creative] unless function dropwright:queue/admit_creative run return fail'

/** Selects `@s` while the doctor captures that player's events. */
export const CAPTURED_PLAYER = `@s[scores={${CAPTURE_OBJECTIVE}=1..}]`

/** Returns the command that reports the fault `code` for the executing player. */
export function formatFaultReport(code: FaultCode): string {
  return `function dropwright:events/report_fault {code:"${code}"}`
}

/** Paper keeps a game time for each world, so every timestamp is read in the overworld. */
export function formatStoreGameTime(path: string): string {
  return `execute in minecraft:overworld store result ${path} int 1 run time query gametime`
}

const TELLRAW_BOT = `tellraw @a[scores={${BOT_OBJECTIVE}=1}]`
const PRINT_LAST_PAGE = `function dropwright:queue/print with ${SESSION_NBT}`

/**
 * A server that pretty-prints NBT would send a page as thousands of text components. Macro substitution sends one
 * string instead. A quote in a player's name would break that string, so a page with a name is still printed.
 */
const MACRO_PUSH_FUNCTIONS = {
  'queue/push': `
    ${mapCommands(['player', 'victim'], (role) => `execute if data ${QUEUE_NBT}.pages[-1].events[].${role}.name run return run ${PRINT_LAST_PAGE}`)}
    data modify ${SCRATCH_NBT}.push.prefix set from ${SESSION_NBT}.prefix
    data modify ${SCRATCH_NBT}.push.page set from ${QUEUE_NBT}.pages[-1]
    function dropwright:queue/paste with ${SCRATCH_NBT}.push`,
  'queue/paste': `$${TELLRAW_BOT} '$(prefix)$(page)'`,
}

/**
 * Events are queued in numbered pages. Each page gets a random salt, so that page number, salt and index identify an
 * event uniquely, even after a crash has rolled the page numbers back.
 */
export function createQueueFiles({ prettyNbtText }: Dialect): DataPackFiles {
  return createFunctions({
    'queue/has_room': `
      execute if data ${QUEUE_NBT}.pages[${MAX_PAGES - 1}] run return fail
      return 1`,

    'queue/has_reserved_room': `
      execute if data ${QUEUE_NBT}.pages[${MAX_PAGES + RESERVED_PAGES - 1}] run return fail
      return run function dropwright:queue/is_boss_kill with ${SCRATCH_NBT}.event`,

    'queue/admit_creative': `
      execute if entity ${CAPTURED_PLAYER} run return fail
      execute if data ${QUEUE_NBT}.pages[${CREATIVE_PAGES - 1}] run return fail
      # An older controller would ignore a new field and pay the event, but it skips an unknown kind.
      data modify ${SCRATCH_NBT}.event.action set from ${SCRATCH_NBT}.event.kind
      data modify ${SCRATCH_NBT}.event.kind set value "creative"
      return 1`,

    'queue/is_boss_kill': `
      $execute if data ${FILTER_NBT}.bosses."$(mob)" run return 1
      return fail`,

    'queue/add': `
      ${formatStoreGameTime(`${SCRATCH_NBT}.event.tick`)}
      # A full page is sealed by the next event, so that kills/reject can still change the last one.
      execute if data ${QUEUE_NBT}.open.events[${EVENTS_PER_PAGE - 1}] run function dropwright:queue/seal
      execute unless data ${QUEUE_NBT}.open run function dropwright:queue/open
      data modify ${QUEUE_NBT}.open.events append from ${SCRATCH_NBT}.event`,

    'queue/notify': `
      # Queues an event that needs the player but no position. It is discarded if the queue is full.
      execute unless function dropwright:queue/has_room run return fail
      function dropwright:player/identify
      data modify ${SCRATCH_NBT}.event.player set from ${SCRATCH_NBT}.identity
      function dropwright:queue/add`,

    'queue/open': `
      execute store result score #page ${VAR_OBJECTIVE} run data get ${QUEUE_NBT}.opened
      execute store result ${QUEUE_NBT}.opened int 1 run scoreboard players add #page ${VAR_OBJECTIVE} 1
      data modify ${QUEUE_NBT}.open.number set from ${QUEUE_NBT}.opened
      data modify ${QUEUE_NBT}.open.revision set value ${PACK_REVISION}
      execute store result ${QUEUE_NBT}.open.salt int 1 run random value 1..2000000000`,

    'queue/tick': `execute if data ${QUEUE_NBT}.open unless data ${QUEUE_NBT}.pages[${PAGE_WINDOW_SIZE - 1}] run function dropwright:queue/seal`,

    'queue/seal': `
      # Closes the open page, which makes it readable, and pushes it to the bot.
      execute unless data ${QUEUE_NBT}.open run return fail
      data modify ${QUEUE_NBT}.pages append from ${QUEUE_NBT}.open
      data remove ${QUEUE_NBT}.open
      execute if score #bot ${VAR_OBJECTIVE} matches 1 run function dropwright:queue/push`,

    'queue/print': `$${TELLRAW_BOT} ["$(prefix)",${JSON.stringify({ nbt: 'queue.pages[-1]', storage: STORAGE_ID })}]`,

    ...(prettyNbtText ? MACRO_PUSH_FUNCTIONS : { 'queue/push': PRINT_LAST_PAGE }),

    'queue/forget': `
      # Deletes the acknowledged pages.
      execute unless data ${QUEUE_NBT}.pages[0] run return fail
      execute store result score #page ${VAR_OBJECTIVE} run data get ${QUEUE_NBT}.pages[0].number
      execute store result score #acknowledged ${VAR_OBJECTIVE} run data get ${QUEUE_NBT}.acknowledged
      execute if score #page ${VAR_OBJECTIVE} > #acknowledged ${VAR_OBJECTIVE} run return fail
      data remove ${QUEUE_NBT}.pages[0]
      function dropwright:queue/forget`,

    'queue/overflow': `
      execute store result score #lost ${VAR_OBJECTIVE} run data get ${QUEUE_NBT}.lost
      execute store result ${QUEUE_NBT}.lost int 1 run scoreboard players add #lost ${VAR_OBJECTIVE} 1`,

    'queue/confess': `
      # Queues an event with the number of events that were lost while the queue was full.
      data modify ${SCRATCH_NBT}.event set value {kind:"overflow"}
      data modify ${SCRATCH_NBT}.event.count set from ${QUEUE_NBT}.lost
      data remove ${QUEUE_NBT}.lost
      function dropwright:queue/add`,

    'events/submit': `
      # Queues the event or, while the doctor tests the player, captures it instead.
      execute unless entity ${CAPTURED_PLAYER} run return run function dropwright:queue/add
      data modify ${SCRATCH_NBT}.event.tick set value 0
      data modify ${CAPTURED_EVENTS_NBT} append from ${SCRATCH_NBT}.event
      # The queue has not received the player's name with this event.
      scoreboard players reset @s ${NAME_SENT_OBJECTIVE}`,

    'events/report_fault': `
      execute unless function dropwright:queue/has_room run return fail
      $data modify ${SCRATCH_NBT}.event set value {kind:"fault",code:"$(code)"}
      function dropwright:player/identify
      data modify ${SCRATCH_NBT}.event.player set from ${SCRATCH_NBT}.identity
      function dropwright:events/submit`,
  })
}
