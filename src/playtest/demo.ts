import { styleText } from 'node:util'
import type { Rules } from '../engine/rules.ts'
import { isTriggerEcho, type ChatLine } from './client/chat.ts'
import { computeGainedStacks, getUsableData, readStack, sumCounts, type Stack } from './client/stacks.ts'
import type { EnvironmentOptions } from './environment/environment-options.ts'
import { TestEnvironment } from './environment/test-environment.ts'
import type { TestPlayer } from './environment/test-player.ts'
import { StepFailure } from './failure.ts'
import { runSteps } from './runner.ts'
import { requireScenario } from './scenario.ts'

export interface DemoTotals {
  kills: number
  breaks: number
  /** The number of cards and items that the ledger recorded as rewards. */
  owed: number
  /** The number of those cards and items that are in the players' inventories. */
  received: number
}

/** No step collects drops, so every item in the players' inventories was delivered by the controller. */
function createDemoScenario({ lucky }: Rules): object {
  const createMineStep = (block: string, tool: string, times: number) => ({
    mine: { player: 'Sam', block, tool, times, enchantments: { fortune: 3 }, collect: false },
  })
  const createKillStep = (mob: string, tool: string, times: number) => ({
    kill: { player: 'Alex', mob, tool, times, collect: false },
  })
  const pause = { wait: { ticks: 5 } }
  const luckyDropSteps = lucky && [
    { give: { player: 'Sam', lucky: lucky.tiers[0]?.id } },
    ...Array.from({ length: lucky.maxTaps }, () => [{ tap: { player: 'Sam' } }, pause]).flat(),
    { open: { player: 'Sam' } },
  ]
  const steps = [
    createKillStep('zombie', 'diamond_sword', 20),
    pause,
    createKillStep('skeleton', 'diamond_sword', 20),
    createKillStep('creeper', 'bow', 1),
    createKillStep('wither', 'diamond_sword', 1),
    createMineStep('diamond_ore', 'diamond_pickaxe', 3),
    createMineStep('lapis_ore', 'diamond_pickaxe', 2),
    createMineStep('wheat[age=7]', 'diamond_hoe', 4),
    ...(luckyDropSteps ?? []),
  ]
  return { name: 'Demo', players: ['Alex', 'Sam'], steps }
}

/** Chat and item names come with their own ANSI codes, which `styleText` would not remove. */
const hasColors = process.stdout.isTTY && process.stdout.hasColors()

function formatStack({ item, count, name, ansiName, card }: Stack): string {
  const title = (hasColors ? ansiName : name) ?? item.replaceAll('_', ' ')
  const detail = card ? styleText('dim', `  ${card.shiny ? 'shiny ' : ''}${card.rarity} card`) : ''
  return `${String(count).padStart(3)} × ${title}${detail}`
}

/** Returns the lines of `message`, except rows of buttons and `/trigger` confirmations. */
function getPrintableLines(message: ChatLine): string[] {
  if (isTriggerEcho(message)) return []
  const { text, ansi, links } = message
  const buttonLabels = links.map(({ label }) => label)
  const plainLines = text.split('\n')
  const styledLines = hasColors ? ansi.split('\n').map((line) => styleText('reset', line)) : plainLines
  return styledLines.filter((_, index) => !buttonLabels.some((label) => plainLines[index]?.startsWith(label)))
}

/** Returns the player's lucky drop items, whose names change with each tap. */
function listDropItems({ bot }: TestPlayer): Stack[] {
  return bot.inventory.items().flatMap((item) => (getUsableData(item)?.lucky ? readStack(bot, item) : []))
}

/** Returns a function that prints what a player's client has received since it was last called. */
function createChangePrinter(print: (line: string) => void): (player: TestPlayer) => void {
  const previousStates = new Map<TestPlayer, { stacks: Stack[]; drops: Stack[]; lineCount: number }>()
  return (player) => {
    const { stacks = [], drops = [], lineCount = player.chat.length } = previousStates.get(player) ?? {}
    previousStates.set(player, { stacks: player.stacks, drops: listDropItems(player), lineCount: player.chat.length })
    // Only Sam's chat is printed. Alex's would repeat the cards that the inventory changes already show.
    const messages = player.name === 'Sam' ? player.chat.slice(lineCount).flatMap(getPrintableLines) : []
    for (const line of messages) print(`    ${styleText('dim', 'chat │')} ${line}`)
    for (const { name, ansiName } of computeGainedStacks(drops, listDropItems(player)))
      print(`    ${styleText('dim', 'item │')} ${hasColors ? ansiName : name}`)
    for (const stack of computeGainedStacks(stacks, player.stacks))
      print(`    ${styleText('green', '+')}${formatStack(stack)}`)
  }
}

export async function runDemo(options: EnvironmentOptions, print: (line: string) => void): Promise<DemoTotals> {
  await using environment = await TestEnvironment.open({ ...options, observer: options.observer ?? 'datapack' })
  const { minecraftVersion, address } = environment.server
  const title = styleText('bold', 'Dropwright demo')
  print(`${title}: a simulated Minecraft ${minecraftVersion} server on port ${address.port}`)
  print(styleText('dim', `Two mineflayer bots play. Each + is read from a bot's own inventory.`) + '\n')
  await environment.disableMobLoot()

  const { rules } = environment.config
  const totals = { kills: 0, breaks: 0, owed: 0, received: 0 }
  const owedItems = new Set<string>()
  environment.controller.on('observed', ({ kind }) => totals[kind === 'kill' ? 'kills' : 'breaks']++)
  environment.controller.on('rolled', ({ outcome }) => {
    for (const reward of outcome.rewards) {
      if (reward.kind === 'item' && reward.usable) continue
      if (reward.kind === 'item') owedItems.add(reward.item)
      if (reward.kind === 'item' || (reward.kind === 'card' && !rules.cards?.albumByDefault))
        totals.owed += reward.count
    }
  })

  const printChanges = createChangePrinter(print)
  const failure = await runSteps(environment, requireScenario(createDemoScenario(rules), options), (step) => {
    if (['kill', 'mine', 'give'].includes(step.kind)) print(`${styleText('cyan', '▸')} ${step.summary}`)
    environment.players.forEach(printChanges)
  })
  if (failure) throw new StepFailure(failure.expected, failure.found)
  await environment.waitUntilIdle()
  environment.players.forEach(printChanges)

  // Only rewards are counted: a block without a yield drops naturally, and a command prize may give any item.
  const inventoryStacks = [...environment.players.values()].flatMap((player) => player.stacks)
  return { ...totals, received: sumCounts(inventoryStacks.filter(({ card, item }) => card ?? owedItems.has(item))) }
}
