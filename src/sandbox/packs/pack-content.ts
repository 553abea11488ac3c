import { z } from 'zod'
import type { Dispatcher, ParsedCommand } from '../commands/tree/dispatcher.ts'
import type { GameVersion } from '../game-version.ts'
import { compound } from '../nbt/tag.ts'
import { isRegistered, stripNamespace } from '../registries.ts'
import { asCommandError, CommandError } from '../syntax/command-error.ts'
import { decode, idSchema, parseJson } from '../syntax/schemas.ts'
import { append } from '../syntax/text.ts'
import { type Dialog, getDialogSchema } from '../text/dialog-schema.ts'
import type { Entity } from '../world/entity.ts'
import type { ItemStack } from '../world/item-stack.ts'
import { Player } from '../world/player.ts'
import { uuidToTag } from '../world/uuid.ts'
import { Advancement, createAdvancementSchema } from './advancement.ts'
import { PackFunction } from './pack-function.ts'
import { createPredicateSchemas } from './predicates.ts'
import { resolveTags, tagSchema } from './tags.ts'

/** Functions are parsed, and run, with the permissions of a command block. */
const FUNCTION_LEVEL = 2
const PARSE_CACHE_SIZE = 4096
const RESOURCE_PATH =
  /^data\/([a-z\d_.-]+)\/(?:(function)\/([a-z\d_/.-]+)\.mcfunction|(advancement|dialog|item_modifier|tags\/(?:dialog|function|entity_type))\/([a-z\d_/.-]+)\.json)$/

/** The merged resources of all enabled packs. */
export interface PackContent {
  readonly functions: Map<string, PackFunction>
  readonly functionTags: Map<string, PackFunction[]>
  readonly itemModifiers: Map<string, ItemModifier>
  /** The key that names a loot function in this version. */
  readonly lootFunctionKey: 'function' | 'type'
  readonly advancements: Map<string, Advancement>
  readonly dialogs: Map<string, Dialog>
  /** The ids of each tag's dialogs. */
  readonly dialogTags: Map<string, string[]>
  /** One error for each skipped file. */
  readonly errors: CommandError[]
}

export interface CompileOptions {
  readonly version: GameVersion
  readonly dispatcher: Dispatcher
  readonly onMacroLine: (command: string) => void
  /** Expects the JSON syntax of 26.3, and skips a file that does not parse. */
  readonly isFutureVersion: boolean
}

/**
 * Compiles `files`; a later file overrides an earlier one. Throws at the first invalid file, unless `isFutureVersion`.
 */
export function compileContent(
  files: [path: string, text: string][],
  { version, dispatcher, onMacroLine, isFutureVersion }: CompileOptions,
): PackContent {
  const resources = files
    .filter(([path]) => path.startsWith('data/'))
    .map(([path, text]) => {
      const [, namespace, ...rest] = RESOURCE_PATH.exec(path) ?? []
      const [kind, name] = rest.filter(Boolean)
      const isKnownKind = !kind?.endsWith('dialog') || version.isAtLeast('1.21.6')
      if (!namespace || !isKnownKind)
        throw new CommandError(`${path} is not a file that this version of the sandbox loads`)
      return { path, text, kind, id: `${namespace}:${name}` }
    })
  const errors: CommandError[] = []
  const load = <T>(kind: string, read: (text: string, id: string) => T): [string, T][] =>
    resources
      .filter((resource) => resource.kind === kind)
      .flatMap(({ path, id, text }): [string, T][] => {
        try {
          return [[id, read(text, id)]]
        } catch (cause) {
          const error = new CommandError(append(`${path}: `, [asCommandError(cause).text]))
          if (!isFutureVersion) throw error
          errors.push(error)
          return []
        }
      })
  const context = { version, level: FUNCTION_LEVEL }
  const compiler = { version, onMacroLine, parse: withParseCache((command) => dispatcher.parse(command, context)) }
  const functions = new Map(load('function', (text, id) => new PackFunction(id, text, compiler)))
  const loadTagFiles = (registry: string) => load(`tags/${registry}`, (text) => decode(tagSchema, parseJson(text)))
  const typeTags = resolveTags(loadTagFiles('entity_type'), (id) =>
    isRegistered(version, 'entity_type', stripNamespace(id)) ? stripNamespace(id) : undefined,
  )
  const advancement = createAdvancementSchema(
    createPredicateSchemas(version, typeTags, isFutureVersion),
    isFutureVersion,
  )
  const lootFunctionKey = isFutureVersion ? 'type' : 'function'
  const itemModifier = createItemModifierSchema(lootFunctionKey)
  const dialogs = new Map(load('dialog', (text) => decode(getDialogSchema(version), parseJson(text))))
  return {
    errors,
    lootFunctionKey,
    dialogs,
    dialogTags: resolveTags(loadTagFiles('dialog'), (id) => (dialogs.has(id) ? id : undefined)),
    functions,
    functionTags: resolveTags(loadTagFiles('function'), (id) => functions.get(id)),
    itemModifiers: new Map(load('item_modifier', (text) => decode(itemModifier, parseJson(text)))),
    advancements: new Map(load('advancement', (text, id) => new Advancement(id, decode(advancement, parseJson(text))))),
  }
}

/** Caches `parse` across functions, because macro lines repeat more often than the per-function cache can detect. */
function withParseCache(parse: (command: string) => ParsedCommand): (command: string) => ParsedCommand {
  const lines = new Map<string, ParsedCommand>()
  return (command) => {
    if (lines.size >= PARSE_CACHE_SIZE) lines.clear()
    return lines.getOrInsertComputed(command, parse)
  }
}

/** Returns the modified `stack`. `entity` is the executor of the command. */
export type ItemModifier = (stack: ItemStack, entity: Entity | undefined) => ItemStack

const fillPlayerHead: ItemModifier = (stack, entity) => {
  if (stack.id !== 'player_head' || !(entity instanceof Player)) return stack
  const profile = compound({ name: entity.name, id: uuidToTag(entity.uuid) })
  return { ...stack, components: new Map(stack.components).set('minecraft:profile', profile) }
}

/** Accepts only the loot function `fill_player_head`. */
function createItemModifierSchema(lootFunctionKey: string): z.ZodType<ItemModifier> {
  return z
    .strictObject({
      [lootFunctionKey]: idSchema.pipe(z.literal('minecraft:fill_player_head')),
      entity: z.literal('this'),
    })
    .transform(() => fillPlayerHead)
}
