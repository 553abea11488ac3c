import { type Card, type CardBatch, MOB_GROUPS, type Series } from '../../engine/cards/rules.ts'
import { isItem } from '../../minecraft/registry.ts'
import { checkPlaceholders } from '../check-placeholders.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { IdRegistry } from '../id-registry.ts'
import { checkIdInVersion, formatUnknownId } from '../minecraft-ids.ts'
import { CARD_DEFINITIONS_DIRECTORY, CARD_FILES } from '../paths.ts'
import { formatSuggestion } from '../suggest.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import { type CardFields, cardsSchema, customTypesSchema, raritiesSchema, type RarityFields } from './data-schemas.ts'
import { createDefaultSeries, readSeries } from './read-series.ts'

/** The cards, rarities and series. References in other config files are checked against these. */
export class CardDefinitions {
  readonly rarities: Map<string, RarityFields>
  readonly series: Map<string, Series>
  readonly cards: Card[] = []
  readonly rarityIds: IdRegistry
  readonly seriesIds: IdRegistry
  /** False if an error may have excluded some cards, in which case unknown-card reports are unreliable. */
  isComplete: boolean
  readonly #typeLabels: Map<string, string>
  readonly #hasSeriesFile: boolean
  readonly #typesCursor: YamlCursor
  readonly #raritiesCursor: YamlCursor
  readonly #seriesCursor: YamlCursor
  readonly #defaultMaterial: string
  readonly #minecraftVersion?: string
  readonly #cardsById = new Map<string, Card[]>()
  readonly #seriesByRarity = new Map<string, Set<string>>()
  readonly #cardCursors = new Map<string, YamlCursor>()

  constructor(directory: ConfigDirectory, material: string, timeZone: string, minecraftVersion?: string) {
    const rarities = directory.readFile(CARD_FILES.rarities, raritiesSchema)
    this.#raritiesCursor = rarities.cursor.at('rarities')
    this.rarities = new Map(rarities.value.rarities)
    this.rarityIds = new IdRegistry('rarity', 'unknown-rarity', this.rarities, rarities.cursor.at('rarities'))
    for (const [id, { name = id, rewards }] of this.rarities) {
      checkPlaceholders(rewards, rarities.cursor.at('rarities', id, 'rewards'))
      if (name !== id)
        rarities.cursor
          .at('rarities', id, 'name')
          .warn('bad-value', `The rarity's id is its key, "${id}". Make "name" the same, or remove it.`)
    }

    const series = readSeries(directory, timeZone)
    this.series = new Map(series.value.map((entry) => [entry.id, entry]))
    this.seriesIds = new IdRegistry('series', 'unknown-series', this.series, series.cursor)
    this.#seriesCursor = series.cursor
    this.#hasSeriesFile = directory.has(CARD_FILES.series)

    const types = directory.readFile(CARD_FILES.types, customTypesSchema)
    this.#typesCursor = types.cursor
    this.#typeLabels = new Map([
      ...MOB_GROUPS.map((group) => [group, group.charAt(0).toUpperCase() + group.slice(1)] as const),
      ...types.value.rest.map(([id, type]) => [id, type['display-name'] ?? id] as const),
    ])
    this.#defaultMaterial = material
    this.#minecraftVersion = minecraftVersion

    this.isComplete = rarities.cursor.isValid && series.cursor.isValid
    for (const file of directory.listYamlFiles(CARD_DEFINITIONS_DIRECTORY)) {
      const { value, cursor } = directory.readFile(file, cardsSchema)
      this.isComplete &&= cursor.isValid
      for (const [rarity, cards] of value.cards) {
        const rarityCursor = cursor.at('cards', rarity)
        if (!this.rarityIds.checkId(rarity, rarityCursor.key)) this.isComplete = false
        for (const [id, fields] of cards)
          this.#addCard({ rarity, id }, fields, rarityCursor.at(id), rarities.cursor.at('rarities', rarity).spelling)
      }
    }
  }

  /** Returns the cards with this `id`, in all rarities and series. */
  findById(id: string): readonly Card[] {
    return this.#cardsById.get(id) ?? []
  }

  /** Whether the series is active, always or on a schedule. */
  isEverActive(series: string): boolean {
    return Boolean(this.series.get(series)?.active)
  }

  /** Returns where the price `key` of `card` is set: on the card if it has one, and otherwise on its rarity. */
  getPriceCursor({ rarity, series, id }: Card, key: 'buy-price' | 'sell-price'): YamlCursor {
    const cursor = this.#cardCursors.get(JSON.stringify([rarity, series, id]))!.at(key)
    return cursor.exists ? cursor : this.#raritiesCursor.at(rarity, key)
  }

  /** Reports a batch whose rarity or series is unknown, or that matches no card. */
  checkBatch({ rarity, series }: Omit<CardBatch, 'count'>, cursor: YamlCursor): void {
    const idChecks = [
      this.rarityIds.checkId(rarity, cursor),
      series === undefined || this.seriesIds.checkId(series, cursor),
    ]
    const seriesWithCards = [...(this.#seriesByRarity.get(rarity) ?? [])]
    const hasCards = seriesWithCards.some((id) => (series === undefined ? this.isEverActive(id) : id === series))
    if (idChecks.every(Boolean) && this.isComplete && !hasCards) {
      const message = `There is no ${rarity} card in ${series ? `the series "${series}"` : 'an active series'}. Add one, or change this setting.`
      cursor.warn('empty-rarity', message)
    }
  }

  #addCard(
    { rarity, id }: { rarity: string; id: string },
    fields: CardFields,
    cursor: YamlCursor,
    raritySpelling = rarity,
  ): void {
    const series = this.#resolveSeries(fields, cursor)
    if (series === undefined) return
    const cardKey = JSON.stringify([rarity, series, id])
    const duplicate = this.#cardCursors.get(cardKey)
    if (duplicate) {
      const message = `The ${rarity} card "${id}" is already in this series, at ${duplicate.source.name}:${duplicate.line}. Rename or remove one.`
      return cursor.key.error('duplicate-card', message)
    }
    this.#cardCursors.set(cardKey, cursor)

    const type = this.#typeLabels.get(fields.type)
    if (type === undefined && this.#typesCursor.isValid) {
      const message = `Unknown type "${fields.type}", shown as Passive.${formatSuggestion(fields.type, this.#typeLabels.keys())}`
      cursor.at('type').warn('unknown-type', message)
    }
    const spelling = {
      rarity: raritySpelling,
      series: this.#seriesCursor.at(series).spelling ?? series,
      id: cursor.spelling ?? id,
    }
    const card: Card = {
      rarity,
      series,
      id,
      spelling: spelling.rarity === rarity && spelling.series === series && spelling.id === id ? undefined : spelling,
      name: fields['display-name'] ?? id,
      type: type ?? 'Passive',
      hasShiny: fields['has-shiny-version'],
      material: readMaterial(fields.material, cursor.at('material'), this.#defaultMaterial, this.#minecraftVersion),
      info: fields.info,
      about: fields.about,
      modelData: fields['custom-model-data'] || undefined,
      buyPrice: fields['buy-price'] ?? this.rarities.get(rarity)?.['buy-price'],
      sellPrice: fields['sell-price'] ?? this.rarities.get(rarity)?.['sell-price'],
    }
    this.cards.push(card)
    this.#cardsById.getOrInsertComputed(id, () => []).push(card)
    this.#seriesByRarity.getOrInsertComputed(rarity, () => new Set()).add(series)
  }

  #resolveSeries({ series }: CardFields, cursor: YamlCursor): string | undefined {
    if (!this.#hasSeriesFile) {
      const id = series ?? 'default'
      if (!this.series.has(id)) this.series.set(id, createDefaultSeries(id))
      return id
    }
    if (series === undefined)
      cursor.key.warn('no-series', 'This card has no "series", so it is left out. Give it one from series.yml.')
    else if (!this.seriesIds.checkId(series, cursor.at('series'))) this.isComplete = false
    return series
  }
}

/** Returns a card's item id, or `fallback` if `material` is missing, unknown or a plugin item (`plugin:id`). */
export function readMaterial(
  material: string | undefined,
  cursor: YamlCursor,
  fallback: string,
  minecraftVersion?: string,
): string {
  if (material === undefined) return fallback
  if (isItem(material)) {
    checkIdInVersion('item', material, cursor, minecraftVersion)
    return material
  }
  if (material.includes(':')) {
    const message = `"${material}" is another plugin's item, so ${fallback} is used. Name a vanilla item, with custom-model-data.`
    cursor.warn('unknown-item', message)
  } else {
    cursor.error('unknown-item', formatUnknownId('item', material))
  }
  return fallback
}
