import { EventEmitter } from 'node:events'
import { DropwrightError } from '../common/error.ts'
import { Engine } from '../engine/engine.ts'
import type { GrantEvent, KillEvent, LuckyDrop, Player, RollEvent } from '../engine/events.ts'
import { isGuaranteed } from '../engine/loot.ts'
import { Random } from '../engine/random.ts'
import type { CardReward, Deliverable, Reward } from '../engine/rewards.ts'
import type { Rules } from '../engine/rules.ts'
import type { CardGroup } from '../ledger/completion-store.ts'
import type { Roll } from '../ledger/event-store.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { UnopenedCount } from '../ledger/unopened-store.ts'
import { getStackSize } from '../minecraft/registry.ts'
import { Collection } from './collection.ts'
import { CompletionService } from './completion-service.ts'
import { KillLimits } from './kill-limits.ts'

/** The dependencies of the per-player services. */
export interface RewardContext {
  ledger: Ledger
  rewardService: RewardService
}

/** What `spend` debits: cards from the album, one unopened booster pack, one lucky drop, or coins. */
type Cost =
  | { kind: 'cards'; cards: readonly CardReward[] }
  | { kind: 'pack'; pack: string }
  | { kind: 'lucky'; drop: LuckyDrop }
  | { kind: 'coins'; count: number }

/** Each event is emitted after its transaction commits. */
interface RewardServiceEvents {
  /** A roll's rewards were credited. */
  rolled: [Roll]
  /** A player found or deposited a card, or its shiny variant, that their album lacked. */
  discovered: [Player, CardReward]
  /** A player has collected every card of a rarity or a series. */
  completed: [Player, CardGroup]
}

/** Rolls events under the current rules, and credits their rewards in the same transaction. */
export class RewardService extends EventEmitter<RewardServiceEvents> {
  readonly completions: CompletionService
  readonly #ledger: Ledger
  #engine: Engine
  #configId: number
  #killLimits: KillLimits

  constructor(ledger: Ledger, rules: Rules) {
    super()
    this.#ledger = ledger
    this.completions = new CompletionService(ledger, this)
    this.#configId = ledger.configs.store(rules)
    ledger.cardSet.extend(rules.cards)
    this.#engine = new Engine(rules)
    this.#killLimits = new KillLimits(ledger, this.#engine)
  }

  /** The ledger's id of the active rules. */
  get configId(): number {
    return this.#configId
  }

  get engine(): Engine {
    return this.#engine
  }

  /** With `confirmsRemovals`, a card that `rules` lacks is no longer needed to complete its rarity or series. */
  setRules(rules: Rules, { confirmsRemovals = false } = {}): void {
    const configId = this.#ledger.configs.store(rules)
    this.#ledger.cardSet[confirmsRemovals ? 'replace' : 'extend'](rules.cards)
    this.#configId = configId
    this.#engine = new Engine(rules)
    this.#killLimits = new KillLimits(this.#ledger, this.#engine)
  }

  /** Rolls `event` and credits its rewards. The caller must have checked that `idempotencyKey` is unused. */
  rollEvent(event: RollEvent, idempotencyKey?: string): Roll {
    return this.#ledger.transaction(() => {
      const roll = this.#recordRoll(event, 'credited', idempotencyKey)
      this.#creditRoll(roll)
      return roll
    })
  }

  /** Rolls `event` and stores it as `held`. Nothing is credited until `finalizeRoll`. */
  holdRoll(event: RollEvent, key?: string): Roll {
    return this.#ledger.transaction(() => this.#recordRoll(event, 'held', key))
  }

  /** Credits a held roll if `isPaid`, and otherwise voids it. Does nothing if the roll is no longer `held`. */
  finalizeRoll(rollId: number, isPaid: boolean): void {
    this.#ledger.transaction(() => {
      const roll = this.#ledger.events.get(rollId)
      if (roll.status !== 'held') return
      this.#ledger.events.setStatus(rollId, isPaid ? 'credited' : 'void')
      if (isPaid) this.#creditRoll({ ...roll, status: 'credited' })
    })
  }

  /** Credits a fixed list of rewards, with no random draw. */
  grantRewards(player: Player, reason: GrantEvent['reason'], rewards: Reward[]): Roll {
    return this.rollEvent({ kind: 'grant', player, at: Date.now(), reason, rewards })
  }

  /** Debits `cost` and rolls `purchase` in one transaction. Throws, and changes nothing, if the player cannot pay. */
  spend(cost: Cost, purchase: RollEvent): Roll {
    return this.#ledger.transaction(() => {
      this.#debit(purchase.player, cost)
      return this.rollEvent(purchase)
    })
  }

  /** Whether the player's new cards are stored in the album rather than delivered as items. */
  storesCardsInAlbum({ uuid }: Player): boolean {
    return this.#ledger.profiles.get(uuid).toAlbum ?? this.#engine.rules.cards?.albumByDefault ?? false
  }

  getCollection({ uuid }: Player, time = Date.now()): Collection {
    return new Collection(this.#engine, this.#ledger.album.listEntries(uuid), time)
  }

  /** Returns the counts of the player's untapped lucky drops and unopened booster packs. */
  listUnopened({ uuid }: Player): UnopenedCount[] {
    return this.#ledger.unopened.list(uuid)
  }

  /** Returns all players' totals of the lucky drops and booster packs whose id is not in the current rules. */
  listOrphanedUnopened(): UnopenedCount[] {
    const { lucky, cards } = this.#engine.rules
    const definitions = { lucky: lucky?.tiers, pack: cards?.packs }
    return this.#ledger.unopened
      .listTotals()
      .filter(({ kind, id }) => !definitions[kind]?.some((definition) => definition.id === id))
  }

  #recordRoll(inputEvent: RollEvent, status: Roll['status'], idempotencyKey?: string): Roll {
    const id = this.#ledger.events.getNextId()
    this.#killLimits.invalidateIfRolledBack(id)
    const event = this.#addRollInputs(inputEvent, id)
    if ((event.kind === 'pack' || event.kind === 'upgrade') && !isGuaranteed(this.#engine.getLoot(event).pools))
      throw new DropwrightError('empty-prize', `Some cards of this ${event.kind} are missing or out of season.`)
    const outcome = this.#engine.roll(event, new Random(this.#ledger.getSeed(id)))
    const roll = { id, configId: this.#configId, event, outcome, status }
    this.#ledger.events.add(roll, idempotencyKey)
    if (outcome.droughts) this.#ledger.profiles.setMissCounts(event.player.uuid, outcome.droughts)
    return roll
  }

  /** Copies the ledger state that the roll depends on into `event`, so that an audit can replay the event alone. */
  #addRollInputs(event: RollEvent, eventId: number): RollEvent {
    // An event in creative mode counts toward no limit, and must keep that reason.
    if ('paused' in event && event.paused === 'creative') return event
    if (event.kind === 'fish' && this.#killLimits.exceedsFarmLimit(event, eventId))
      return { ...event, paused: 'farm-limit' }
    if (event.kind !== 'kill') return event
    const { cardsOn, droughts } = this.#ledger.profiles.get(event.player.uuid)
    const toggledEvent: KillEvent = cardsOn ? event : { ...event, paused: 'toggle' }
    const paused = this.#killLimits.recordKill(toggledEvent, eventId)
    if (paused) return { ...event, paused }
    return cardsOn && this.#engine.rules.cards?.pity.length ? { ...event, droughts } : toggledEvent
  }

  #debit({ uuid, name }: Player, cost: Cost): void {
    const { album, unopened } = this.#ledger
    const takeUnopened = (kind: 'lucky' | 'pack', id: string): void => {
      if (!unopened.take(uuid, kind, id)) throw new Error(`${name} has no unopened ${kind} with id "${id}"`)
    }
    switch (cost.kind) {
      case 'cards':
        return cost.cards.forEach((card) => album.remove(uuid, card))
      case 'pack':
        return takeUnopened('pack', cost.pack)
      case 'lucky':
        // From its first tap on, a drop is stored as the active drop instead of in the unopened counts.
        return cost.drop.taps === 0 ? takeUnopened('lucky', cost.drop.start) : unopened.setActiveDrop(uuid, undefined)
      case 'coins':
        return this.#ledger.coins.debit(uuid, cost.count)
      default:
        return cost satisfies never
    }
  }

  #creditRoll(roll: Roll): void {
    this.#ledger.afterCommit(() => this.emit('rolled', roll))
    const newCards: CardReward[] = []
    for (const reward of roll.outcome.rewards) {
      if (reward.kind !== 'card') this.#creditReward(roll, reward)
      else if (this.#creditCard(roll, reward)) newCards.push(reward)
    }
    if (newCards.length > 0) this.completions.handleNewCards(roll.event.player, newCards, roll.event.at)
  }

  #creditReward(roll: Roll, reward: Exclude<Reward, CardReward>): void {
    const { event } = roll
    switch (reward.kind) {
      case 'lucky':
        return this.#ledger.unopened.add(event.player.uuid, { ...reward, id: reward.tier })
      case 'pack':
        return this.#ledger.unopened.add(event.player.uuid, { ...reward, id: reward.pack })
      case 'coins':
        return this.#ledger.coins.credit(event.player.uuid, reward.count)
      case 'item':
      case 'command':
        return this.#enqueueDeliveries(roll, reward)
      default:
        return reward satisfies never
    }
  }

  /** Returns whether the album lacked both variants of `card`. */
  #creditCard(roll: Roll, card: CardReward): boolean {
    const { album } = this.#ledger
    const { player } = roll.event
    const reason = roll.event.kind === 'grant' ? roll.event.reason : undefined
    // The player already owned a withdrawn or returned card, so the album does not count it again.
    if (reason === 'withdrawal' || reason === 'return') {
      this.#enqueueDeliveries(roll, card)
      return false
    }
    const variants = album.listVariants(player.uuid, card)
    if (reason !== 'deposit') album.recordFind(player.uuid, card)
    if (reason === 'deposit' || this.storesCardsInAlbum(player)) album.deliver(roll.id, player.uuid, card)
    else this.#enqueueDeliveries(roll, card)
    if (!variants.includes(card.shiny)) this.#ledger.afterCommit(() => this.emit('discovered', player, card))
    return variants.length === 0
  }

  #enqueueDeliveries({ id, event }: Roll, reward: Deliverable): void {
    for (const delivery of splitIntoDeliveries(reward, this.#engine))
      this.#ledger.deliveries.enqueue(id, event.player.uuid, delivery)
  }
}

/** Splits `reward` so that each delivery is one item stack or one command. */
function splitIntoDeliveries(reward: Deliverable, engine: Engine): Deliverable[] {
  if (reward.kind === 'command') return reward.commands.map((command) => ({ ...reward, commands: [command] }))
  if (reward.count === 1) return [reward]
  const item = reward.kind === 'item' ? reward.item : engine.findCard(reward)?.material
  const size = item === undefined ? 1 : getStackSize(item)
  return Array.from({ length: Math.ceil(reward.count / size) }, (_, index) => ({
    ...reward,
    count: Math.min(size, reward.count - index * size),
  }))
}
