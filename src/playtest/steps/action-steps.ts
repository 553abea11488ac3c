import { resourceIdSchema } from '../../config/rules/schema.ts'
import { recordSchema } from '../../config/schema/collections.ts'
import { integerSchema } from '../../config/schema/numbers.ts'
import {
  blockIdSchema,
  booleanSchema,
  enchantmentIdSchema,
  idSchema,
  itemIdSchema,
  mobIdSchema,
  nameSchema,
  rejectValue,
} from '../../config/schema/scalars.ts'
import { formatSuggestion } from '../../config/suggest.ts'
import type { Conditions } from '../../engine/odds/subject.ts'
import { RegionIndex } from '../../engine/regions.ts'
import { CHEST_LOOT_TABLES, getChestLootTableId, isCustomLootTable } from '../../minecraft/chest-loot-tables.ts'
import { getDialect } from '../../minecraft/dialect.ts'
import { writeSnbt } from '../../minecraft/snbt.ts'
import { createTextTag } from '../../minecraft/text.ts'
import { getBlockName } from '../environment/fixture-items.ts'
import type { TestEnvironment } from '../environment/test-environment.ts'
import type { TestPlayer, ToolOptions } from '../environment/test-player.ts'
import { StepFailure } from '../failure.ts'
import { definePlayerStep, timesSchema, type StepSchema } from './step.ts'

/** With fewer free slots than this, a step clears the inventory, so that no reward waits for a slot. */
const MIN_FREE_SLOTS = 9
/** A long step collects its drops at this interval, because they despawn after five minutes. */
const ACTIONS_PER_PICKUP = 64

const blockStateSchema = idSchema.transform((state, context) => {
  if (!/^[^[\]]+(\[\w+=\w+(, ?\w+=\w+)*\])?$/.test(state))
    return rejectValue(context, 'bad-value', 'Expected a block such as diamond_ore or "wheat[age=7]".')
  for (const issue of blockIdSchema.safeParse(getBlockName(state)).error?.issues ?? []) context.addIssue({ ...issue })
  return state
})

const lootTableSchema = resourceIdSchema.transform((table, context) =>
  isCustomLootTable(table) || CHEST_LOOT_TABLES.includes(table)
    ? table
    : rejectValue(
        context,
        'bad-value',
        `Minecraft has no chest loot table "${table}".${formatSuggestion(table, CHEST_LOOT_TABLES)}`,
      ),
)

const toolShape = {
  tool: itemIdSchema.optional(),
  enchantments: recordSchema(integerSchema(1, 255), enchantmentIdSchema)
    .transform((entries) => Object.fromEntries(entries))
    .optional(),
}
const refusedSchema = booleanSchema.default(false)
const repetitionShape = { times: timesSchema, collect: booleanSchema.default(true) }

function formatTool({ tool, enchantments = {} }: ToolOptions): string {
  const parts = [tool ?? [], Object.entries(enchantments).map(([name, level]) => `${name} ${level}`)].flat()
  return parts.length > 0 ? ` with ${parts.join(', ')}` : ''
}

/** Throws unless the break had the expected outcome. Otherwise "count: 0" would always pass in a protected region. */
function requireOutcome(block: string, hasBroken: boolean, isRefusalExpected: boolean): void {
  if (hasBroken && isRefusalExpected) throw new StepFailure('the server to refuse', `a broken ${block}`)
  if (!hasBroken && !isRefusalExpected)
    throw new StepFailure(`the ${block} to break`, 'a refusal (if that is expected, add "refused: true")')
}

/** Returns the modifier inputs of the player's next actions, except for the biome, which the playtest does not know. */
function getConditions(
  environment: TestEnvironment,
  player: TestPlayer,
  { enchantments }: ToolOptions = {},
): Conditions {
  const { dimension } = player.area.position
  const { x, y, z } = player.home
  const regions = new RegionIndex(environment.config.rules.regions ?? []).findRegionIds({ dimension, x, y, z })
  return { dimension, regions, ranks: [...player.ranks].toSorted(), looting: enchantments?.looting ?? 0 }
}

function needsFreeSlots(player: TestPlayer): boolean {
  return player.bot.inventory.emptySlotCount() < MIN_FREE_SLOTS && !player.hasFiller
}

/** Claims the deliveries that the controller has parked, which would otherwise never reach the inventory. */
function claimBacklog(environment: TestEnvironment, player: TestPlayer): void {
  if (!environment.hasController) return
  environment.controller.ledger.backlog.claim(player.bot._client.uuid, Number.MAX_SAFE_INTEGER)
}

/** Waits for deliveries and, if `collect` is set, picks up drops. Clears a nearly full inventory and then repeats. */
export async function receiveRewards(
  environment: TestEnvironment,
  player: TestPlayer,
  collect: boolean,
): Promise<void> {
  for (;;) {
    await environment.waitUntilIdle([player])
    if (collect) await player.collect()
    if (!needsFreeSlots(player)) return
    await player.countAndClearInventory()
    claimBacklog(environment, player)
  }
}

/** Waits for the controller to remove a replaced drop. If the next drop merged with it, neither would be replaced. */
async function waitForDropRemoval(environment: TestEnvironment, player: TestPlayer): Promise<void> {
  if (player.groundItems.length > 0) await player.waitForTicks(1)
  if (player.groundItems.length > 0) await environment.waitUntilIdle([player])
}

async function repeatAction(
  environment: TestEnvironment,
  player: TestPlayer,
  options: { times: number; collect: boolean },
  action: () => Promise<unknown>,
): Promise<void> {
  for (let actionCount = 1; actionCount <= options.times; actionCount++) {
    await action()
    if (actionCount === options.times || actionCount % ACTIONS_PER_PICKUP === 0 || needsFreeSlots(player))
      await receiveRewards(environment, player, options.collect)
  }
}

export const actionSteps: Record<string, StepSchema> = {
  kill: definePlayerStep(
    { mob: mobIdSchema, name: nameSchema.optional(), ...toolShape, ...repetitionShape },
    async (player, values, { environment, trials }) => {
      const { mob, name, times: count } = values
      // On a real server, the dragon takes damage through its parts and flies to its portal before it dies.
      if (mob === 'ender_dragon') environment.requireSandbox()
      const dialect = getDialect(environment.server.minecraftVersion)
      const data = name && `CustomName:${writeSnbt(createTextTag(name, dialect), dialect)}`
      trials.set(player, {
        subject: { kind: 'kill', mob, mobName: name, ...getConditions(environment, player, values) },
        count,
        before: player.stacks,
      })
      await repeatAction(environment, player, values, () => player.kill(mob, { ...values, data }))
      return `killed ${count} × ${mob}${formatTool(values)}`
    },
  ),

  mine: definePlayerStep(
    { block: blockStateSchema, refused: refusedSchema, ...toolShape, ...repetitionShape },
    async (player, values, { environment, trials }) => {
      const { block, enchantments = {}, times: count } = values
      const tool = { fortune: enchantments.fortune ?? 0, silkTouch: 'silk_touch' in enchantments }
      trials.set(player, {
        subject: { kind: 'break', block: getBlockName(block), ...tool },
        count,
        before: player.stacks,
      })
      await repeatAction(environment, player, values, async () => {
        requireOutcome(getBlockName(block), await player.mine(block, values), values.refused)
        if (environment.hasController) await waitForDropRemoval(environment, player)
      })
      return `${values.refused ? 'was not allowed to mine' : 'mined'} ${count} × ${block}${formatTool(values)}`
    },
  ),

  fish: definePlayerStep(
    { hook: mobIdSchema.optional(), ...repetitionShape },
    async (player, values, { environment, trials }) => {
      const { hook, times: count } = values
      environment.requireSandbox()
      const subject = { kind: 'fish', ...getConditions(environment, player) } as const
      if (!hook) trials.set(player, { subject, count, before: player.stacks })
      await repeatAction(environment, player, values, () => (hook ? player.hookMob(hook) : player.catchFish()))
      return hook ? `hooked ${count} × ${hook}` : `caught ${count} × fish`
    },
  ),

  chest: definePlayerStep(
    { table: lootTableSchema, opens: integerSchema(1, 100).default(1), ...repetitionShape },
    async (player, values, { environment, trials }) => {
      const { table, opens, times: count } = values
      // A tool from an earlier step may have Looting.
      await player.equipTool('diamond_sword')
      const subject = { kind: 'chest', table, ...getConditions(environment, player) } as const
      trials.set(player, { subject, count, before: player.stacks })
      await repeatAction(environment, player, values, () => player.openChest(getChestLootTableId(table), opens))
      return `opened ${count} × ${table} chest${opens > 1 ? `, ${opens} times each` : ''}`
    },
  ),

  dig: definePlayerStep(
    { refused: refusedSchema, ...toolShape, collect: booleanSchema.default(true) },
    async (player, values, { environment }) => {
      await player.equipTool(values.tool ?? 'diamond_pickaxe', values.enchantments)
      await player.client.waitUntil('a block to dig', () => player.bot.blockAt(player.target)?.name !== 'air')
      const block = player.bot.blockAt(player.target)?.name ?? 'block'
      requireOutcome(block, await player.dig(), values.refused)
      await receiveRewards(environment, player, values.collect)
      return `${values.refused ? 'was not allowed to dig' : 'dug'} the ${block}${formatTool(values)}`
    },
  ),

  place: definePlayerStep({ item: itemIdSchema }, async (player, { item }) => {
    await player.place(item)
    return `placed ${item}`
  }),

  toss: definePlayerStep({ item: itemIdSchema, times: timesSchema }, async (player, { item, times: count }) => {
    for (let index = 0; index < count; index++) await player.toss(item)
    return `threw ${count} × ${item}`
  }),

  collect: definePlayerStep({}, async (player, _, { environment }) => {
    await receiveRewards(environment, player, true)
    return 'picked up the dropped items'
  }),
}
