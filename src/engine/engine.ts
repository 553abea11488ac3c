import { DropwrightError } from '../common/error.ts'
import { CardCatalog } from './cards/card-catalog.ts'
import { applyPity, getApplicablePities } from './cards/pity.ts'
import { type Card, type Pity, isAllowedByList } from './cards/rules.ts'
import { Shop } from './cards/shop.ts'
import { Distribution } from './distribution.ts'
import type { ExclusionReason, KillEvent, LootContext, LuckyDrop, OpenEvent, Outcome, RollEvent } from './events.ts'
import { MAX_FORTUNE } from './fortune/formulas.ts'
import type { BlockYield } from './fortune/rules.ts'
import { createYieldLoot } from './fortune/yields.ts'
import { type Loot, createPool, isGuaranteed, rollLoot, withChance } from './loot.ts'
import { TierProgression } from './lucky/tier-progression.ts'
import { ModifierSet, MultiplierCache, type Multipliers, NO_MULTIPLIERS } from './modifiers.ts'
import type { Random } from './random.ts'
import type { CardKey } from './rewards.ts'
import { ANY_FISH, type Rules, type RewardSource } from './rules.ts'

/** The pools that apply to one event. */
export interface EventLoot {
  /** Every pool, in the order in which it is rolled: `direct`, then `sources`. */
  pools: Loot
  /** The event's own drop: a kill's one card pool, a block's yield, or the contents of a pack or a prize. */
  direct: Loot
  /** The pools of `rules.sources`, which give lucky drops, packs and particular cards. */
  sources: Loot
  /** The pity rules whose counters the event advances. */
  pities: readonly Pity[]
  /** The modifiers that the pools already include. */
  multipliers: Multipliers
  /** Why the card pool is absent. Except for `toggle` and `player-list`, it removes the sources too. */
  exclusion?: ExclusionReason
}

type ContextOfKind<Kind> = Extract<LootContext, { kind: Kind }>

const NO_LOOT: Loot = []

function createEventLoot(
  direct: Loot,
  sources = NO_LOOT,
  multipliers = NO_MULTIPLIERS,
  pities: readonly Pity[] = [],
): EventLoot {
  return { pools: [...direct, ...sources], direct, sources, pities, multipliers }
}

/** Rolls events under one set of rules. Distributions are built on first use and cached. */
export class Engine {
  readonly rules: Rules
  readonly catalog: CardCatalog | undefined
  readonly shop: Shop | undefined
  readonly progression: TierProgression | undefined
  readonly modifiers: ModifierSet
  readonly #yields: Map<string, BlockYield>
  readonly #yieldLoot = new Map<BlockYield, Loot[]>()
  readonly #sourceLoot = new MultiplierCache<string, Loot>()

  constructor(rules: Rules) {
    this.rules = rules
    this.catalog = rules.cards && new CardCatalog(rules.cards)
    this.shop = this.catalog?.rules.hasShop ? new Shop(this.catalog) : undefined
    this.progression =
      rules.lucky &&
      new TierProgression(
        rules.lucky,
        (prize, at) => prize.kind !== 'card' || isGuaranteed(this.#getPrizeLoot({ kind: 'prize', prize, at })),
      )
    this.modifiers = new ModifierSet(rules.modifiers, rules.regions)
    this.#yields = new Map(rules.fortune?.yields.map((blockYield) => [blockYield.block, blockYield]))
  }

  /**
   * Rolls `event`. The same rules, event and seed always give the same outcome, as plain JSON data. Throws a
   * DropwrightError for a pack, an upgrade or a lucky drop that the rules do not have, so that the caller can roll back
   * its payment.
   */
  roll(event: RollEvent, random: Random): Outcome {
    switch (event.kind) {
      case 'kill':
        return this.#rollKill(event, random)
      case 'break':
      case 'fish':
      case 'chest':
      case 'pack':
      case 'upgrade':
        return { rewards: rollLoot(this.getLoot(event).pools, random) }
      case 'tap': {
        const drop = this.requireProgression().getTapDistribution(event.drop).sample(random)
        return { rewards: [], drop: { ...drop } }
      }
      case 'open':
        return this.#openLuckyDrop(event, random)
      case 'sale':
      case 'purchase':
        if (!this.shop) throw new DropwrightError('not-for-sale', 'This config has no shop.')
        return this.shop.getOutcome(event)
      case 'grant':
        return { rewards: event.rewards }
      case 'revocation':
        return { rewards: [] }
    }
  }

  /**
   * Decides which pools apply in `context`. The live roll, the odds, the simulation and the audit all call this,
   * so they cannot disagree. Throws a DropwrightError for a pack or an upgrade that the rules do not have.
   */
  getLoot(context: LootContext): EventLoot {
    switch (context.kind) {
      case 'kill':
        return this.#getKillLoot(context)
      case 'break':
        return this.#addSources(
          context,
          context.block,
          context.droppedNaturally ? NO_LOOT : this.#getYieldLoot(context.block, context.fortune),
        )
      case 'fish':
        return this.#addSources(context, ANY_FISH)
      case 'chest':
        return this.#addSources(context, context.table)
      case 'pack':
        return createEventLoot(this.#getPackLoot(context.pack, context.at))
      case 'upgrade':
        return createEventLoot(this.#getUpgradeLoot(context.upgrade, context.at))
      case 'prize':
        return createEventLoot(this.#getPrizeLoot(context))
    }
  }

  findCard(key: CardKey): Card | undefined {
    return this.catalog?.findCard(key)
  }

  /** Returns the cards that can drop at `at`, in milliseconds since 1970. */
  getActiveCards(at: number): readonly Card[] {
    return this.catalog?.getActiveSet(at).activeCards ?? []
  }

  /** Whether the world list allows `dimension`, such as `minecraft:the_nether`. */
  allowsDimension(dimension: string): boolean {
    return !this.rules.cards || isAllowedByList(this.rules.cards.worlds, dimension)
  }

  isReadyToOpen(drop: LuckyDrop): boolean {
    return this.progression?.isReadyToOpen(drop) ?? false
  }

  /** Returns the configured yield of `block`. A block without one drops naturally. */
  findYield(block: string): BlockYield | undefined {
    return this.#yields.get(block)
  }

  requireProgression(): TierProgression {
    if (!this.progression) throw new DropwrightError('no-lucky-drops', 'This config has no lucky drops.')
    return this.progression
  }

  #getYieldLoot(block: string, fortune: number): Loot {
    const blockYield = this.findYield(block)
    if (!blockYield) return NO_LOOT
    const level = Math.min(fortune, MAX_FORTUNE)
    const lootByLevel = this.#yieldLoot.getOrInsertComputed(blockYield, () => [])
    return (lootByLevel[level] ??= createYieldLoot(blockYield, level))
  }

  #getPackLoot(id: string, at: number): Loot {
    const pack = this.rules.cards?.packs.find((candidate) => candidate.id === id)
    if (!pack || !this.catalog) throw new DropwrightError('unknown-pack', `There is no booster pack "${id}".`)
    return this.catalog.getActiveSet(at).getBatchLoot(pack.content)
  }

  /** As in TradingCards, the result of an upgrade is never shiny. */
  #getUpgradeLoot(id: string, at: number): Loot {
    const upgrade = this.rules.cards?.upgrades.find((candidate) => candidate.id === id)
    if (!upgrade || !this.catalog) throw new DropwrightError('unknown-upgrade', `There is no upgrade "${id}".`)
    return this.catalog.getActiveSet(at).getBatchLoot([upgrade.result], false)
  }

  #getKillLoot(context: ContextOfKind<'kill'>): EventLoot {
    const exclusion = this.#findExclusion(context)
    if (exclusion) return { ...createEventLoot(NO_LOOT), exclusion }
    const { catalog } = this
    const { mob, player, paused } = context
    const multipliers = this.modifiers.getMultipliers(context)
    const sources = this.#getSourceLoot('kill', mob, multipliers.sources)
    if (!catalog) return createEventLoot(NO_LOOT, sources, multipliers)
    if (paused || (player && !isAllowedByList(catalog.rules.players, player.name)))
      return { ...createEventLoot(NO_LOOT, sources, multipliers), exclusion: paused ?? 'player-list' }
    const pool = catalog.getKillPool(context, multipliers.cards)
    // PvP kills do not count toward pity.
    const pities = mob === 'player' ? [] : getApplicablePities(pool, catalog.rules.pity)
    return createEventLoot([pool], sources, multipliers, pities)
  }

  /** Returns `direct`, which no modifier changes, with the sources of `target`. */
  #addSources(context: ContextOfKind<'break' | 'fish' | 'chest'>, target: string, direct = NO_LOOT): EventLoot {
    const exclusion = this.#findExclusion(context)
    if (exclusion) return { ...createEventLoot(direct), exclusion }
    // Looting applies only to kills, although observers report the held item's level for every event.
    const multipliers = this.modifiers.getMultipliers(context.looting ? { ...context, looting: 0 } : context)
    return createEventLoot(direct, this.#getSourceLoot(context.kind, target, multipliers.sources), multipliers)
  }

  #getPrizeLoot({ prize, at }: ContextOfKind<'prize'>): Loot {
    if (prize.kind !== 'card') return [createPool(Distribution.certain(prize))]
    return this.catalog?.getActiveSet(at).getBatchLoot([prize]) ?? NO_LOOT
  }

  #getSourceLoot(kind: RewardSource['on'], target: string, multiplier: number): Loot {
    return this.#sourceLoot.get(`${kind} ${target}`, multiplier, () =>
      this.rules.sources
        .filter((source) => source.on === kind && source.targets.includes(target))
        .map(({ chance, reward }) => createPool(withChance(chance * multiplier, Distribution.certain(reward)))),
    )
  }

  /** Returns why the event can win no cards, lucky drops or packs, if so. A block's yield does not depend on this. */
  #findExclusion(context: ContextOfKind<RewardSource['on']>): ExclusionReason | undefined {
    const { dimension = context.place?.dimension } = context
    if (dimension !== undefined && !this.allowsDimension(dimension)) return 'world-list'
    if (context.kind === 'break') return undefined
    if (context.kind !== 'kill') return context.paused
    const { mob, mobName, player, fromSpawner, byWolf, paused } = context
    if (byWolf && this.rules.ignoreWolfKills) return 'wolf'
    if (mob === 'player' && player !== undefined && mobName === player.name) return 'self-kill'
    if (fromSpawner && this.rules.cards?.blockSpawnerMobs) return 'spawner'
    return paused === 'toggle' ? undefined : paused
  }

  #rollKill(event: KillEvent, random: Random): Outcome {
    const { pools, pities } = this.getLoot(event)
    const outcome = { rewards: rollLoot(pools, random) }
    if (!this.catalog || pities.length === 0) return outcome
    return applyPity(outcome, pities, event.droughts, this.catalog.getActiveSet(event.at), random)
  }

  #openLuckyDrop(event: OpenEvent, random: Random): Outcome {
    const progression = this.requireProgression()
    if (!progression.isReadyToOpen(event.drop)) {
      throw new DropwrightError('not-ready', 'A lucky drop cannot be opened before its last tap.')
    }
    const drop = progression.normalize(event.drop)
    const tier = progression.getTier(drop)
    const prizeIndex = progression.getPrizeDistribution(tier, event.at).sample(random)
    if (prizeIndex === undefined) return { rewards: [], drop }
    const { pools } = this.getLoot({ kind: 'prize', prize: tier.prizes[prizeIndex]!.prize, at: event.at })
    return { rewards: rollLoot(pools, random), drop, prize: prizeIndex }
  }
}
