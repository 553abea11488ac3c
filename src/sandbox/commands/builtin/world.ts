import type { GameVersion } from '../../game-version.ts'
import { createError } from '../../syntax/command-error.ts'
import { translate } from '../../syntax/text.ts'
import { GAME_RULES, type GameRule } from '../../world/game-rules.ts'
import { boolean, integer, integerRange } from '../arguments/basic.ts'
import { type Argument, command, OPTIONAL, type Syntax } from '../tree/grammar.ts'

function defineGameRuleCommands(rule: GameRule, version: GameVersion): Syntax[] {
  const [defaultValue, modernName] = GAME_RULES[rule]
  const name = version.isAtLeast('1.21.11') ? modernName : rule
  const argument: Argument<boolean | number> = typeof defaultValue === 'boolean' ? boolean : integer
  return (name === rule ? [name] : [name, `minecraft:${name}`]).map((alias) =>
    command(['gamerule', alias, OPTIONAL, argument], ({ context: { world }, output }, value) => {
      if (value === undefined) output?.reply(translate('commands.gamerule.query', name, String(world.rules[rule])))
      else {
        Object.assign(world.rules, { [rule]: value })
        output?.broadcast(translate('commands.gamerule.set', name, String(value)))
      }
      return Number(world.rules[rule])
    }),
  )
}

export function createWorldCommands(version: GameVersion): Syntax[] {
  const timeKey = version.isAtLeast('26.1') ? 'commands.time.query.gametime' : 'commands.time.query'
  return [
    ...(Object.keys(GAME_RULES) as GameRule[]).flatMap((rule) => defineGameRuleCommands(rule, version)),
    command(['time query gametime'], ({ level, output }) => {
      output?.reply(translate(timeKey, level.gameTime))
      return level.gameTime
    }),
  ]
}

export const randomCommands = [
  command(['random value', integerRange], ({ output }, { min, max }) => {
    if (min === max) throw createError('commands.random.error.range_too_small')
    if (max - min >= 0x7fff_ffff) throw createError('commands.random.error.range_too_large')
    // Vanilla does not seed this value from the world, so a restored world must not repeat it.
    const value = min + Math.floor(Math.random() * (max - min + 1))
    output?.reply(translate('commands.random.sample.success', value))
    return value
  }),
]
