import type { TriggerEvent } from '../packs/advancement.ts'
import type { Dialog } from '../text/dialog-schema.ts'
import type { Packet, Player } from './player.ts'

export interface CommandOutcome {
  succeeded: boolean
  /** Feedback and errors, as plain English text. */
  lines: string[]
}

/** The interface through which the world uses commands, data packs and the scoreboard. */
export interface Scripting {
  listPauseScreenDialogs(): Dialog[]
  /** Runs `command`, which has no leading slash, and sends the feedback to `player`. */
  runAsPlayer(player: Player, command: string): void
  runAsServer(origin: 'console' | 'rcon', command: string): CommandOutcome
  /** The fields of the `declare_commands` packet, for this player's permission level. */
  createCommandTree(player: Player): object
  /** The packets for a joining player. Later changes are emitted as the world's `scoreboardPacket` event. */
  createScoreboardPackets(): Packet[]
  /** Adds one to each objective with this criterion, such as `minecraft.mined:minecraft.stone` or `deathCount`. */
  incrementCriterion(criterion: string, player: Player): void
  /** Fires an advancement trigger. */
  fireTrigger(player: Player, event: TriggerEvent): void
  /** Runs the load and tick functions. */
  tick(): void
  /** Returns the function counters since the last call, and resets them. */
  takeTickStats(): { commands: number; nonPlayerScans: number }
  /** Replaces the `datapacks` directory, which is read at the next reload. */
  setDatapacks(zips: readonly Uint8Array[]): void
  /** Returns a deep copy of the scoreboard and storage. It must be compatible with `structuredClone`. */
  save(): unknown
}

/** Increments a statistic of `player`. `parseCriterion` lists the `custom` statistics that are simulated. */
export function awardStatistic(player: Player, type: 'mined' | 'used' | 'killed' | 'custom', subject: string): void {
  player.world.scripting.incrementCriterion(`minecraft.${type}:minecraft.${subject}`, player)
}
