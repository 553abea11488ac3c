import type { Dialect } from '../../minecraft/dialect.ts'
import { writeSnbt } from '../../minecraft/snbt.ts'
import { TRIGGER_IDLE_SCORE, TRIGGER_OBJECTIVE } from '../../minecraft/trigger.ts'
import { type Coverage, getMobLabel } from '../coverage.ts'
import {
  BOT_OBJECTIVE,
  HANDSHAKE_NBT,
  LEASE_TICKS,
  NAME_SENT_OBJECTIVE,
  PROTOCOL_VERSION,
  QUEUE_NBT,
  PACK_REVISION,
  SCRATCH_NBT,
} from '../names.ts'
import { SERVER_NBT, SESSION_NBT, VAR_OBJECTIVE, WAITING_OBJECTIVE, FILTER_NBT } from '../names.ts'
import { toKeySet } from '../protocol/messages.ts'
import { type DataPackFiles, createFunctions } from './data-pack-files.ts'
import { RECORD_FISH_AND_CHESTS } from './fish-and-chests.ts'
import { formatStoreGameTime } from './queue.ts'

const WAITING_CHECK_TICKS = 10

/** The first command of each function that the controller calls. It ignores a late call from an ended session. */
export const REQUIRE_SESSION = `$execute unless data ${SESSION_NBT}{id:$(s)} run return fail`

/** One controller at a time holds the pack's lease, and renews it with a heartbeat. */
export function createSessionFiles(
  { blocks, namedMobs, customChestTables }: Coverage,
  dialect: Dialect,
): DataPackFiles {
  const manifest = {
    protocol: PROTOCOL_VERSION,
    revision: PACK_REVISION,
    minecraft: dialect.version,
    usableItems: true,
    blocks: toKeySet(blocks.map(({ block }) => block)),
    tables: toKeySet(customChestTables),
    names: toKeySet(namedMobs.map(getMobLabel)),
  }
  return createFunctions({
    claim: `
      # An empty server may have stopped ticking, so a newly installed pack may not have loaded yet.
      execute unless entity @a unless data ${SERVER_NBT}.world run function dropwright:load
      $execute if score #installed ${VAR_OBJECTIVE} matches 1 run function dropwright:session/claim $(terms)`,

    'session/claim': `
      # Refuses the lease while another ledger or another bot holds it. The reply has "granted" only on success.
      execute if data ${SESSION_NBT}.ack run function dropwright:session/heartbeat
      $function dropwright:session/greet {s:$(s)}
      $execute if score #lease ${VAR_OBJECTIVE} matches 1.. unless data ${SERVER_NBT}{ledger:"$(ledger)"} run return fail
      execute if score #lease ${VAR_OBJECTIVE} matches 1.. if entity @a[scores={${BOT_OBJECTIVE}=1}] unless entity @s[scores={${BOT_OBJECTIVE}=1}] run return fail
      $execute unless data ${SESSION_NBT}{id:$(s)} run data modify ${SESSION_NBT} set value {id:$(s),prefix:"$(prefix)",marks:$(marks)}
      $data modify ${SERVER_NBT}.ledger set value "$(ledger)"
      $execute unless data ${SERVER_NBT}.world run data modify ${SERVER_NBT}.world set value $(fresh)
      $execute unless data ${SERVER_NBT}.boot run data modify ${SERVER_NBT}.boot set value $(fresh)
      scoreboard players set #lease ${VAR_OBJECTIVE} ${LEASE_TICKS}
      scoreboard players reset * ${NAME_SENT_OBJECTIVE}
      scoreboard players reset * ${BOT_OBJECTIVE}
      execute store success score #bot ${VAR_OBJECTIVE} if entity @s[type=player]
      execute if entity @s[type=player] run scoreboard players set @s ${BOT_OBJECTIVE} 1
      data modify ${HANDSHAKE_NBT}.granted set from ${SERVER_NBT}
      execute store result ${HANDSHAKE_NBT}.granted.acknowledged int 1 run data get ${QUEUE_NBT}.acknowledged
      ${formatStoreGameTime(`${HANDSHAKE_NBT}.granted.tick`)}`,

    describe: `$execute if score #installed ${VAR_OBJECTIVE} matches 1 run function dropwright:session/greet {s:$(s)}`,

    'session/greet': `
      data modify ${HANDSHAKE_NBT} set value ${writeSnbt(manifest, dialect)}
      $data modify ${HANDSHAKE_NBT}.session set value $(s)
      execute store success ${HANDSHAKE_NBT}.leased byte 1 if score #lease ${VAR_OBJECTIVE} matches 1..`,

    watch: `
      ${REQUIRE_SESSION}
      $function dropwright:words/load {session:$(s),word:$(word)}
      function dropwright:words/parse with ${SCRATCH_NBT}.word
      data modify ${FILTER_NBT} set from ${SCRATCH_NBT}.value`,

    flush: `
      ${REQUIRE_SESSION}
      function dropwright:breaks/tick
      ${RECORD_FISH_AND_CHESTS}
      function dropwright:queue/seal`,

    release: `
      ${REQUIRE_SESSION}
      $data modify ${SESSION_NBT}.ack set value $(page)
      function dropwright:session/heartbeat
      scoreboard players set #lease ${VAR_OBJECTIVE} 0`,

    'session/bot_left': `
      scoreboard players set #lease ${VAR_OBJECTIVE} 0
      scoreboard players reset #bot ${VAR_OBJECTIVE}
      scoreboard players reset * ${BOT_OBJECTIVE}`,

    'session/heartbeat': `
      # Renews the lease, and applies the acknowledgement that the controller stored.
      scoreboard players set #lease ${VAR_OBJECTIVE} ${LEASE_TICKS}
      execute if entity @a[scores={${BOT_OBJECTIVE}=1}] run scoreboard players set #bot ${VAR_OBJECTIVE} 1
      execute store success score #advanced ${VAR_OBJECTIVE} run data modify ${QUEUE_NBT}.acknowledged set from ${SESSION_NBT}.ack
      data remove ${SESSION_NBT}.ack
      function dropwright:queue/forget
      # If pages stay unacknowledged, the bot missed their push. Push the last page, and it reads the rest.
      execute if score #advanced ${VAR_OBJECTIVE} matches 0 if score #bot ${VAR_OBJECTIVE} matches 1 if data ${QUEUE_NBT}.pages[0] run function dropwright:queue/push
      execute if data ${QUEUE_NBT}.lost if function dropwright:queue/has_room run function dropwright:queue/confess`,

    'session/tick': `
      scoreboard players remove #lease ${VAR_OBJECTIVE} 1
      execute if data ${SESSION_NBT}.clicks as @a[scores={${TRIGGER_OBJECTIVE}=-2147483648..}] unless score @s ${TRIGGER_OBJECTIVE} matches ${TRIGGER_IDLE_SCORE} run function dropwright:click
      scoreboard players add #clock ${VAR_OBJECTIVE} 1
      execute if score #clock ${VAR_OBJECTIVE} matches ..${WAITING_CHECK_TICKS - 1} run return fail
      scoreboard players set #clock ${VAR_OBJECTIVE} 0
      execute as @a[scores={${WAITING_OBJECTIVE}=1}] if function dropwright:player/has_room run function dropwright:deliveries/recheck
      execute if data ${SESSION_NBT}.clicks as @a unless score @s ${TRIGGER_OBJECTIVE} matches -2147483648.. run function dropwright:session/rearm`,

    'session/rearm': `
      # Restores a trigger score that was reset. Only RCON needs this: a bot is notified and restores it itself.
      scoreboard players set @s ${TRIGGER_OBJECTIVE} ${TRIGGER_IDLE_SCORE}
      scoreboard players enable @s ${TRIGGER_OBJECTIVE}`,
  })
}
