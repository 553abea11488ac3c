import { EventEmitter } from 'node:events'
import type { GameVersion } from '../game-version.ts'
import { isRegistered, type RegistryName } from '../registries.ts'
import { createUnsupportedError } from '../syntax/command-error.ts'
import type { Text } from '../syntax/text.ts'
import { textToWire } from '../text/codec.ts'
import { COLORS } from '../text/schema.ts'
import type { Packet } from '../world/player.ts'

export const DISPLAY_SLOTS = ['list', 'sidebar', 'below_name', ...COLORS.map((color) => `sidebar.team.${color}`)]

const SIMPLE_CRITERIA = ['dummy', 'trigger', 'deathCount', 'playerKillCount', 'totalKillCount']
const STATISTIC_REGISTRIES = new Map<string, RegistryName>([
  ['mined', 'block'],
  ['used', 'item'],
  ['killed', 'entity_type'],
])

/**
 * Returns the canonical form of `name`, or `undefined` if it does not exist. Throws for a statistic that is not
 * simulated.
 */
export function parseCriterion(name: string, version: GameVersion): string | undefined {
  if (SIMPLE_CRITERIA.includes(name)) return name
  const [, type, subject = ''] = /^(?:minecraft\.)?(\w+):(?:minecraft\.)?(\w+)$/.exec(name) ?? []
  if (type === undefined) return undefined
  const criterion = `minecraft.${type}:minecraft.${subject}`
  if (/^minecraft\.custom:minecraft\.(leave_game|mob_kills|fish_caught)$/.test(criterion)) return criterion
  const registry = STATISTIC_REGISTRIES.get(type)
  if (!registry) throw createUnsupportedError(`the statistic ${name}`)
  return isRegistered(version, registry, subject) ? criterion : undefined
}

export interface Objective {
  readonly name: string
  readonly criterion: string
  readonly displayName: Text
  /** By score holder: a player name, an entity UUID or an arbitrary name. */
  readonly scores: Map<string, number>
  /** The holders who may use `/trigger` on it. */
  readonly unlocked: Set<string>
}

export interface SavedScoreboard {
  objectives: Objective[]
  slots: [slot: string, objective: string][]
}

/** Emits `packet` for all players whenever an objective that is in a display slot changes. */
export class Scoreboard extends EventEmitter<{ packet: [Packet] }> {
  readonly objectives = new Map<string, Objective>()
  readonly slots = new Map<string, Objective>()
  readonly #byCriterion = new Map<string, Set<Objective>>()
  readonly #displayed = new Set<Objective>()

  add(objective: Objective): void {
    this.objectives.set(objective.name, objective)
    this.#byCriterion.getOrInsert(objective.criterion, new Set()).add(objective)
  }

  remove(objective: Objective): void {
    this.objectives.delete(objective.name)
    this.#byCriterion.get(objective.criterion)?.delete(objective)
    for (const [slot, displayed] of this.slots) if (displayed === objective) this.setDisplay(slot, undefined)
  }

  set(objective: Objective, holder: string, value: number): void {
    if (objective.scores.get(holder) === value) return
    objective.scores.set(holder, value)
    if (this.#displayed.has(objective)) this.emit('packet', createScorePacket(objective, holder, value))
  }

  reset(objective: Objective, holder: string): void {
    objective.unlocked.delete(holder)
    if (objective.scores.delete(holder) && this.#displayed.has(objective)) {
      this.emit('packet', { name: 'reset_score', params: { entity_name: holder, objective_name: objective.name } })
    }
  }

  /** Removes all scores of `holder`, for example when its entity is removed. */
  resetHolder(holder: string): void {
    for (const objective of this.objectives.values()) this.reset(objective, holder)
  }

  /** Adds one to every objective that counts `criterion`, such as `minecraft.mined:minecraft.stone`. */
  incrementCriterion(player: string, criterion: string): void {
    for (const objective of this.#byCriterion.get(criterion) ?? []) {
      this.set(objective, player, ((objective.scores.get(player) ?? 0) + 1) | 0)
    }
  }

  listHolders(): string[] {
    return [...new Set([...this.objectives.values()].flatMap(({ scores }) => [...scores.keys()]))]
  }

  setDisplay(slot: string, objective: Objective | undefined): void {
    const previous = this.slots.get(slot)
    if (objective) this.slots.set(slot, objective)
    else this.slots.delete(slot)
    if (previous && ![...this.slots.values()].includes(previous)) {
      this.#displayed.delete(previous)
      this.emit('packet', { name: 'scoreboard_objective', params: { name: previous.name, action: 1 } })
    }
    const isNew = objective && !this.#displayed.has(objective)
    if (objective) this.#displayed.add(objective)
    for (const packet of isNew ? this.#createObjectivePackets(objective) : [createSlotPacket(slot, objective)])
      this.emit('packet', packet)
  }

  /** Creates the packets for a joining player. */
  createJoinPackets(): Packet[] {
    return [...this.#displayed].flatMap((objective) => this.#createObjectivePackets(objective))
  }

  save(): SavedScoreboard {
    const slots = [...this.slots].map(([slot, { name }]): [string, string] => [slot, name])
    return { objectives: structuredClone([...this.objectives.values()]), slots }
  }

  restore(saved: SavedScoreboard): void {
    for (const objective of structuredClone(saved.objectives)) this.add(objective)
    for (const [slot, name] of saved.slots) this.setDisplay(slot, this.objectives.get(name))
  }

  #createObjectivePackets(objective: Objective): Packet[] {
    const { name, displayName, scores } = objective
    return [
      {
        name: 'scoreboard_objective',
        params: { name, action: 0, displayText: textToWire(displayName), type: 0 },
      },
      ...[...this.slots]
        .filter(([, displayed]) => displayed === objective)
        .map(([slot]) => createSlotPacket(slot, objective)),
      ...[...scores].map(([holder, value]) => createScorePacket(objective, holder, value)),
    ]
  }
}

function createSlotPacket(slot: string, objective: Objective | undefined): Packet {
  return {
    name: 'scoreboard_display_objective',
    params: { position: DISPLAY_SLOTS.indexOf(slot), name: objective?.name ?? '' },
  }
}

function createScorePacket(objective: Objective, holder: string, value: number): Packet {
  return { name: 'scoreboard_score', params: { itemName: holder, scoreName: objective.name, value } }
}
