import { hurt, kill } from '../../gameplay/damage.ts'
import { summon } from '../../gameplay/summon.ts'
import { copyTag } from '../../nbt/tag.ts'
import { createError } from '../../syntax/command-error.ts'
import { joinTexts, translate } from '../../syntax/text.ts'
import { getDisplayName } from '../../world/display-names.ts'
import type { Entity } from '../../world/entity.ts'
import { boundedDouble, nbtCompound, resource, word } from '../arguments/basic.ts'
import { entities, entity } from '../arguments/entity.ts'
import { point } from '../arguments/position.ts'
import { type CommandSource, requireEntity } from '../command-source.ts'
import { formatTargets } from '../feedback.ts'
import { type Argument, command, OPTIONAL, type Syntax } from '../tree/grammar.ts'

const DAMAGE = ['damage', entity, boundedDouble(0)] as const
const damageType = resource('damage_type')

const summonableType: Argument<string> = (reader) => {
  const type = resource('entity_type')(reader)
  if (type === 'player' || type === 'fishing_bobber')
    throw reader.createError('entity.not_summonable', `minecraft:${type}`)
  return type
}

function applyDamage(
  source: CommandSource,
  victim: Entity,
  amount: number,
  type = 'generic',
  direct?: Entity,
  cause = direct,
): number {
  if (!hurt(victim, amount, { type, direct, cause })) throw createError('commands.damage.invulnerable')
  source.output?.broadcast(translate('commands.damage.success', amount, getDisplayName(victim)))
  return 1
}

function defineTagCommand(action: 'add' | 'remove'): Syntax {
  return command(['tag', entities, action, word], (source, targets, tag) => {
    const selected = targets(source)
    const changed = selected.filter((target) =>
      action === 'add' ? target.addTag(tag) : target.tags.delete(tag),
    ).length
    if (changed === 0) throw createError(`commands.tag.${action}.failed`)
    source.output?.broadcast(formatTargets(`commands.tag.${action}.success`, selected, [tag]))
    return changed
  })
}

export const entityCommands = [
  command(['kill', OPTIONAL, entities], (source, targets) => {
    const victims = targets?.(source) ?? [requireEntity(source)]
    for (const victim of victims) kill(victim)
    source.output?.broadcast(formatTargets('commands.kill.success', victims))
    return victims.length
  }),
  command([...DAMAGE, OPTIONAL, damageType], (source, victim, amount, type) =>
    applyDamage(source, victim(source), amount, type),
  ),
  command([...DAMAGE, damageType, 'by', entity], (source, victim, amount, type, direct) =>
    applyDamage(source, victim(source), amount, type, direct(source)),
  ),
  command([...DAMAGE, damageType, 'by', entity, 'from', entity], (source, victim, amount, type, direct, cause) =>
    applyDamage(source, victim(source), amount, type, direct(source), cause(source)),
  ),
  command(['summon', summonableType, OPTIONAL, point, nbtCompound], (source, type, getPosition, data) => {
    const summoned = summon(source.level, type, getPosition?.(source) ?? source.position, data && copyTag(data))
    if (!summoned) throw createError('commands.summon.failed.uuid')
    source.output?.broadcast(translate('commands.summon.success', getDisplayName(summoned)))
    return 1
  }),
  defineTagCommand('add'),
  defineTagCommand('remove'),
  command(['tag', entities, 'list'], (source, targets) => {
    const selected = targets(source)
    const tags = [...new Set(selected.flatMap((target) => [...target.tags]))].sort()
    const single = selected.length === 1 ? selected[0] : undefined
    const key = `commands.tag.list.${single ? 'single' : 'multiple'}`
    const subject = single ? getDisplayName(single) : selected.length
    source.output?.reply(
      tags.length > 0
        ? translate(`${key}.success`, subject, tags.length, joinTexts(tags))
        : translate(`${key}.empty`, subject),
    )
    return tags.length
  }),
]
