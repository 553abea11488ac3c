import { NbtTag } from 'deepslate/nbt'
import { z } from 'zod'
import { FAULT_DESCRIPTIONS, type FaultCode } from '../faults.ts'

const uuidSchema = z
  .array(z.int())
  .length(4)
  .transform((parts) =>
    parts
      .map((part) => (part >>> 0).toString(16).padStart(8, '0'))
      .join('')
      .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
  )
const booleanSchema = z.int().optional().transform(Boolean)
const revisionSchema = z.int().default(0)
const keySetSchema = z.record(z.string(), z.unknown()).transform((compound) => new Set(Object.keys(compound)))

/** Only a player's first event in a session includes `name`. */
const identitySchema = z.object({ uuid: uuidSchema, name: z.string().optional() })
const playerEventSchema = z.object({ tick: z.int(), player: identitySchema })
const positionedEventSchema = playerEventSchema.extend({
  dimension: z.string(),
  x: z.int(),
  y: z.int(),
  z: z.int(),
  looting: z.int().optional(),
  ranks: keySetSchema.optional(),
  biome: z.string().optional(),
  creative: z.boolean().optional(),
})

const entrySchema = z.discriminatedUnion('kind', [
  positionedEventSchema.extend({
    kind: z.literal('kill'),
    mob: z.string(),
    label: z.string().optional(),
    spawner: booleanSchema,
    wolf: booleanSchema,
    victim: identitySchema.optional(),
  }),
  positionedEventSchema.extend({
    kind: z.literal('break'),
    block: z.string(),
    count: z.int(),
    fortune: z.int(),
    stacks: z.array(z.object({ id: z.string(), count: z.int() })),
    taken: booleanSchema,
  }),
  positionedEventSchema.extend({ kind: z.literal('fish') }),
  positionedEventSchema.extend({ kind: z.literal('chest'), table: z.string() }),
  playerEventSchema.extend({ kind: z.literal('click'), value: z.int() }),
  /** A right-click with a usable item. An album book has no `serial`. */
  playerEventSchema.extend({ kind: z.literal('use'), serial: uuidSchema.optional() }),
  playerEventSchema.extend({ kind: z.literal('ready') }),
  playerEventSchema.extend({ kind: z.literal('fault'), code: z.enum(Object.keys(FAULT_DESCRIPTIONS) as FaultCode[]) }),
  z.object({ kind: z.literal('grant') }),
  z.object({ kind: z.literal('load'), tick: z.int() }),
  z.object({ kind: z.literal('overflow'), count: z.int() }),
])

/** The pack queues an event in creative mode with the kind `creative`, and its real kind in `action`. */
function unwrapCreativeEntry(entry: { kind?: unknown; action?: unknown } | undefined): unknown {
  return entry?.kind === 'creative' ? { ...entry, kind: entry.action, creative: true } : entry
}

/** Parses an incomplete event as undefined, so that it does not block the events after it. */
export const optionalEntrySchema = z.preprocess(unwrapCreativeEntry, entrySchema).optional().catch(undefined)

export const pageSchema = z.object({
  number: z.int(),
  salt: z.int(),
  revision: revisionSchema,
  events: z.array(optionalEntrySchema),
})

/** These two fields are the same in every protocol version. */
export const handshakeHeaderSchema = z.object({ session: z.int(), protocol: z.int() })

export const handshakeSchema = z.object({
  revision: revisionSchema,
  minecraft: z.string(),
  blocks: keySetSchema,
  names: keySetSchema,
  /** Whether the pack reports right-clicks with usable items. */
  usableItems: booleanSchema,
  /** The custom loot tables that the pack covers. */
  tables: keySetSchema.prefault({}),
  /** Whether a controller held the lease at the time of the call. */
  leased: booleanSchema,
  granted: z
    .object({
      world: z.int(),
      boot: z.int(),
      acknowledged: z.int(),
      tick: z.int(),
      /** The functions that failed the pack's self-test. */
      failed: keySetSchema.prefault({}),
    })
    .optional(),
})

export const operationResultsSchema = z.array(
  z.object({
    /** `moved`: the watermark was not the expected one. `refused`: the server rejected the item. */
    status: z.enum(['done', 'away', 'full', 'moved', 'refused', 'missing']),
    /** The new watermark, if the operation advanced it. */
    mark: z.int().optional(),
    /** Set by `look`: the player's UUID, and their watermark tag unless they had none. */
    uuid: uuidSchema.optional(),
    tag: z.string().optional(),
  }),
)

export type PlayerIdentity = z.output<typeof identitySchema>
export type QueueEntry = z.output<typeof entrySchema>
export type EventPage = z.output<typeof pageSchema>
export type Handshake = z.output<typeof handshakeSchema>
export type OperationResult = z.output<typeof operationResultsSchema>[number]

/** Encodes a set as a compound. The server truncates long lists when it prints them, but never compounds. */
export function toKeySet(keys: readonly string[]): Record<string, boolean> {
  return Object.fromEntries(keys.map((key) => [key, true]))
}

/** Parses `snbt`, as the server prints it, and validates it against `schema`. */
export function decodeNbt<Schema extends z.ZodType>(schema: Schema, snbt: string): z.output<Schema> {
  return schema.parse(NbtTag.fromString(snbt).toSimplifiedJson())
}
