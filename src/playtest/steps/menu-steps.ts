import { LIMITS } from '../../config/limits.ts'
import { booleanSchema, enumSchema, nameSchema } from '../../config/schema/scalars.ts'
import { parseMiniMessage } from '../../minecraft/mini-message.ts'
import { toPlainText } from '../../minecraft/text.ts'
import { TRIGGER_OBJECTIVE } from '../../minecraft/trigger.ts'
import type { TestEnvironment } from '../environment/test-environment.ts'
import type { TestPlayer } from '../environment/test-player.ts'
import { StepFailure } from '../failure.ts'
import { receiveRewards } from './action-steps.ts'
import { definePlayerStep, timesSchema, type StepSchema } from './step.ts'
import { findUsableItem, useHeldItem } from './use-held-item.ts'

/** Returns the labels of the lucky drop buttons in the current config. */
function getButtonLabels(environment: TestEnvironment): Record<'tap' | 'open' | 'openAll', string> {
  const { messages } = environment.config
  const toLabel = (markup: string) => toPlainText(parseMiniMessage(markup))
  return {
    tap: toLabel(messages['button-tap']),
    open: toLabel(messages['button-open']),
    openAll: toLabel(messages['button-open-all']),
  }
}

/** Opens the menu, unless a button with one of `labels` has arrived since the player's last command. */
async function showButtons(environment: TestEnvironment, player: TestPlayer, labels: string[]): Promise<void> {
  await environment.waitUntilIdle([player])
  if (!player.newLinks.some(({ label }) => labels.includes(label)))
    await player.sendCommandAndWait(`trigger ${TRIGGER_OBJECTIVE}`)
}

/** Waits for a new button with one of `labels`, clicks it, and resolves with its label. */
async function clickButton(player: TestPlayer, labels: string[]): Promise<string> {
  const button = await player.client.waitUntil(`${labels.join(' or ')} in ${player.name}'s chat`, () =>
    player.newLinks.findLast(({ label }) => labels.includes(label)),
  )
  await player.sendCommandAndWait(button.command)
  return button.label
}

/** Opens up to `limit` of the player's lucky drop items by right-click, and resolves with their number. */
async function openDropItems(environment: TestEnvironment, player: TestPlayer, limit: number): Promise<number> {
  let openedCount = 0
  for (; openedCount < limit; openedCount++) {
    const item = await findUsableItem(environment, player, 'lucky')
    if (!item) break
    for (let clickCount = 0; await useHeldItem(environment, player, item); clickCount++)
      if (clickCount > LIMITS.clicks) throw new StepFailure('the lucky drop to open', 'it in the inventory')
    await receiveRewards(environment, player, false)
  }
  return openedCount
}

async function openMenuDrops(
  environment: TestEnvironment,
  player: TestPlayer,
  count: number,
  all: boolean,
): Promise<void> {
  const { tap, open, openAll } = getButtonLabels(environment)
  const labels = all ? [openAll] : [tap, open]
  await showButtons(environment, player, labels)
  for (let openedCount = 0; openedCount < count;) if ((await clickButton(player, labels)) !== tap) openedCount++
  await receiveRewards(environment, player, false)
}

export const menuSteps: Record<string, StepSchema> = {
  menu: definePlayerStep({}, async (player, _, { environment }) => {
    await environment.waitUntilIdle([player])
    await player.sendCommandAndWait(`trigger ${TRIGGER_OBJECTIVE}`)
    return 'opened the menu'
  }),

  click: definePlayerStep({ link: nameSchema }, async (player, { link }, { environment }) => {
    await environment.waitUntilIdle([player])
    await player.click(link)
    return `clicked "${link}"`
  }),

  tap: definePlayerStep({ times: timesSchema }, async (player, { times: count }, { environment }) => {
    const item = await findUsableItem(environment, player, 'lucky')
    const { tap } = getButtonLabels(environment)
    if (!item) await showButtons(environment, player, [tap])
    for (let index = 0; index < count; index++) {
      if (!item) await clickButton(player, [tap])
      else if (!(await useHeldItem(environment, player, item)))
        throw new StepFailure('a lucky drop with a tap left', 'one that opened')
    }
    return `tapped a lucky drop ${count === 1 ? 'once' : `${count} times`}`
  }),

  use: definePlayerStep(
    { item: enumSchema(['lucky', 'pack', 'album']), times: timesSchema },
    async (player, { item: kind, times: count }, { environment }) => {
      for (let index = 0; index < count; index++) {
        const item = await findUsableItem(environment, player, kind)
        if (!item) throw new StepFailure(`an item of the kind "${kind}" in ${player.name}'s inventory`, 'none')
        await useHeldItem(environment, player, item)
        await receiveRewards(environment, player, false)
      }
      return `right-clicked ${count} × with the ${kind} item`
    },
  ),

  open: definePlayerStep(
    { times: timesSchema, all: booleanSchema.default(false) },
    async (player, values, { environment }) => {
      const itemCount = await openDropItems(environment, player, values.all ? Infinity : values.times)
      const { ledger } = environment.controller
      const { uuid } = player.bot._client
      const hasMenuDrops = ledger.unopened.list(uuid, 'lucky').length > 0 || ledger.unopened.getActiveDrop(uuid)
      // `all` with no drop anywhere still goes to the menu, where the missing button fails the step.
      const menuCount = values.all ? (hasMenuDrops || itemCount === 0 ? values.times : 0) : values.times - itemCount
      if (menuCount > 0) await openMenuDrops(environment, player, menuCount, values.all)
      return values.all ? 'opened all lucky drops' : `opened ${values.times} × lucky drop`
    },
  ),
}
