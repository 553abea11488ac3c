import { formatOneIn, formatPercent } from '../../common/format.ts'
import type { Engine } from '../../engine/engine.ts'
import { groupTargetsByChance } from '../../engine/odds/source-chances.ts'
import { type Html, markup, renderPanel, renderSection, renderTable } from './html.ts'
import { formatEvents, formatSourceReward } from './labels.ts'

export function renderSourcesSection(engine: Engine, at: number): Html {
  const { rules } = engine
  const rows = rules.sources.flatMap((source) =>
    Array.from(groupTargetsByChance(engine, source, { at }), ([chance, targets]) => {
      const events = formatEvents(rules, { on: source.on, targets })
      return [
        [
          formatSourceReward(rules, source),
          source.on === 'fish' || targets.every((target) => events.includes(target))
            ? markup`<small>${events}</small>`
            : markup`<details><summary>${events}</summary><p>${targets.join(', ')}</p></details>`,
        ],
        markup`${formatPercent(chance)}<small>${formatOneIn(chance)}</small>`,
      ]
    }),
  )
  return renderSection(
    'How lucky drops and packs are won',
    'Each source is rolled independently, so one event can win from several.',
    renderPanel('Sources', renderTable(['Reward and event', 'Chance'], rows)),
  )
}
