import type { Client } from 'minecraft-protocol'

/** In the order of their display slots, which follow `list`, `sidebar` and `below_name`. */
const TEAM_COLORS = [
  'black',
  'dark_blue',
  'dark_green',
  'dark_aqua',
  'dark_red',
  'dark_purple',
  'gold',
  'gray',
  'dark_gray',
  'blue',
  'green',
  'aqua',
  'red',
  'light_purple',
  'yellow',
  'white',
]
const FIRST_TEAM_SLOT = 3

type ScoreListener = (holder: string, score: number) => void

/**
 * Subscribes to score changes. A server sends only the scores of displayed objectives, so each objective is displayed
 * in the sidebar of a team colour that no team uses, where no player sees it. Construct this before the login, during
 * which the server announces the slots in use.
 */
export class ScoreSubscriptions {
  readonly #objectivesByColor = new Map<number, string>()
  readonly #usedTeamColors = new Set<number>()
  readonly #listeners = new Map<string, Set<ScoreListener>>()
  #send: ((command: string) => void) | undefined

  constructor(client: Client) {
    client.on('scoreboard_display_objective', ({ position, name }: { position: number; name: string }) => {
      if (name === '') this.#objectivesByColor.delete(position - FIRST_TEAM_SLOT)
      else this.#objectivesByColor.set(position - FIRST_TEAM_SLOT, name)
    })
    client.on('teams', ({ formatting: color }: { formatting?: number }) => {
      if (color === undefined) return
      this.#usedTeamColors.add(color)
      // Name tag plugins create teams as players join. Clear the slot, or the team's members would see the objective.
      if (this.#listeners.get(this.#objectivesByColor.get(color) ?? '')?.size) this.#setDisplaySlot(color)
    })
    client.on('scoreboard_score', (packet: { itemName: string; scoreName: string; value: number }) => {
      for (const listener of this.#listeners.get(packet.scoreName) ?? []) listener(packet.itemName, packet.value)
    })
    client.on('reset_score', (packet: { entity_name: string; objective_name?: string }) => {
      for (const [objective, listeners] of this.#listeners) {
        if (objective !== (packet.objective_name ?? objective)) continue
        for (const listener of listeners) listener(packet.entity_name, 0)
      }
    })
  }

  /** Returns an unsubscribe function. `listener` is not called if no slot is free, or once a team uses its colour. */
  watch(objective: string, listener: ScoreListener, send: (command: string) => void): () => void {
    const listeners = this.#listeners.getOrInsert(objective, new Set()).add(listener)
    this.#send = send

    const freeColors = [...TEAM_COLORS.keys()].filter((index) => !this.#usedTeamColors.has(index))
    const color =
      freeColors.find((index) => this.#objectivesByColor.get(index) === objective) ??
      freeColors.find((index) => !this.#objectivesByColor.has(index))
    if (color !== undefined) {
      // The server sends all scores of an objective only when it becomes displayed, so clear the slot first.
      if (this.#objectivesByColor.has(color)) this.#setDisplaySlot(color)
      this.#setDisplaySlot(color, objective)
    }
    return () => {
      listeners.delete(listener)
      if (listeners.size === 0 && color !== undefined) this.#objectivesByColor.delete(color)
    }
  }

  /** Displays `objective` in the sidebar of `color`, or clears that slot if `objective` is omitted. */
  #setDisplaySlot(color: number, objective = ''): void {
    this.#send?.(`scoreboard objectives setdisplay sidebar.team.${TEAM_COLORS[color]} ${objective}`.trimEnd())
    if (objective) this.#objectivesByColor.set(color, objective)
    else this.#objectivesByColor.delete(color)
  }
}
