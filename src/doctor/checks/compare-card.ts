import type { CommandChannel, PushChannel } from '../../connection/command-channel.ts'
import { type TestItem, TEST_ITEM_COMPONENTS } from '../test-item.ts'

/** Strips spaces, emoji (which reach a bot corrupted) and forbidden characters (which old servers never get). */
const normalizeText = (text: string): string => text.replaceAll(/[^!-~\u00a8-\ud7ff]/g, '')
const normalizeQuotedText = (text: string): string => normalizeText(text).replaceAll(/["'\\]/g, '')
const getComponentPath = (component: string): string => `${TEST_ITEM_COMPONENTS}."minecraft:${component}"`

/** Reads the test card in the inventory of `entity`, and returns whether each readable property matches `card`. */
export async function compareCard(
  card: NonNullable<TestItem['card']>,
  channel: CommandChannel,
  entity: string,
): Promise<Record<string, boolean>> {
  const { pushes } = channel
  /** Makes the server interpret the NBT at `path` as a text component, which reveals text in the wrong syntax. */
  async function readText(path: string, pushChannel: PushChannel): Promise<string> {
    let text = ''
    const unsubscribe = pushChannel.onMessage((message) => (text = message))
    const component = { nbt: path, entity, interpret: true, separator: '' }
    channel.send(`tellraw @s ${JSON.stringify([pushChannel.prefix, component])}`)
    await channel.flush().finally(unsubscribe)
    return normalizeText(text)
  }
  const [id = '', glint = ''] = await channel.read([
    { entity, path: `${getComponentPath('custom_data')}.trading-cards.tc-card-id` },
    { entity, path: getComponentPath('enchantment_glint_override') },
  ])
  return {
    ...(pushes && {
      name: (await readText(getComponentPath('custom_name'), pushes)) === normalizeText(card.name),
      lore: (await readText(`${getComponentPath('lore')}[]`, pushes)) === normalizeText(card.lore),
    }),
    glint: glint.startsWith('1') === card.shiny,
    identity: normalizeQuotedText(id) === normalizeQuotedText(card.id),
  }
}
