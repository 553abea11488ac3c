import { setTimeout as delay } from 'node:timers/promises'
import type { Block } from 'prismarine-block'
import type { Vec3 } from 'vec3'
import { StepFailure } from '../failure.ts'
import type { Client } from './client.ts'

const DIG_STATUSES = { start: 0, abort: 1, finish: 2, dropStack: 3, dropOne: 4 }
const TOP_FACE = 1

export function sendDigAction({ bot }: Client, action: keyof typeof DIG_STATUSES, location: Vec3): void {
  bot._client.write('block_dig', { status: DIG_STATUSES[action], location, face: TOP_FACE, sequence: 0 })
}

/** Corrects minecraft-data, which gives ores an `incorrect_for_*` material that no pickaxe speeds up. */
export function getBlockMaterial(block: { material?: string | null }): string {
  return block.material?.replace(/^incorrect_for_.*/, 'mineable/pickaxe') ?? 'default'
}

function computeDigTimeMs({ bot }: Client, block: Block, efficiency: number): number {
  block.material = getBlockMaterial(block)
  const isCreative = bot.game.gameMode === 'creative'
  const enchantments = [{ name: 'efficiency', lvl: efficiency }]
  return block.digTime(bot.heldItem?.type ?? null, isCreative, false, false, enchantments, bot.entity.effects)
}

/**
 * Digs the block at `position`, and resolves with whether the server broke it. `bot.dig` is not used, because it clears
 * the block locally without waiting for the server, and fails on enchanted tools.
 */
export async function dig(client: Client, position: Vec3, efficiency: number): Promise<boolean> {
  const { bot } = client
  const block = bot.blockAt(position)
  if (!block?.diggable || block.name === 'air')
    throw new StepFailure('a block that can be dug', block?.name ?? 'no chunk')

  let updatedBlock: Block | undefined
  const onUpdate = (_: Block | null, updated: Block) => {
    if (updated.position.equals(position)) updatedBlock = updated
  }
  bot.on('blockUpdate', onUpdate)
  try {
    await bot.lookAt(position.offset(0.5, 0.5, 0.5), true)
    const digTimeMs = computeDigTimeMs(client, block, efficiency)
    sendDigAction(client, 'start', position)
    bot.swingArm('right')
    if (digTimeMs > 0) {
      await delay(digTimeMs)
      if (updatedBlock?.type === block.type) updatedBlock = undefined
      sendDigAction(client, 'finish', position)
    }
    return (await client.waitUntil(`the ${block.name} to break`, () => updatedBlock)).type !== block.type
  } finally {
    bot.off('blockUpdate', onUpdate)
  }
}
