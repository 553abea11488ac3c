import { createError } from '../../syntax/command-error.ts'
import { joinTexts, translate, wrapInBrackets } from '../../syntax/text.ts'
import { oneOf, string } from '../arguments/basic.ts'
import type { CommandSource } from '../command-source.ts'
import { formatList } from '../feedback.ts'
import { command, OPTIONAL, type Syntax } from '../tree/grammar.ts'

function reloadPacks({ context, output }: CommandSource): void {
  const errors = context.packs.reload(context.data.disabledPacks)
  context.world.emit('reloaded')
  for (const error of errors) context.world.emit('log', error)
  if (errors.length > 0) output?.failure(joinTexts([translate('commands.reload.failure'), ...errors], ': '))
}

function definePackToggle(action: 'enable' | 'disable'): Syntax {
  return command(['datapack', action, string], (source, name) => {
    const { packs, data } = source.context
    if (!packs.names.includes(name)) throw createError('commands.datapack.unknown', name)
    if (packs.enabled.includes(name) === (action === 'enable'))
      throw createError(`commands.datapack.${action}.failed`, name)
    data.disabledPacks[action === 'enable' ? 'delete' : 'add'](name)
    source.output?.broadcast(translate(`commands.datapack.modify.${action}`, wrapInBrackets(name)))
    reloadPacks(source)
    return packs.enabled.length + 1
  })
}

export const datapackCommands = [
  command(['reload'], (source) => {
    source.output?.broadcast(translate('commands.reload.success'))
    reloadPacks(source)
    return 0
  }),
  definePackToggle('enable'),
  definePackToggle('disable'),
  command(
    ['datapack list', OPTIONAL, oneOf(['enabled', 'available'])],
    ({ context: { packs }, output }, requestedKind) => {
      const lists = {
        enabled: ['vanilla', ...packs.enabled],
        available: packs.names.filter((name) => !packs.enabled.includes(name)),
      }
      const selectedLists = Object.entries(lists).filter(([kind]) => kind === (requestedKind ?? kind))
      for (const [kind, names] of selectedLists) {
        const key = `commands.datapack.list.${kind}`
        output?.reply(formatList(key, names.map(wrapInBrackets), `${key}.none`))
      }
      return selectedLists.flatMap(([, names]) => names).length
    },
  ),
]
