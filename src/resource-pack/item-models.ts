import type { Snbt } from '../minecraft/snbt.ts'

/** One texture of the pack, and the two ways in which an item selects it. */
export interface CardModel {
  /** The resource location of both the model and its texture. */
  location: string
  customData: Snbt
  /** Absent for a shiny, which has the plain card's number, and if the card has no number that is its alone. */
  modelData?: number
}

type JsonObject = Record<string, unknown>

/**
 * Items whose vanilla model is one flat, untinted texture of the same name in every supported release. The pack
 * replaces the file of a card's item, so it must be able to reproduce that item's ordinary look.
 */
export const FLAT_ITEMS: ReadonlySet<string> = new Set(
  `paper map book knowledge_book name_tag painting item_frame leather feather flint brick nether_brick nether_star
   diamond emerald gold_ingot iron_ingot gold_nugget iron_nugget amethyst_shard echo_shard prismarine_shard`.split(
    /\s+/,
  ),
)

/** Returns `models/item/ITEM.json` for releases before 1.21.4. `base` is that file in the operator's pack. */
export function createOverridesModel(item: string, models: readonly CardModel[], base?: JsonObject): JsonObject {
  const vanillaLocation = `minecraft:item/${item}`
  const overrides = listThresholds(models).map(([threshold, location = vanillaLocation]) => ({
    predicate: { custom_model_data: threshold },
    model: location,
  }))
  // The last matching override applies, so the operator's follow ours.
  return {
    ...(base ?? createFlatModel(vanillaLocation)),
    overrides: overrides.concat((base?.overrides as typeof overrides | undefined) ?? []),
  }
}

/**
 * Returns `items/ITEM.json` for releases from 1.21.4. An item is matched by its `custom_data` if `selectsByCustomData`,
 * then by its generated number, and otherwise gets the model of `base`, which is that file in the operator's pack.
 */
export function createItemDefinition(
  item: string,
  models: readonly CardModel[],
  selectsByCustomData: boolean,
  base?: JsonObject,
): JsonObject {
  const vanillaModel = createModelReference(`minecraft:item/${item}`)
  const baseModel = base?.model ?? vanillaModel
  const thresholds = listThresholds(models)
  const entries = thresholds.map(([threshold, location], index) => ({
    threshold,
    model: location ? createModelReference(location) : index === thresholds.length - 1 ? baseModel : vanillaModel,
  }))
  const numberModel =
    entries.length > 0
      ? { type: 'minecraft:range_dispatch', property: 'minecraft:custom_model_data', entries, fallback: baseModel }
      : baseModel
  if (!selectsByCustomData) return { ...base, model: numberModel }
  const cases = models.map(({ customData, location }) => ({ when: customData, model: createModelReference(location) }))
  return {
    ...base,
    model: {
      type: 'minecraft:select',
      property: 'minecraft:component',
      component: 'minecraft:custom_data',
      cases,
      fallback: numberModel,
    },
  }
}

export function createFlatModel(textureLocation: string): JsonObject {
  return { parent: 'minecraft:item/generated', textures: { layer0: textureLocation } }
}

function createModelReference(location: string): JsonObject {
  return { type: 'minecraft:model', model: location }
}

/** A threshold matches every number from its own upwards, so each gap starts with an entry that has no location. */
function listThresholds(models: readonly CardModel[]): [threshold: number, location: string | undefined][] {
  const locations = new Map<number, string | undefined>()
  for (const { modelData, location } of models) {
    if (modelData !== undefined) locations.set(modelData, location).getOrInsert(modelData + 1, undefined)
  }
  return [...locations].toSorted(([left], [right]) => left - right)
}
