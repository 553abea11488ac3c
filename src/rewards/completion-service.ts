import type { Engine } from '../engine/engine.ts'
import type { GrantEvent, Player } from '../engine/events.ts'
import { type CardKey, type CardReward, getCardPath } from '../engine/rewards.ts'
import { type AlbumEntry, isPermanent } from '../ledger/album-store.ts'
import type { CardGroup } from '../ledger/completion-store.ts'
import type { Ledger } from '../ledger/ledger.ts'

/** What completion needs of the reward service. */
interface CompletionContext {
  readonly engine: Engine
  rollEvent(event: GrantEvent): unknown
  emit(name: 'completed', player: Player, group: CardGroup): unknown
}

/** Returns the distinct rarities and series of `cards`. */
function listGroups(cards: readonly CardKey[]): CardGroup[] {
  return (['rarity', 'series'] as const).flatMap((kind) =>
    Array.from(new Set(cards.map((card) => card[kind])), (id) => ({ kind, id })),
  )
}

/**
 * Records and rewards the completion of rarities and series. A group is checked only when it gains a card, so a set
 * that shrank completes nothing.
 */
export class CompletionService {
  readonly #ledger: Ledger
  readonly #context: CompletionContext
  readonly #seriesSizes = new WeakMap<Engine, Map<string, number>>()

  constructor(ledger: Ledger, context: CompletionContext) {
    this.#ledger = ledger
    this.#context = context
  }

  /** Returns the cards that the config lacks, although the operator has not confirmed their removal. */
  listMissingCards(): CardKey[] {
    return this.#ledger.cardSet.list().filter((card) => !this.#context.engine.findCard(card))
  }

  /** Call it in the transaction that adds `cards`, which the album lacked, after all of them are added. */
  handleNewCards(player: Player, cards: readonly CardKey[], time: number): void {
    for (const group of listGroups(cards)) {
      // Comparing counts is much cheaper than listing the album, and rules out a completion for most finds.
      if (this.#ledger.album.countEntries(player.uuid, group) >= this.#countCards(group, time))
        this.#rewardIfComplete(player, group, time)
    }
  }

  /** Records the groups that the imported `cards` complete. `grantPendingRewards` pays their rewards later. */
  handleImportedCards(uuid: string, cards: readonly CardKey[]): void {
    for (const group of listGroups(cards))
      if (this.#findRequiredEntries(uuid, group, Date.now())) this.#ledger.completions.record(uuid, group, false)
  }

  /** Pays for the completions that were recorded without a reward, if they have one now and are still complete. */
  grantPendingRewards(player: Player): void {
    for (const group of this.#ledger.completions.listUnrewarded(player.uuid)) {
      if (this.#getCommands(group).length > 0)
        this.#ledger.transaction(() => this.#rewardIfComplete(player, group, Date.now()))
    }
  }

  #rewardIfComplete(player: Player, group: CardGroup, time: number): void {
    const { album, completions } = this.#ledger
    const entriesByCard = this.#findRequiredEntries(player.uuid, group, time)
    const commands = this.#getCommands(group)
    if (!entriesByCard || !completions.record(player.uuid, group, commands.length > 0)) return
    this.#ledger.afterCommit(() => this.#context.emit('completed', player, group))
    if (commands.length === 0) return

    // A card that counts only through a deposit keeps one copy in the album, so the set cannot be paid for again.
    const bound = entriesByCard
      .filter((entries) => !entries.some(isPermanent))
      .map((entries): CardReward => {
        const { rarity, series, id, shiny } = entries.find((entry) => !entry.shiny) ?? entries[0]!
        return { kind: 'card', rarity, series, id, shiny, count: 1 }
      })
    for (const card of bound) album.bind(player.uuid, card)
    this.#context.rollEvent({
      kind: 'grant',
      player,
      at: Date.now(),
      reason: 'completion',
      rewards: [{ kind: 'command', commands, source: 'console' }],
      ...(bound.length > 0 && { bound }),
    })
  }

  /**
   * Returns the album entries of each card that `group` requires, or undefined if the player lacks one. A rarity
   * requires its cards that are active at `time`, and a series all of its cards. Both require their missing cards.
   */
  #findRequiredEntries(uuid: string, { kind, id }: CardGroup, time: number): AlbumEntry[][] | undefined {
    const { engine } = this.#context
    const isInGroup = (card: CardKey): boolean => card[kind] === id
    const cards = (kind === 'rarity' ? engine.getActiveCards(time) : (engine.rules.cards?.cards ?? [])).filter(
      isInGroup,
    )
    if (cards.length === 0) return undefined
    const entriesByPath = Map.groupBy(this.#ledger.album.listEntries(uuid), getCardPath)
    const getEntries = (card: CardKey): AlbumEntry[] | undefined => entriesByPath.get(getCardPath(card))
    if (!cards.every(getEntries)) return undefined
    const entriesByCard = [...cards, ...this.listMissingCards().filter(isInGroup)].map(getEntries)
    return entriesByCard.every((entries) => entries !== undefined) ? entriesByCard : undefined
  }

  #countCards({ kind, id }: CardGroup, time: number): number {
    const { engine } = this.#context
    if (kind === 'rarity')
      return engine.catalog?.getActiveSet(time).getDistribution({ rarity: id }, false).values.length ?? 0
    return this.#seriesSizes
      .getOrInsertComputed(engine, () => new Map())
      .getOrInsertComputed(id, () => engine.rules.cards?.cards.filter(({ series }) => series === id).length ?? 0)
  }

  #getCommands({ kind, id }: CardGroup): string[] {
    const { rarities = [], series = [] } = this.#context.engine.rules.cards ?? {}
    return (kind === 'rarity' ? rarities : series).find((group) => group.id === id)?.completionCommands ?? []
  }
}
