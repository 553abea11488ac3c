import { formatCount, formatNumber } from '../../common/format.ts'
import { Engine } from '../../engine/engine.ts'
import { listAppliedModifiers } from '../../engine/odds/applied-modifiers.ts'
import type { Rules } from '../../engine/rules.ts'
import type { CardArt } from '../../resource-pack/card-art.ts'
import type { AuditResult } from '../audit.ts'
import { renderCardsSection } from './cards-section.ts'
import { renderGallerySection } from './gallery-section.ts'
import { markup } from './html.ts'
import { renderRatesSection, renderVerdictSection } from './ledger-section.ts'
import { renderLuckySection } from './lucky-section.ts'
import { renderModifiersSection } from './modifiers-section.ts'
import { renderPacksSection } from './packs-section.ts'
import { renderSourcesSection } from './sources-section.ts'
import { STYLE } from './style.ts'
import { renderYieldsSection } from './yields-section.ts'

/** Says which modifiers the figures outside the Modifiers section include. */
function describeIncludedModifiers(engine: Engine, at: number): string {
  const included = listAppliedModifiers(engine.modifiers.getMultipliers({ at }))
    .map(({ name, multiplier }) => `${name} (× ${formatNumber(multiplier, 6)})`)
    .join(', ')
  return `${included && `The figures include ${included}. `}Modifiers for a rank, a location or Looting appear only under “Modifiers”.`
}

/** Renders a self-contained HTML page without scripts. `at` determines which schedules are active. */
export function renderReport(rules: Rules, at: number, audit?: AuditResult, art: CardArt = new Map()): string {
  const engine = new Engine(rules)
  const { catalog, progression } = engine
  const { modifiers = [] } = rules
  const packs = rules.cards?.packs ?? []
  const contents = [
    formatCount(engine.getActiveCards(at).length, 'active card'),
    formatCount(progression?.rules.tiers.length ?? 0, 'lucky tier'),
    formatCount(rules.fortune?.yields.length ?? 0, 'block yield'),
  ]
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Dropwright odds report</title>
<style>${STYLE}</style>
<header>
<h1><span>Dropwright</span> odds report</h1>
<p class="summary">Exact odds for ${contents.join(', ')}, on ${new Date(at).toISOString().slice(0, 16).replace('T', ' at ')} UTC. ${modifiers.length > 0 && describeIncludedModifiers(engine, at)}</p>
</header>
<main>
${audit && renderVerdictSection(audit)}
${catalog && renderCardsSection(engine, catalog, at)}
${rules.sources.length > 0 && renderSourcesSection(engine, at)}
${modifiers.length > 0 && renderModifiersSection(rules, modifiers, at)}
${packs.length > 0 && renderPacksSection(engine, packs, at)}
${progression && renderLuckySection(progression, at)}
${rules.fortune && renderYieldsSection(engine, rules.fortune.yields, at)}
${audit && renderRatesSection(audit)}
${catalog && renderGallerySection(catalog.rules, art)}
</main>
</html>
`.source
}
