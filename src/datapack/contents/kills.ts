import type { Dialect } from '../../minecraft/dialect.ts'
import { listIds } from '../../minecraft/registry.ts'
import { type Compound, type Snbt, writeSnbt } from '../../minecraft/snbt.ts'
import { type Coverage, getMobLabel, type NamedMob } from '../coverage.ts'
import type { FaultCode } from '../faults.ts'
import {
  BOT_OBJECTIVE,
  CAPTURED_EVENTS_NBT,
  DEATHS_OBJECTIVE,
  KILLS_OBJECTIVE,
  QUEUE_NBT,
  SCRATCH_NBT,
  VAR_OBJECTIVE,
  FILTER_NBT,
} from '../names.ts'
import { type DataPackFiles, createFunctions, createJsonFile } from './data-pack-files.ts'
import { ADMIT_CREATIVE_EVENT, CAPTURED_PLAYER, formatFaultReport } from './queue.ts'
import { FAILED_FUNCTIONS_NBT } from './self-test.ts'

/** Only Paper records this. `Paper.FromMobSpawner` would also match trial spawners, and so every breeze. */
const SPAWNER_NBT = { 'Paper.SpawnReason': 'SPAWNER' }

/** The mob id, and the card group, of every mob that the pack does not know: one from a newer release or from a mod. */
const OTHER_MOB = 'all'

const PLAYER_KILL = { kind: 'kill', mob: 'player' }
const AMBIGUOUS_KILL = { kind: 'fault', code: 'ambiguous-kill' satisfies FaultCode }
/** Consumes the kill that the statistic has counted. */
const RESET_KILL_SCORES = `
  scoreboard players set @s ${KILLS_OBJECTIVE} 0
  scoreboard players reset #kill_recorded ${VAR_OBJECTIVE}
  scoreboard players reset #by_wolf ${VAR_OBJECTIVE}`

/** A class of victims that has its own advancement, and the event that their kills record. */
type VictimVariant = { id: string; terms: object[]; event: Compound }

/**
 * An advancement's reward function runs once per victim, but cannot select the victim. So there is one advancement for
 * each combination of the properties that the controller needs: mob type, custom name and spawner origin.
 */
export function createKillFiles({ mobs, namedMobs }: Coverage, dialect: Dialect): DataPackFiles {
  const conditions = createVictimConditions(dialect)
  const formatRecordCommands = (event: Compound): string => `
    data modify ${SCRATCH_NBT}.event set value ${writeSnbt(event, dialect)}
    function dropwright:kills/record`

  /** An advancement for a victim that meets all `terms`. Its reward runs `commands` if it is the kill's first match. */
  const createAdvancement = (id: string, terms: object[], commands: string): DataPackFiles => {
    const entity = dialect.typedLoot ? conditions.allOf(terms) : terms
    return {
      ...createJsonFile(`data/dropwright/advancement/killed/${id}.json`, {
        criteria: { killed: { trigger: 'minecraft:player_killed_entity', conditions: { entity } } },
        rewards: { function: `dropwright:killed/${id}` },
      }),
      ...createFunctions({
        [`killed/${id}`]: `
          advancement revoke @s only dropwright:killed/${id}
          execute unless entity @s[scores={${KILLS_OBJECTIVE}=1..}] run return run function dropwright:kills/reject
          ${commands}`,
      }),
    }
  }
  const entityIds = [...listIds('entities', dialect.version)]
  return Object.assign(
    createTypeTag('known', entityIds),
    createJsonFile('data/dropwright/advancement/kills/by_wolf.json', {
      criteria: {
        killed: {
          trigger: 'minecraft:player_killed_entity',
          conditions: { killing_blow: { source_entity: createTypePredicate('minecraft:wolf', dialect) } },
        },
      },
      rewards: { function: 'dropwright:kills/by_wolf' },
    }),
    createTypeTag(
      'ignored',
      entityIds.filter((id) => id !== 'player' && !mobs.includes(id)),
    ),
    createFunctions({
      'kills/is_watched': `
        execute if data ${FAILED_FUNCTIONS_NBT} run return fail
        execute unless data ${FILTER_NBT}{kills:1b} unless entity ${CAPTURED_PLAYER} run return fail
        execute if score @s ${BOT_OBJECTIVE} matches 1 run return fail
        return 1`,

      'kills/tick': `
        # A kill score that no advancement has reset is a kill that matched no variant.
        scoreboard players reset #kill_recorded ${VAR_OBJECTIVE}
        execute as @a[scores={${KILLS_OBJECTIVE}=1..}] if function dropwright:kills/is_watched run ${formatFaultReport('unmatched-kill')}
        execute as @a[scores={${KILLS_OBJECTIVE}=1..}] run function dropwright:kills/reset`,

      'kills/reset': RESET_KILL_SCORES,

      'kills/record': `
        execute if score #by_wolf ${VAR_OBJECTIVE} matches 1 run data modify ${SCRATCH_NBT}.event.wolf set value 1b
        ${RESET_KILL_SCORES}
        execute if function dropwright:kills/is_watched run function dropwright:kills/submit`,

      'kills/submit': `
        ${ADMIT_CREATIVE_EVENT}
        execute unless function dropwright:queue/has_room unless function dropwright:queue/has_reserved_room run return run function dropwright:queue/overflow
        execute if data ${SCRATCH_NBT}.event{mob:"player"} run function dropwright:kills/find_victim
        function dropwright:player/sign_event
        function dropwright:events/submit
        scoreboard players set #kill_recorded ${VAR_OBJECTIVE} 1`,

      'kills/reject': `
        # A second advancement for one kill turns its event into a fault. Without a kill, a command granted it.
        execute unless score #kill_recorded ${VAR_OBJECTIVE} matches 1 run return fail
        execute if entity ${CAPTURED_PLAYER} if data ${CAPTURED_EVENTS_NBT}[-1].mob run data modify ${CAPTURED_EVENTS_NBT}[-1] merge value ${writeSnbt(AMBIGUOUS_KILL, dialect)}
        execute unless entity ${CAPTURED_PLAYER} if data ${QUEUE_NBT}.open.events[-1].mob run data modify ${QUEUE_NBT}.open.events[-1] merge value ${writeSnbt(AMBIGUOUS_KILL, dialect)}`,

      'kills/by_wolf': `
        # This runs before or after the victim's advancement, so it marks either the next event or the last one.
        advancement revoke @s only dropwright:kills/by_wolf
        execute if entity @s[scores={${KILLS_OBJECTIVE}=1..}] run return run scoreboard players set #by_wolf ${VAR_OBJECTIVE} 1
        execute if score #kill_recorded ${VAR_OBJECTIVE} matches 1 unless entity ${CAPTURED_PLAYER} if data ${QUEUE_NBT}.open.events[-1].mob run data modify ${QUEUE_NBT}.open.events[-1].wolf set value 1b`,

      'kills/find_victim': `
        # The victim is known only if exactly one player has just died.
        execute store result score #dead ${VAR_OBJECTIVE} if entity @a[scores={${DEATHS_OBJECTIVE}=1..}]
        execute if score #dead ${VAR_OBJECTIVE} matches 1 as @a[scores={${DEATHS_OBJECTIVE}=1..}] run function dropwright:player/identify
        execute if score #dead ${VAR_OBJECTIVE} matches 1 run data modify ${SCRATCH_NBT}.event.victim set from ${SCRATCH_NBT}.identity
        scoreboard players reset @a[scores={${DEATHS_OBJECTIVE}=1..}] ${DEATHS_OBJECTIVE}`,
    }),
    ...[...mobs, OTHER_MOB]
      .flatMap((mob) => listVariants(mob, namedMobs, conditions))
      .map(({ id, terms, event }) => createAdvancement(id, terms, formatRecordCommands(event))),
    createAdvancement('player', [conditions.hasType('minecraft:player')], formatRecordCommands(PLAYER_KILL)),
    createAdvancement('ignored', [conditions.hasType('#dropwright:ignored')], RESET_KILL_SCORES),
    createAdvancement('impossible', [conditions.impossible], formatRecordCommands(AMBIGUOUS_KILL)),
  )
}

function createTypeTag(name: string, entityIds: string[]): DataPackFiles {
  const values = entityIds.map((id) => ({ id: `minecraft:${id}`, required: false }))
  return createJsonFile(`data/dropwright/tags/entity_type/${name}.json`, { values })
}

/** Returns one variant for each name and spawner origin of `mob`. Every victim of that type matches exactly one. */
function listVariants(mob: string, allNamedMobs: NamedMob[], conditions: VictimConditions): VictimVariant[] {
  const namedMobs = allNamedMobs.filter((namedMob) => namedMob.mob === mob)
  const hasType =
    mob === OTHER_MOB ? conditions.not(conditions.hasType('#dropwright:known')) : conditions.hasType(`minecraft:${mob}`)
  const isFromSpawner = conditions.hasNbt(SPAWNER_NBT)
  const createVariants = (id: string, nameTerms: object[], event: Compound): VictimVariant[] => [
    { id, terms: [hasType, ...nameTerms, conditions.not(isFromSpawner)], event },
    { id: `spawner/${id}`, terms: [hasType, ...nameTerms, isFromSpawner], event: { ...event, spawner: true } },
  ]
  const unnamedTerms = namedMobs.map(({ name }) => conditions.not(conditions.hasName(name)))
  const namedVariants = namedMobs.flatMap((namedMob) => {
    const label = getMobLabel(namedMob)
    return createVariants(label, [conditions.hasName(namedMob.name)], { kind: 'kill', mob, label })
  })
  return [...namedVariants, ...createVariants(mob, unnamedTerms, { kind: 'kill', mob })]
}

function createTypePredicate(type: string, { entityTypeKey }: Dialect): object {
  return { [entityTypeKey ? 'entity_type' : 'type']: type }
}

type VictimConditions = ReturnType<typeof createVictimConditions>

/** Returns builders of loot conditions on the victim, in the syntax of `dialect`. */
function createVictimConditions(dialect: Dialect) {
  const typeKey = dialect.typedLoot ? 'type' : 'condition'
  const create = (type: string, fields: object): object => ({ [typeKey]: `minecraft:${type}`, ...fields })
  const matches = (predicate: object): object => create('entity_properties', { entity: 'this', predicate })
  const not = (term: object): object => create('inverted', { term })
  const allOf = (terms: object[]): object => create('all_of', { terms })
  const anyOf = (terms: object[]): object => create('any_of', { terms })
  const hasType = (type: string): object => matches(createTypePredicate(type, dialect))
  const hasNbt = (nbt: Compound): object => matches({ nbt: writeSnbt(nbt, dialect) })
  const hasName = (name: string): object =>
    anyOf(listNameEncodings(name, dialect).map((CustomName) => hasNbt({ CustomName })))
  // True only on a server that ignores the type key or the `nbt` key of an entity predicate.
  const impossible = anyOf([
    allOf(['minecraft:cow', 'minecraft:pig'].map(hasType)),
    hasNbt({ dropwright_absent: true }),
  ])
  return { not, allOf, hasType, hasNbt, hasName, impossible }
}

/** The NBT forms in which a name tag and Bukkit store `name`. From 1.21.5, a name with a single style matches too. */
function listNameEncodings(name: string, { snbtText }: Dialect): Snbt[] {
  return snbtText
    ? [name, { text: name }, { text: '', extra: [name] }, { text: '', extra: [{ text: name }] }]
    : [JSON.stringify(name), JSON.stringify({ text: '', extra: [name] })]
}
