import { z } from 'zod'
import { type GameVersion, memoizeByVersion } from '../game-version.ts'
import { fromPlain } from '../nbt/convert.ts'
import { isRegistered, stripNamespace } from '../registries.ts'
import { asCommandError } from '../syntax/command-error.ts'
import { booleanSchema, idSchema } from '../syntax/schemas.ts'
import type { Text } from '../syntax/text.ts'
import { isComponent, normalizeComponent } from '../world/components.ts'
import { getTextSchema, LEGAL_CHAT } from './schema.ts'

export interface DialogButton {
  label: Text
  action?: { command: string }
}

/** The fields of a decoded dialog that decide what a click does. */
export interface Dialog {
  title: Text
  after_action?: 'close' | 'none' | 'wait_for_response'
  action?: DialogButton
  yes?: DialogButton
  no?: DialogButton
  actions?: DialogButton[]
  exit_action?: DialogButton
}

/** Selects one of `shapes` by the id in `type`, and rejects unknown keys, which vanilla would ignore. */
function createTypedSchema(shapes: Record<string, z.ZodRawShape>): z.ZodType {
  const [first, ...others] = Object.entries(shapes).map(([type, shape]) =>
    z.strictObject({ type: z.literal(`minecraft:${type}`), ...shape }),
  )
  return z.looseObject({ type: idSchema }).pipe(z.discriminatedUnion('type', [first!, ...others]))
}

function createItemSchema(version: GameVersion): z.ZodType {
  const components = z.record(idSchema, z.unknown()).superRefine((values, context) => {
    for (const [component, value] of Object.entries(values)) {
      if (!isComponent(component, version)) context.addIssue(`Unknown component ${component}`)
      try {
        normalizeComponent(component, fromPlain(value), version)
      } catch (error) {
        context.addIssue(`${component}: ${asCommandError(error).message}`)
      }
    }
  })
  const isItem = (id: string): boolean => id !== 'minecraft:air' && isRegistered(version, 'item', stripNamespace(id))
  return z.strictObject({
    id: idSchema.refine(isItem, 'Unknown item'),
    count: z.int().min(1).max(99).optional(),
    components: components.optional(),
  })
}

/** Inputs, dialog lists, server links and actions other than `run_command` are not simulated, and are rejected. */
export const getDialogSchema = memoizeByVersion((version): z.ZodType<Dialog> => {
  const text = getTextSchema(version)
  const flag = booleanSchema.optional()
  const createSizeSchema = (max: number) => z.int().min(1).max(max).optional()
  const message = { contents: text, width: createSizeSchema(1024) }
  const body = createTypedSchema({
    plain_message: message,
    item: {
      item: createItemSchema(version),
      description: z.union([z.strictObject(message), text]).optional(),
      show_decorations: flag,
      show_tooltip: flag,
      width: createSizeSchema(256),
      height: createSizeSchema(256),
    },
  })
  const button = z.strictObject({
    label: text,
    tooltip: text.optional(),
    width: createSizeSchema(1024),
    action: createTypedSchema({
      run_command: { command: z.string().regex(LEGAL_CHAT, 'Disallowed chat character') },
    }).optional(),
  })
  const common = {
    title: text,
    external_title: text.optional(),
    body: z.preprocess((value) => [value ?? []].flat(), z.array(body)).optional(),
    can_close_with_escape: flag,
    pause: flag,
    after_action: z.enum(['close', 'none', 'wait_for_response']).optional(),
  }
  const dialog = createTypedSchema({
    notice: { ...common, action: button.optional() },
    confirmation: { ...common, yes: button, no: button },
    multi_action: {
      ...common,
      actions: z.array(button).min(1),
      columns: z.int32().min(1).optional(),
      exit_action: button.optional(),
    },
  }) as z.ZodType<Dialog & { pause?: boolean }>
  return dialog.refine(
    ({ after_action, pause }) => after_action !== 'none' || pause === false,
    'after_action "none" requires pause to be false',
  )
})
