import { Distribution } from '../distribution.ts'
import { NOTHING, type Pool, createPool, withChance } from '../loot.ts'
import { MultiplierCache } from '../modifiers.ts'
import { type CardKey, getCardPath } from '../rewards.ts'
import { ActiveCardSet, createCardReward } from './active-card-set.ts'
import { type Card, type CardRules, CHANCE_SCALE, type DropPool, MOB_GROUPS, type MobGroup } from './rules.ts'
import { isScheduled } from './schedule.ts'

const MINUTE_MS = 60_000

/** The mob that was killed, and the time of the kill. In PvP, `mob` is `player` and `mobName` is the victim's name. */
export interface Victim {
  mob: string
  mobName?: string
  at: number
}

/** Looks up cards, and the card pool of a kill. */
export class CardCatalog {
  readonly rules: CardRules
  readonly #activeSets = new Map<string, ActiveCardSet>()
  readonly #playerPools = new MultiplierCache<Card, Pool>()
  readonly #emptyPool = createPool(NOTHING)
  readonly #hasSchedules: boolean
  #cardsByPath: Map<string, Card> | undefined
  #lastLookup: { minute: number; activeSet: ActiveCardSet } | undefined

  constructor(rules: CardRules) {
    this.rules = rules
    this.#hasSchedules = rules.series.some(({ active }) => typeof active !== 'boolean')
  }

  findCard(key: CardKey): Card | undefined {
    this.#cardsByPath ??= new Map(this.rules.cards.map((card) => [getCardPath(card), card]))
    return this.#cardsByPath.get(getCardPath(key))
  }

  getActiveSet(at: number): ActiveCardSet {
    const minute = this.#hasSchedules ? Math.floor(at / MINUTE_MS) : 0
    if (this.#lastLookup?.minute !== minute) {
      const activeSeriesIds = this.rules.series
        .filter(({ active }) => (typeof active === 'boolean' ? active : isScheduled(active, at)))
        .map(({ id }) => id)
      const activeSet = this.#activeSets.getOrInsertComputed(
        JSON.stringify(activeSeriesIds),
        () => new ActiveCardSet(this.rules, new Set(activeSeriesIds)),
      )
      this.#lastLookup = { minute, activeSet }
    }
    return this.#lastLookup.activeSet
  }

  /** Returns the group of `mob`. `mob` may also be a group name, which is returned as it is. */
  getMobGroup(mob: string): MobGroup {
    const { mobGroups } = this.rules
    return Object.hasOwn(mobGroups, mob) ? mobGroups[mob]! : (MOB_GROUPS.find((group) => group === mob) ?? 'all')
  }

  /** Returns the pool that is configured for this mob, if any. A pool that matches `mobName` takes precedence. */
  findCustomPool({ mob, mobName }: Victim): DropPool | undefined {
    const { pools } = this.rules
    return (
      pools.find((pool) => pool.mob === mob && pool.mobName?.trim() === mobName?.trim()) ??
      pools.find((pool) => pool.mob === mob && pool.mobName === undefined)
    )
  }

  /** Returns a kill's card pool, with its drop chance × `multiplier`. Pools are cached, so they can serve as keys. */
  getKillPool(victim: Victim, multiplier = 1): Pool {
    if (victim.mob === 'player') return this.#getPlayerPool(victim.mobName ?? '', multiplier)
    const activeSet = this.getActiveSet(victim.at)
    const group = this.getMobGroup(victim.mob)
    const customPool = this.findCustomPool(victim)
    return customPool
      ? activeSet.getCustomPool(customPool, group, multiplier)
      : activeSet.getGroupPool(group, multiplier)
  }

  /** The PvP victim's card comes from the first rarity that has it, even if inactive, and is never shiny. */
  #getPlayerPool(name: string, multiplier: number): Pool {
    const { playerCards, rarities } = this.rules
    if (!playerCards) return this.#emptyPool
    const card = rarities
      .map(({ id: rarity }) => this.findCard({ rarity, series: playerCards.series, id: name.toLowerCase() }))
      .find((candidate) => candidate !== undefined)
    if (!card) return this.#emptyPool
    return this.#playerPools.get(card, multiplier, () =>
      createPool(
        withChance(
          (playerCards.chance / CHANCE_SCALE) * multiplier,
          Distribution.certain(createCardReward(card, false)),
        ),
      ),
    )
  }
}
