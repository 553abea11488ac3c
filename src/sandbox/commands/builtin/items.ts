import { giveItem } from '../../gameplay/drop-item.ts'
import { CommandError, createError } from '../../syntax/command-error.ts'
import { translate } from '../../syntax/text.ts'
import { normalizeComponent } from '../../world/components.ts'
import { getDisplayName, getStackName } from '../../world/display-names.ts'
import type { Entity } from '../../world/entity.ts'
import { getEnchantments, getMaxStackSize, createItemStack } from '../../world/item-stack.ts'
import { boundedInt, resource } from '../arguments/basic.ts'
import { entities, entity, players } from '../arguments/entity.ts'
import { itemModifier } from '../arguments/item-modifier.ts'
import { itemPredicate } from '../arguments/item-predicate.ts'
import { item } from '../arguments/item.ts'
import { getStack, setStack, type Slot, slot } from '../arguments/slots.ts'
import { type CommandSource, requirePlayer } from '../command-source.ts'
import { formatTargets } from '../feedback.ts'
import { command, OPTIONAL } from '../tree/grammar.ts'

const MAX_STACKS = 100

const enchantment = resource('enchantment')

function replaceStacks(source: CommandSource, targets: Entity[], slotId: Slot, stack = createItemStack('air')): number {
  const name = getStackName(stack, source.context.version)
  const changed = targets.filter((target) => setStack(target, slotId, stack.id === 'air' ? undefined : stack))
  if (changed.length === 0) throw createError('commands.item.target.no_changed.known_item', name, slotId)
  source.output?.broadcast(formatTargets('commands.item.entity.set.success', changed, [], [name]))
  return changed.length
}

function enchantHeldItem(target: Entity, name: string, level: number): boolean {
  const version = target.world.version
  const stack = getStack(target, 'mainhand')
  const { category = '', exclude = [] } = version.data.enchantmentsByName[name] ?? {}
  if (!stack || !version.data.itemsByName[stack.id]?.enchantCategories?.includes(category)) return false
  const present = getEnchantments(stack.components.get('minecraft:enchantments'))
  if ([name, ...exclude].some((other) => present.has(`minecraft:${other}`))) return false
  const levels = new Map(present).set(name, level)
  const components = new Map(stack.components)
  components.set('minecraft:enchantments', normalizeComponent('minecraft:enchantments', levels, version))
  return setStack(target, 'mainhand', { ...stack, components })
}

export const itemCommands = [
  command(['give', players, item, OPTIONAL, boundedInt(1)], (source, targets, stack, count = 1) => {
    const { version } = source.context
    const recipients = targets(source)
    const limit = MAX_STACKS * getMaxStackSize(version.data, stack)
    if (count > limit) {
      // Vanilla reports this error without throwing, so `execute store success` stores 1.
      source.output?.failure(translate('commands.give.failed.toomanyitems', limit, getStackName(stack, version)))
      return 0
    }
    if (stack.id !== 'air') for (const player of recipients) giveItem(player, { ...stack, count })
    const single = recipients.length === 1 ? recipients[0] : undefined
    const subject = single ? getDisplayName(single) : recipients.length
    source.output?.broadcast(translate('commands.give.success.single', count, getStackName(stack, version), subject))
    return recipients.length
  }),
  command(['clear', OPTIONAL, players, itemPredicate, boundedInt(0)], (source, targets, test, limit = Infinity) => {
    const owners = targets?.(source) ?? [requirePlayer(source)]
    let total = 0
    for (const { inventory } of owners) {
      let matchCount = 0
      for (const [index, stack] of inventory.slots.entries()) {
        if (!stack || test?.(stack) === false) continue
        if (limit === 0) matchCount += stack.count
        else if (matchCount < limit) matchCount += inventory.take(index, limit - matchCount)?.count ?? 0
      }
      total += matchCount
    }
    if (total === 0) throw new CommandError(formatTargets('clear.failed', owners))
    source.output?.broadcast(formatTargets(`commands.clear.${limit === 0 ? 'test' : 'success'}`, owners, [total]))
    return total
  }),
  command(
    ['item replace entity', entities, slot, 'with', item, OPTIONAL, boundedInt(1, 99)],
    (source, targets, slotId, stack, count = 1) => {
      const limit = getMaxStackSize(source.context.version.data, stack)
      if (count > limit) throw createError('arguments.item.overstacked', `minecraft:${stack.id}`, limit)
      return replaceStacks(source, targets(source), slotId, { ...stack, count })
    },
  ),
  command(
    ['item replace entity', entities, slot, 'from entity', entity, slot],
    (source, targets, slotId, from, fromSlotId) =>
      replaceStacks(source, targets(source), slotId, getStack(from(source), fromSlotId)),
  ),
  command(['item modify entity', entities, slot, itemModifier], (source, targets, slotId, getModifier) => {
    const modify = getModifier(source)
    const results = targets(source).map((target) => {
      const stack = getStack(target, slotId)
      return replaceStacks(source, [target], slotId, stack && modify(stack, source.entity))
    })
    return results.length
  }),
  command(['enchant', entities, enchantment, OPTIONAL, boundedInt(1)], (source, targets, name, level = 1) => {
    const maxLevel = source.context.version.data.enchantmentsByName[name]?.maxLevel ?? 1
    if (level > maxLevel) throw createError('commands.enchant.failed.level', level, maxLevel)
    const selected = targets(source)
    const changed = selected.filter((target) => enchantHeldItem(target, name, level)).length
    if (changed === 0) throw createError('commands.enchant.failed')
    source.output?.broadcast(
      formatTargets('commands.enchant.success', selected, [translate(`enchantment.minecraft.${name}`)]),
    )
    return changed
  }),
]
