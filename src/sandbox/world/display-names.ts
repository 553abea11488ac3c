import type { GameVersion } from '../game-version.ts'
import { type Text, translate, wrapInBrackets } from '../syntax/text.ts'
import { textFromTag } from '../text/codec.ts'
import type { Entity } from './entity.ts'
import { ItemEntity } from './item-entity.ts'
import type { ItemStack } from './item-stack.ts'
import { Player } from './player.ts'

export function getEntityName(entity: Entity): Text {
  if (entity instanceof Player) return entity.name
  const { version } = entity.world
  if (entity.customName !== undefined) return textFromTag(entity.customName, version)
  return entity instanceof ItemEntity
    ? getItemName(entity.stack, version)
    : translate(`entity.minecraft.${entity.type}`)
}

/** The name as chat shows it, with the entity's type and UUID on hover. */
export function getDisplayName(entity: Entity): Text {
  const name = getEntityName(entity)
  const type = `minecraft:${entity.type}`
  const uuid = entity.uuid
  const hover = entity.world.version.isAtLeast('1.21.5')
    ? { hover_event: { action: 'show_entity', id: type, uuid, name } }
    : { hoverEvent: { action: 'show_entity', contents: { type, id: uuid, name } } }
  const insertion = entity instanceof Player ? entity.name : uuid
  return { ...(typeof name === 'string' ? { text: name } : name), insertion, ...hover }
}

function getItemName({ id, components }: ItemStack, version: GameVersion): Text {
  const name = components.get('minecraft:custom_name') ?? components.get('minecraft:item_name')
  if (name !== undefined) return textFromTag(name, version)
  return translate(`${`item.minecraft.${id}` in version.data.language ? 'item' : 'block'}.minecraft.${id}`)
}

export function getStackName(stack: ItemStack, version: GameVersion): Text {
  return wrapInBrackets(getItemName(stack, version))
}
