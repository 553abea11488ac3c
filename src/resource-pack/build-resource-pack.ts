import { hash } from 'node:crypto'
import { strToU8, zipSync } from 'fflate'
import { DropwrightError } from '../common/error.ts'
import { formatCount } from '../common/format.ts'
import { CARD_FILES } from '../config/paths.ts'
import type { Card, CardRules } from '../engine/cards/rules.ts'
import { getCardPath } from '../engine/rewards.ts'
import type { Rules } from '../engine/rules.ts'
import type { Dialect } from '../minecraft/dialect.ts'
import { hasOwnModelData } from '../minecraft/generated-model-data.ts'
import { createItemData } from '../minecraft/items.ts'
import type { CardArt } from './card-art.ts'
import { applyFoil, createCardTexture, MAX_TEXTURE_SIZE } from './card-picture.ts'
import { FACE_SIZE } from './draw-card-face.ts'
import {
  type CardModel,
  createFlatModel,
  createItemDefinition,
  createOverridesModel,
  FLAT_ITEMS,
} from './item-models.ts'
import { canSelectByComponent, createMetadata } from './pack-format.ts'
import { encodePng } from './png.ts'
import { MAX_PACK_BYTES, type PackFiles, parsePackFile } from './read-base-pack.ts'

/** Above this many cards, pictures are reduced to `FACE_SIZE`, because all textures share one atlas in the client. */
const MAX_FULL_SIZE_CARDS = 1000
/** A zip without the Zip64 extension has a 16-bit entry count. */
const MAX_FILE_COUNT = 65_535

export interface ResourcePack {
  zip: Uint8Array
  cardCount: number
  /** Why some cards are left out. */
  warnings: string[]
}

/** Builds the resource pack on top of `baseFiles`, the operator's own. Equal arguments always give the same bytes. */
export function buildResourcePack(
  rules: CardRules,
  art: CardArt,
  dialect: Dialect,
  baseFiles: PackFiles = {},
): ResourcePack {
  if (!canSelectByComponent(dialect) && rules.cards.some(({ modelData }) => modelData === undefined)) {
    const message = `Minecraft ${dialect.version} selects a card's picture by number. Set "generate-model-data: true" in ${CARD_FILES.general}, and run this command again.`
    throw new DropwrightError('no-model-data', message)
  }
  const getItemPath = (item: string): string =>
    `assets/minecraft/${dialect.modelDataLists ? 'items' : 'models/item'}/${item}.json`
  const warnings: string[] = []
  const cards = selectCards(rules, (item) => FLAT_ITEMS.has(item) || getItemPath(item) in baseFiles, warnings)
  const ambiguousCards = findAmbiguousCards(cards, dialect, warnings)
  const maxSize = cards.length > MAX_FULL_SIZE_CARDS ? FACE_SIZE : MAX_TEXTURE_SIZE
  const files: PackFiles = { 'pack.mcmeta': encodeJson(createMetadata(dialect)), ...baseFiles }

  const addCard = (card: Card): CardModel[] => {
    const texture = createCardTexture(card, rules, art, maxSize)
    // A card id may have characters that a resource location may not.
    const name = `${card.id.replaceAll(/[^a-z\d_-]/g, '_')}_${hash('sha1', getCardPath(card)).slice(0, 12)}`
    return (card.hasShiny ? [false, true] : [false]).map((shiny) => {
      const path = `item/card/${name}${shiny ? '_shiny' : ''}`
      files[`assets/dropwright/textures/${path}.png`] = encodePng(shiny ? applyFoil(texture) : texture, 0)
      files[`assets/dropwright/models/${path}.json`] = encodeJson(createFlatModel(`dropwright:${path}`))
      const modelData = shiny || ambiguousCards.has(card) ? undefined : card.modelData
      const { components } = createItemData(
        { ...card, kind: 'card', shiny, count: 1 },
        { cards: rules } as Rules,
        dialect,
      )!
      return { location: `dropwright:${path}`, customData: components.custom_data!, modelData }
    })
  }
  for (const [item, itemCards] of Map.groupBy(cards, ({ material }) => material)) {
    const models = itemCards.flatMap(addCard)
    // An overlay directory of the operator's pack may have its own version of the item's file.
    const overlayPaths = Object.keys(baseFiles).filter((path) => path.endsWith(`/${getItemPath(item)}`))
    for (const path of [getItemPath(item), ...overlayPaths]) {
      const base = parsePackFile(baseFiles, path)
      files[path] = encodeJson(
        dialect.modelDataLists
          ? createItemDefinition(item, models, canSelectByComponent(dialect), base)
          : createOverridesModel(item, models, base),
      )
    }
  }
  return { zip: createZip(files), cardCount: cards.length, warnings }
}

/** Returns the cards that the pack draws, sorted by path. A card with its own number belongs to the operator's pack. */
function selectCards(rules: CardRules, isKnownItem: (item: string) => boolean, warnings: string[]): Card[] {
  const {
    own = [],
    known = [],
    unknown = [],
  } = Object.groupBy(rules.cards, (card) =>
    hasOwnModelData(card) ? 'own' : isKnownItem(card.material) ? 'known' : 'unknown',
  )
  if (own[0]) {
    warnings.push(
      `Left out ${formatCount(own.length, 'card')} with custom-model-data, such as ${getCardPath(own[0])}. Pass the pack that has their models with --merge.`,
    )
  }
  for (const [item, cards] of Map.groupBy(unknown, ({ material }) => material)) {
    warnings.push(
      `Left out ${formatCount(cards.length, 'card')} with the material ${item}, whose vanilla model Dropwright does not know. Use paper, or pass a pack that defines ${item} with --merge.`,
    )
  }
  if (known.length === 0) throw new DropwrightError('no-cards', ['There is no card to draw.', ...warnings].join(' '))
  return known.toSorted((left, right) => (getCardPath(left) < getCardPath(right) ? -1 : 1))
}

/** Returns the cards that share a generated number. Renumbering one would change the items that players hold. */
function findAmbiguousCards(cards: Card[], dialect: Dialect, warnings: string[]): Set<Card> {
  const groups = Map.groupBy(
    cards.filter(({ modelData }) => modelData),
    ({ material, modelData }) => `${material} ${modelData}`,
  )
  const collisions = [...groups.values()].filter((group) => group.length > 1)
  for (const group of canSelectByComponent(dialect) ? [] : collisions) {
    warnings.push(
      `${group.map(getCardPath).join(' and ')} have the same generated number, so they show no picture. Change the id of the card that no player has yet.`,
    )
  }
  return new Set(collisions.flat())
}

function encodeJson(value: object): Uint8Array {
  return strToU8(JSON.stringify(value))
}

function createZip(files: PackFiles): Uint8Array {
  const createError = (reason: string): DropwrightError =>
    new DropwrightError(
      'limit-exceeded',
      `The resource pack would have ${reason}. Use fewer cards, or merge a smaller pack.`,
    )
  const fileCount = Object.keys(files).length
  if (fileCount > MAX_FILE_COUNT) throw createError(`${fileCount} files, over the limit of ${MAX_FILE_COUNT}`)
  const zip = zipSync(files, { mtime: new Date(2000, 0) })
  if (zip.length > MAX_PACK_BYTES) throw createError(`more than the game's limit of ${MAX_PACK_BYTES / 2 ** 20} MiB`)
  return zip
}
