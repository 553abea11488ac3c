import type { LuckyDrop } from '../engine/events.ts'
import type { Tier } from '../engine/lucky/rules.ts'
import type { TierProgression } from '../engine/lucky/tier-progression.ts'
import { parseMiniMessage } from './mini-message.ts'
import { type Text, toSpans } from './text.ts'

export function formatTierName({ name, color }: Tier): Text {
  return toSpans(parseMiniMessage(name, { tc: { style: { color } } }), { color })
}

/** Fills in `display.name` and `display.lore` for `drop`. `progressBar` is the value of their `<progress>`. */
export function formatLuckyDrop(
  progression: TierProgression,
  drop: LuckyDrop,
): { name: Text; lore: Text[]; progressBar: Text } {
  const { display, progress, maxTaps } = progression.getDropType(drop)
  const tier = progression.getTier(drop)
  const remainingTaps = progression.isReadyToOpen(drop) ? 0 : Math.max(1, maxTaps - drop.taps)
  const usedTaps = maxTaps - remainingTaps
  const tierColor = { style: { color: tier.color } }
  const segments = Array.from({ length: maxTaps }, (_, index) =>
    index < usedTaps ? `<tc>${progress.filled}` : `<dark_gray>${progress.empty}`,
  )
  const placeholders = {
    tc: tierColor,
    tier: formatTierName(tier),
    progress: parseMiniMessage(segments.join(`<reset>${progress.separator}`), { tc: tierColor }),
    clicks: String(remainingTaps),
    used: String(usedTaps),
  }
  return {
    name: parseMiniMessage(display.name, placeholders),
    lore: display.lore.map((line) => parseMiniMessage(line, placeholders)),
    progressBar: placeholders.progress,
  }
}
