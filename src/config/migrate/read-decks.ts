import { isMap, isScalar, type ParsedNode } from 'yaml'
import type { Card } from '../../engine/cards/rules.ts'
import type { CardKey } from '../../engine/rewards.ts'
import { normalizeId } from '../../minecraft/ids.ts'
import type { Diagnostic } from '../diagnostics.ts'
import { LIMITS } from '../limits.ts'
import { CONFIG_VERSION, listSchema, objectSchema, recordSchema } from '../schema/collections.ts'
import { booleanSchema, nameSchema, patternSchema, rejectValue } from '../schema/scalars.ts'
import { readYaml } from '../yaml/read-yaml.ts'
import type { SourceFile } from '../yaml/source-file.ts'

/** The number of copies of one card that one player owns, summed over all decks. */
export interface ImportedCardCount {
  uuid: string
  card: CardKey
  shiny: boolean
  total: number
}

const UUID = /^([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})$/

const deckEntrySchema = nameSchema.transform((input, context) => {
  const [rarity, id, amount = '', shinyText, series, ...extra] = input.split(',').map(normalizeId)
  const shiny = booleanSchema.safeParse(shinyText).data
  if (!rarity || !id || !/^\d{1,9}$/.test(amount) || shiny === undefined || extra.length > 0) {
    return rejectValue(
      context,
      'bad-value',
      `"${input}" does not have the form rarity,card,amount,shiny,series. Write it like common,zombie,3,false,default.`,
    )
  }
  return { rarity, id, amount: Number(amount), shiny, series }
})

const decksSchema = objectSchema({
  ...CONFIG_VERSION,
  decks: objectSchema({
    inventories: recordSchema(
      recordSchema(listSchema(deckEntrySchema)),
      patternSchema(UUID, 'Each key under "inventories" must be a player\'s UUID.'),
    ),
  }),
})

/** An upgrade can leave `Decks` beside `decks`. The plugin then ignores it, and its cards may have been copied. */
function removeSupersededDecks(root: ParsedNode | null, source: SourceFile): void {
  if (!isMap(root) || !root.has('decks')) return
  const oldPair = root.items.find(({ key }) => isScalar(key) && key.value === 'Decks')
  if (!oldPair) return
  root.delete('Decks')
  const message =
    '"Decks" is from an older TradingCards, and is skipped because the plugin now reads only "decks". To credit its cards, move the lines that are not already there under "decks", and import again.'
  source.report(oldPair.key.range[0], 'warning', 'unknown-key', message)
}

/** Reads each player's cards from TradingCards' decks.yml, including deck 0, the collector book. */
export function readDecks(path: string, cards: readonly Card[], diagnostics: Diagnostic[]): ImportedCardCount[] {
  const file = readYaml(path, decksSchema, {
    diagnostics,
    maxBytes: LIMITS.decksBytes,
    editRoot: removeSupersededDecks,
  })
  const byId = new Map<string, Card[]>()
  for (const card of cards) byId.getOrInsertComputed(card.id, () => []).push(card)
  const counts = new Map<string, ImportedCardCount>()
  const skipped = new Set<string>()

  for (const [player, decks] of file?.value.decks.inventories ?? []) {
    const uuid = player.replace(UUID, '$1-$2-$3-$4-$5')
    for (const [deck, entries] of decks) {
      entries.forEach(({ rarity, id, amount, shiny, series }, index) => {
        // Older plugin versions wrote no series.
        const [match, otherMatch] = (byId.get(id) ?? []).filter(
          (card) => card.rarity === rarity && (!series || card.series === series),
        )
        if (match && !otherMatch) {
          const card = { rarity, series: match.series, id }
          const key = JSON.stringify([uuid, card, shiny])
          counts.set(key, { uuid, card, shiny, total: amount + (counts.get(key)?.total ?? 0) })
          return
        }
        const name = `${rarity} card "${id}"${series ? ` in the series "${series}"` : ''}`
        if (skipped.has(name)) return
        skipped.add(name)
        const reason = otherMatch
          ? `Several series have a ${name}. Add the series to such lines`
          : `The config has no ${name}. Add it`
        file?.cursor
          .at('decks', 'inventories', player, deck, index)
          .warn('unknown-card', `${reason} and import again. Until then, every copy of it is skipped.`)
      })
    }
  }
  return [...counts.values()].filter(({ total }) => total > 0)
}
