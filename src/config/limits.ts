/** The upper limits of a config. A value above its limit is an error. The validation reference lists them. */
export const LIMITS = {
  fileBytes: 4 * 2 ** 20,
  decksBytes: 16 * 2 ** 20,
  pictureBytes: 8 * 2 ** 20,
  /** The width and the height of a card's picture, in pixels. */
  pictureSide: 2048,
  nesting: 32,
  /** Values that aliases expand to, in one file. */
  aliasedValues: 100_000,
  idLength: 64,
  textLength: 2000,
  /** Any count in a Fortune formula. */
  formulaCount: 256,
  dropsPerBlock: 16,
  /** Cards in one line of a pack, an upgrade or a reward, and rolls of a pool. */
  cardCount: 256,
  /** The capacity of a player's inventory. */
  itemCount: 36 * 64,
  /** A price in the shop, or one gift of coins. */
  coins: 1e9,
  /** The distinct ranks and biomes of all modifiers, as one list. It must fit in the data pack's filter. */
  watchedNamesLength: 5000,
  clicks: 100,
  tiers: 50,
  weight: 1e15,
} as const
