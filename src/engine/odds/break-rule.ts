import { DropwrightError } from '../../common/error.ts'
import type { Engine } from '../engine.ts'
import { NATURAL_DROPS } from '../fortune/natural-drops.ts'
import type { BlockYield } from '../fortune/rules.ts'
import type { BreakSubject } from './subject.ts'

/** Silk Touch does not change the drops of these blocks, nor those of crops. */
const GRASSES = ['short_grass', 'fern']

export interface BreakRule {
  yields: BlockYield
  /** Whether the break can win lucky drops and packs. */
  isEligible: boolean
  note?: string
}

/** Returns the yield that applies to a break: the configured one or, where that does not apply, the vanilla one. */
export function getBreakRule(engine: Engine, { block, silkTouch, vanilla }: BreakSubject): BreakRule {
  const naturalDrop = NATURAL_DROPS.get(block)
  const configuredYield = vanilla ? undefined : engine.findYield(block)
  const yields = configuredYield ?? naturalDrop
  if (!yields) {
    if (engine.getLoot({ kind: 'break', block, fortune: 0 }).sources.length > 0) {
      return {
        yields: { block, drops: [] },
        isEligible: !silkTouch && !vanilla,
        note: `The figures leave out what ${block} itself drops.`,
      }
    }
    throw new DropwrightError('no-yield', `Fortune does not affect ${block}, so it drops as it does in vanilla.`)
  }
  if (silkTouch) {
    const blockItself: BlockYield = {
      block,
      drops: [{ item: block.replace(/_plant$/, ''), amount: { formula: 'uniform', min: 1, max: 1 } }],
    }
    const ignoresSilkTouch = naturalDrop?.ripeAge !== undefined || GRASSES.includes(block)
    const note = "A break with Silk Touch earns no rewards, so these are the server's own drops."
    return { yields: naturalDrop && ignoresSilkTouch ? naturalDrop : blockItself, isEligible: false, note }
  }
  if (vanilla) return { yields, isEligible: false }
  if (!configuredYield)
    return {
      yields,
      isEligible: true,
      note: `The config sets no yield for ${block}, so these are vanilla's odds.`,
    }
  if (naturalDrop?.alwaysDrops) return { yields, isEligible: true }
  const note = `A break of ${block} may drop nothing, so Dropwright cannot confirm it. In the game it drops naturally, and these odds do not apply.`
  return { yields, isEligible: true, note }
}
