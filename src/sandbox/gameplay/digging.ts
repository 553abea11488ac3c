import type { Vec3 } from 'vec3'
import type { Digging, Player } from '../world/player.ts'
import { breakBlock } from './break-block.ts'
import { distanceToBox, getBlockBox } from './geometry.ts'
import { getDigProgressPerTick } from './tools.ts'

/** 4.5 blocks, plus the server's lag tolerance of 1 block. */
const REACH = 5.5
/** The server accepts a finished dig once its own progress has reached this fraction. */
const MIN_ACCEPTED_PROGRESS = 0.7
const NO_STAGE = -1

export function canReach(player: Player, position: Vec3): boolean {
  const reach = REACH + (player.gameMode === 'creative' ? 0.5 : 0)
  return player.alive && distanceToBox(player.eyePosition, getBlockBox(position)) <= reach
}

export function startDigging(player: Player, position: Vec3): void {
  const state = player.level.getBlock(position)
  if (!canReach(player, position) || state.name === 'air') return
  if (player.gameMode !== 'survival' || getDigProgressPerTick(player, state) >= 1) {
    breakBlock(player, position)
    return
  }
  player.digging = { position, startedAt: player.world.gameTime, stage: NO_STAGE }
  updateStage(player, player.digging)
}

export function finishDigging(player: Player, position: Vec3): void {
  const { digging } = player
  if (!digging?.position.equals(position) || !canReach(player, position)) return
  if (getProgress(player, digging) < MIN_ACCEPTED_PROGRESS) {
    player.delayedDigging ??= digging
    player.digging = undefined
    return
  }
  abortDigging(player)
  breakBlock(player, position)
}

export function abortDigging(player: Player): void {
  if (!player.digging) return
  player.world.emit('digStage', player, player.digging.position, NO_STAGE)
  player.digging = undefined
}

export function tickDigging(player: Player): void {
  const { digging, delayedDigging } = player
  const isAir = ({ position }: Digging): boolean => player.level.getBlock(position).name === 'air'
  if (delayedDigging) {
    if (!isAir(delayedDigging) && updateStage(player, delayedDigging) < 1) return
    player.delayedDigging = undefined
    breakBlock(player, delayedDigging.position)
  } else if (digging) {
    if (isAir(digging)) abortDigging(player)
    else updateStage(player, digging)
  }
}

function updateStage(player: Player, digging: Digging): number {
  const progress = getProgress(player, digging)
  const stage = Math.floor(progress * 10)
  if (stage !== digging.stage) player.world.emit('digStage', player, digging.position, stage)
  digging.stage = stage
  return progress
}

function getProgress(player: Player, { position, startedAt }: Digging): number {
  return getDigProgressPerTick(player, player.level.getBlock(position)) * (player.world.gameTime - startedAt + 1)
}
