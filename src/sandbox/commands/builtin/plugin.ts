import { kill } from '../../gameplay/damage.ts'
import { stripNamespace } from '../../registries.ts'
import { createItemStack } from '../../world/item-stack.ts'
import { Player } from '../../world/player.ts'
import { greedy } from '../arguments/basic.ts'
import { command, OPTIONAL, type Syntax } from '../tree/grammar.ts'

/**
 * Defines a Bukkit command: it splits its arguments at spaces, does not resolve selectors, and always succeeds. Without
 * a player name it targets the original sender, even after `execute as`.
 */
function defineBukkitCommand(name: string, run: (target: Player, args: string[]) => string): Syntax {
  return command([name, OPTIONAL, greedy], (source, text = '') => {
    const [targetName = '', ...args] = text.split(' ')
    const target = targetName === '' ? source.sender : source.context.world.findPlayer(targetName)
    const reply = target instanceof Player ? run(target, args) : 'Error: Player not found.'
    source.output?.message(reply)
    return 1
  })
}

/** Modelled on EssentialsX: `give` takes no components, defaults to a full stack, and discards what does not fit. */
export const pluginCommands = [
  defineBukkitCommand('give', (target, [name = '', amount]) => {
    const { itemsByName } = target.world.data
    const item = Object.hasOwn(itemsByName, stripNamespace(name)) ? itemsByName[stripNamespace(name)] : undefined
    if (!item) return `Error: Unknown item name: ${name}.`
    const count = Number(amount) || item.stackSize
    target.inventory.add(createItemStack(item.name, count))
    return `Giving ${count} of ${item.name} to ${target.name}.`
  }),
  defineBukkitCommand('heal', (target) => {
    target.health = target.maxHealth
    return `Healed ${target.name}.`
  }),
  defineBukkitCommand('kill', (target) => {
    kill(target)
    return `Killed ${target.name}.`
  }),
]

/** No-op commands whose presence in the command tree identifies the TradingCards plugin. */
export const tradingCardsCommands = ['cards', 'tradingcards:cards'].map((name) =>
  command([name, OPTIONAL, greedy], () => 1),
)

/** A no-op command whose presence in the command tree identifies ViaVersion. */
export const viaVersionCommands = [command(['viaversion', OPTIONAL, greedy], () => 1)]
