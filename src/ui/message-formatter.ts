import { findSingularKey, type MessageKey } from '../config/messages.ts'
import type { BoosterPack, CardBatch } from '../engine/cards/rules.ts'
import type { Tier, WeightedPrize } from '../engine/lucky/rules.ts'
import { createLuckyDrop } from '../engine/lucky/tier-progression.ts'
import type { CardKey, Reward } from '../engine/rewards.ts'
import type { CardGroup } from '../ledger/completion-store.ts'
import { formatCardTitle } from '../minecraft/card-text.ts'
import { parseColorCodes } from '../minecraft/color-codes.ts'
import { formatTierName } from '../minecraft/lucky-drop-text.ts'
import { parseMiniMessage } from '../minecraft/mini-message.ts'
import { isBlock } from '../minecraft/registry.ts'
import { joinText, toSpans, type Text } from '../minecraft/text.ts'
import type { Progress } from '../rewards/collection.ts'
import type { UiContext } from './ui-context.ts'

const BAR_SEGMENTS = 10

/** Formats message templates and the names of cards, packs and prizes, using the current rules and messages. */
export class MessageFormatter {
  readonly #context: UiContext

  constructor(context: UiContext) {
    this.#context = context
  }

  formatMessage(key: MessageKey, values: Record<string, Text | number> = {}): Text {
    const placeholders = Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'number' ? String(value) : value,
    ])
    const singularKey = (values.count ?? values.misses) === 1 ? findSingularKey(key) : undefined
    return parseMiniMessage(
      this.#context.getMessages()[singularKey ?? key],
      Object.fromEntries(placeholders) as Record<string, Text>,
    )
  }

  /** Returns at most `limit` lines. If `lines` is longer, the last line states how many were omitted. */
  truncateList(lines: readonly Text[], limit: number): Text[] {
    if (lines.length <= limit) return [...lines]
    return [...lines.slice(0, limit - 1), this.formatMessage('and-more', { count: lines.length - limit + 1 })]
  }

  formatQuantity(count: number, name: Text): Text {
    return count === 1 ? name : this.formatMessage('counted', { count, name })
  }

  /** The bar is full only if `found` equals `total`, and empty only if `found` is 0. */
  formatProgressBar({ found, total }: Progress): Text {
    const filledCount = found === 0 ? 0 : Math.max(1, Math.floor((BAR_SEGMENTS * found) / total))
    return Array.from({ length: BAR_SEGMENTS }, (_, index) =>
      this.formatMessage(index < filledCount ? 'bar-filled' : 'bar-empty'),
    )
  }

  formatCard(key: CardKey, shiny = false): Text {
    const { engine } = this.#context.rewardService
    const card = engine.findCard(key)
    return card && engine.rules.cards ? formatCardTitle(card, shiny, engine.rules.cards) : key.id
  }

  formatRarity(id: string): Text {
    const rarity = this.#context.rewardService.engine.rules.cards?.rarities.find((candidate) => candidate.id === id)
    return rarity ? parseColorCodes(rarity.color + rarity.name) : id
  }

  formatSeries(id: string): Text {
    const series = this.#context.rewardService.engine.rules.cards?.series.find((candidate) => candidate.id === id)
    return parseColorCodes(series?.name ?? id)
  }

  formatGroup({ kind, id }: CardGroup): Text {
    return kind === 'rarity' ? this.formatRarity(id) : this.formatSeries(id)
  }

  formatPack({ name, content }: BoosterPack): Text {
    return toSpans(parseColorCodes(name), {
      hover: joinText(
        content.map((batch) => this.formatBatch(batch)),
        '\n',
      ),
    })
  }

  formatBatch({ rarity, count, series }: CardBatch): Text {
    const values = { count, rarity: this.formatRarity(rarity) }
    return series === undefined
      ? this.formatMessage('batch', values)
      : this.formatMessage('batch-of-series', { ...values, series: this.formatSeries(series) })
  }

  formatTier(tier: Tier): Text {
    return formatTierName(tier)
  }

  /** Returns a translation key, which the client localizes. A block item uses its block's key, except for wheat. */
  formatItem(id: string): Text {
    return isBlock(id) && id !== 'wheat' ? this.formatBlock(id) : { translate: `item.minecraft.${id}` }
  }

  formatBlock(id: string): Text {
    return { translate: `block.minecraft.${id}` }
  }

  formatMob(id: string): Text {
    return { translate: `entity.minecraft.${id}` }
  }

  formatCoins(count: number): Text {
    return count === 1 ? this.formatMessage('coin') : this.formatMessage('coins', { count })
  }

  formatReward(reward: Reward): Text {
    switch (reward.kind) {
      case 'card':
        return this.formatQuantity(reward.count, this.formatCard(reward, reward.shiny))
      case 'lucky': {
        const tier = this.#context.rewardService.engine.progression?.getTier(createLuckyDrop(reward.tier))
        return this.formatQuantity(
          reward.count,
          this.formatMessage('lucky-drop', { tier: tier ? this.formatTier(tier) : reward.tier }),
        )
      }
      case 'pack': {
        const pack = this.#context.rewardService.engine.rules.cards?.packs.find(({ id }) => id === reward.pack)
        return this.formatQuantity(reward.count, pack ? this.formatPack(pack) : reward.pack)
      }
      case 'coins':
        return this.formatCoins(reward.count)
      case 'item':
      case 'command':
        return this.formatPrize(reward)
    }
  }

  formatPrize(prize: WeightedPrize['prize']): Text {
    if (prize.label) return parseMiniMessage(prize.label)
    if (prize.kind === 'command') return this.formatMessage('prize-command')
    if (prize.kind === 'item')
      return this.formatQuantity(prize.count, prize.name ? parseMiniMessage(prize.name) : this.formatItem(prize.item))
    const { rarity, series, id } = prize
    const card = this.#context.rewardService.engine.rules.cards?.cards.find(
      (candidate) =>
        candidate.id === id && candidate.rarity === rarity && candidate.series === (series ?? candidate.series),
    )
    return this.formatQuantity(
      prize.count,
      card ? this.formatCard(card) : this.formatMessage('prize-card', { rarity: this.formatRarity(rarity) }),
    )
  }
}
