import { z } from 'zod'
import { type GameVersion, memoizeByVersion } from '../game-version.ts'
import { booleanSchema, idSchema } from '../syntax/schemas.ts'
import { append, type Text, type TextNode } from '../syntax/text.ts'

export const COLORS = (
  'black dark_blue dark_green dark_aqua dark_red dark_purple gold gray ' +
  'dark_gray blue green aqua red light_purple yellow white'
).split(' ')

const CONTENT_KEYS = ['text', 'translate', 'keybind', 'score', 'selector', 'nbt']

/** Matches a string whose characters are all allowed in chat. */
export const LEGAL_CHAT = /^[ -~\u0080-\u00a6\u00a8-\uffff]*$/
const chatString = z.string().regex(LEGAL_CHAT, 'Disallowed chat character')

/** Rejects unknown keys, such as the click event of another version, which vanilla would ignore. */
export const getTextSchema = memoizeByVersion((version): z.ZodType<Text> => {
  const text: z.ZodType<Text> = z.unknown().transform((value, context) => {
    if (typeof value === 'string') return value
    const result = (Array.isArray(value) ? list : node).safeParse(value)
    for (const { path, message } of result.error?.issues ?? []) context.addIssue({ code: 'custom', path, message })
    return result.data ?? z.NEVER
  })
  const texts = z.array(text).min(1)
  const list = texts.transform(([first = '', ...rest]) => append(first, rest))
  const flag = version.modernNbt ? booleanSchema : z.boolean()
  const node = z
    .strictObject({
      type: z.enum(['text', 'translatable', 'keybind', 'score', 'selector', 'nbt']),
      text: z.string(),
      translate: z.string(),
      fallback: z.string(),
      with: z.array(z.union([text, z.union([z.number(), z.boolean()]).transform(String)])),
      keybind: z.string(),
      score: z.strictObject({ name: z.string(), objective: z.string() }),
      selector: z.string(),
      nbt: z.string(),
      source: z.enum(['entity', 'storage']),
      entity: z.string(),
      storage: idSchema,
      interpret: flag,
      ...(version.isAtLeast('26.1') && { plain: flag }),
      separator: text,
      extra: texts,
      color: z.string().refine((color) => COLORS.includes(color) || /^#[\da-f]{6}$/i.test(color), 'Invalid color'),
      ...(version.isAtLeast('1.21.4') && { shadow_color: z.union([z.int32(), z.array(z.number()).length(4)]) }),
      font: idSchema,
      bold: flag,
      italic: flag,
      underlined: flag,
      strikethrough: flag,
      obfuscated: flag,
      insertion: z.string(),
      ...createEventSchemas(version, text),
    })
    .partial()
    .refine((fields) => CONTENT_KEYS.some((key) => key in fields), 'The component has no content')
    .refine((fields) => !fields.nbt || fields.storage || fields.entity, 'The nbt component has no source')
    .refine((fields) => !(fields.plain && fields.interpret), "'interpret' and 'plain' cannot both be set")
    .transform(({ type: _type, source: _source, ...fields }) => collapseToString(fields as TextNode))
  return text
})

function collapseToString(node: TextNode): Text {
  return node.text !== undefined && Object.keys(node).length === 1 ? node.text : node
}

function createEventSchemas(version: GameVersion, text: z.ZodType<Text>): z.ZodRawShape {
  const createEventSchema = (actions: string[], fields: z.ZodRawShape) =>
    z.strictObject({ action: z.enum(actions), ...fields })
  const item = { id: idSchema, count: z.int().optional(), components: z.looseObject({}).optional() }
  if (!version.modernNbt) {
    return {
      clickEvent: z.union([
        createEventSchema(['run_command'], { value: z.string().startsWith('/') }),
        createEventSchema(['open_url', 'suggest_command', 'change_page', 'copy_to_clipboard'], { value: z.string() }),
      ]),
      hoverEvent: z.union([
        createEventSchema(['show_text'], { contents: text }),
        createEventSchema(['show_text'], { value: text }).transform(({ action, value }: Record<string, unknown>) => ({
          action,
          contents: value,
        })),
        createEventSchema(['show_item'], { contents: z.union([idSchema, z.strictObject(item)]) }),
      ]),
    }
  }
  return {
    click_event: z.union([
      createEventSchema(['run_command', 'suggest_command'], { command: chatString }),
      createEventSchema(['open_url'], { url: z.url({ protocol: /^https?$/ }) }),
      createEventSchema(['change_page'], { page: z.int().min(1) }),
      createEventSchema(['copy_to_clipboard'], { value: z.string() }),
    ]),
    hover_event: z.union([createEventSchema(['show_text'], { value: text }), createEventSchema(['show_item'], item)]),
  }
}
