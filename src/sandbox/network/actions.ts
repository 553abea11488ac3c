import { Vec3 } from 'vec3'
import { respawn } from '../gameplay/death.ts'
import { abortDigging, finishDigging, startDigging } from '../gameplay/digging.ts'
import { tossItem } from '../gameplay/drop-item.ts'
import { attack } from '../gameplay/melee.ts'
import { placeBlock, releaseItem, useItem } from '../gameplay/use-item.ts'
import { translate } from '../syntax/text.ts'
import { EQUIPMENT_SLOTS } from '../world/inventory.ts'
import type { Player } from '../world/player.ts'
import { createBlockChange } from './packet-fields.ts'
import type { Session } from './session.ts'

type Hand = number | 'main_hand' | 'off_hand'

interface BlockAction {
  location: { x: number; y: number; z: number }
  sequence: number
}

const FACES = [
  new Vec3(0, -1, 0),
  new Vec3(0, 1, 0),
  new Vec3(0, 0, -1),
  new Vec3(0, 0, 1),
  new Vec3(-1, 0, 0),
  new Vec3(1, 0, 0),
]
const ATTACK = 1
const [START_DIGGING, FINISH_DIGGING] = [0, 2]

/** Handlers, indexed by the `status` field of `block_dig`. */
const PLAYER_ACTIONS: ((player: Player, position: Vec3) => void)[] = [
  startDigging,
  abortDigging,
  finishDigging,
  (player) => dropHeldItem(player, Infinity),
  (player) => dropHeldItem(player, 1),
  releaseItem,
  ({ inventory }) => inventory.swap(inventory.selected, EQUIPMENT_SLOTS.offhand),
]

const isOffHand = (hand: Hand): boolean => hand === 1 || hand === 'off_hand'

/** Handles the packets for digging, placing, attacking, using items and respawning. */
export function handleActions(session: Session): void {
  const { player } = session
  const { world, inventory } = player
  const getHandSlot = (hand: Hand): number => (isOffHand(hand) ? EQUIPMENT_SLOTS.offhand : inventory.selected)
  const sendBlock = (location: Vec3): void => session.write('block_change', createBlockChange(player.level, location))

  let sequenceId: number | undefined
  session.tickTasks.push(() => {
    if (sequenceId !== undefined) session.write('acknowledge_player_digging', { sequenceId })
    sequenceId = undefined
  })

  session.onAction('block_dig', ({ status, location, sequence }: BlockAction & { status: number }) => {
    const position = new Vec3(location.x, location.y, location.z)
    PLAYER_ACTIONS[status]?.(player, position)
    if (status !== START_DIGGING && status !== FINISH_DIGGING) return
    sequenceId = sequence
    // The client has already removed the block, so a rejected dig must resend it.
    const activeDig = player.digging ?? player.delayedDigging
    if (!activeDig && player.level.getBlock(position).name !== 'air') sendBlock(position)
  })
  session.onAction('block_place', (click: BlockAction & { hand: Hand; direction: number }) => {
    const clicked = new Vec3(click.location.x, click.location.y, click.location.z)
    const face = FACES[click.direction]
    if (!face) return
    sequenceId = click.sequence
    placeBlock(player, getHandSlot(click.hand), clicked, face)
    sendBlock(clicked)
    sendBlock(clicked.plus(face))
  })
  session.onAction('use_item', ({ hand }: { hand: Hand }) => useItem(player, getHandSlot(hand)))
  session.onAction('held_item_slot', ({ slotId }: { slotId: number }) => {
    if (slotId < 0 || slotId > 8 || slotId === inventory.selected) return
    inventory.selected = slotId
    player.usingSince = undefined
  })
  session.onAction('arm_animation', ({ hand }: { hand: Hand }) => {
    player.attackCharge = 0
    world.emit('swung', player, isOffHand(hand))
  })
  session.onAction('attack', ({ entityId }: { entityId: number }) => attackById(session, entityId))
  session.onAction('use_entity', ({ target, mouse }: { target: number; mouse?: number }) => {
    if (mouse === ATTACK) attackById(session, target)
  })
  session.onAction('client_command', ({ actionId }: { actionId: string }) => {
    if (actionId === 'perform_respawn') respawn(player)
    // The sandbox tracks statistics only through scoreboard objectives.
    if (actionId === 'request_stats') session.write('statistics', { entries: [] })
  })
}

function attackById(session: Session, id: number): void {
  const { player } = session
  const target = player.world.entities.get(id)
  if (!target) return
  if (target === player || target.type === 'item' || target.type === 'arrow') {
    return session.kick(translate('multiplayer.disconnect.invalid_entity_attacked'))
  }
  attack(player, target)
}

function dropHeldItem(player: Player, count: number): void {
  const stack = player.isSpectator ? undefined : player.inventory.take(player.inventory.selected, count)
  if (stack) tossItem(player, stack)
}
