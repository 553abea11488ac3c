import { Vec3 } from 'vec3'
import { StepFailure } from '../failure.ts'
import type { Client } from './client.ts'
import type { Entity } from './combat.ts'
import { sendDigAction } from './digging.ts'
import { getFixtureItemKind } from './stacks.ts'

export async function equipFixtureTool(client: Client): Promise<void> {
  const findTool = () => client.bot.inventory.items().find((item) => getFixtureItemKind(item) === 'tool')
  await client.bot.equip(await client.waitUntil('the tool to appear in the inventory', findTool), 'hand')
  await client.roundTrip()
}

/** Runs `action` while the player holds a stack of `item`, then equips the fixture tool again. */
async function withHeldItem(client: Client, item: string, action: () => Promise<void>): Promise<void> {
  const { bot } = client
  const stack = bot.inventory.items().find((candidate) => candidate.name === item && !getFixtureItemKind(candidate))
  if (!stack) throw new StepFailure(`${item} in ${bot.username}'s inventory`, 'none')
  await bot.equip(stack, 'hand')
  await action()
  await equipFixtureTool(client)
}

export function placeBlock(client: Client, item: string, position: Vec3): Promise<void> {
  const ground = client.bot.blockAt(position.offset(0, -1, 0))
  if (!ground) throw new StepFailure('a loaded block below the target position', 'no chunk')
  return withHeldItem(client, item, () => client.bot.placeBlock(ground, new Vec3(0, 1, 0)))
}

/** Throws one item toward `target`, as the drop key does. */
export function tossItem(client: Client, item: string, target: Vec3): Promise<void> {
  const { bot } = client
  return withHeldItem(client, item, async () => {
    await bot.lookAt(target, true)
    await client.withPhysics(() => bot.waitForTicks(1))
    sendDigAction(client, 'dropOne', new Vec3(0, 0, 0))
    // The server sends no slot update for a dropped item, so the client must update its own inventory.
    const heldItem = bot.heldItem
    if (heldItem && --heldItem.count === 0) bot.inventory.updateSlot(heldItem.slot, null as never)
  })
}

function canPickUp({ bot }: Client, entity: Entity): boolean {
  if (bot.inventory.emptySlotCount() > 0) return true
  const { type } = entity.getDroppedItem() ?? {}
  return bot.inventory
    .items()
    .some((stack) => stack.type === type && stack.count < stack.stackSize && !getFixtureItemKind(stack))
}

/** Walks to each item entity that `listGroundItems` returns, until none is left that fits in the inventory. */
export async function collectItems(client: Client, listGroundItems: () => Entity[]): Promise<void> {
  const { bot } = client
  const walkToNextItem = () => {
    const nextItem = listGroundItems().find((entity) => canPickUp(client, entity))
    const isFar = nextItem !== undefined && nextItem.position.xzDistanceTo(bot.entity.position) > 0.8
    if (isFar) void bot.lookAt(nextItem.position, true)
    bot.setControlState('forward', isFar)
    return nextItem === undefined
  }
  await client.withPhysics(() => client.waitUntil(`${bot.username} to pick up the dropped items`, walkToNextItem))
}
