import { lineY } from '@observablehq/plot'
import { formatNumber } from '../../common/format.ts'
import type { Engine } from '../../engine/engine.ts'
import { FORTUNE_LEVELS } from '../../engine/fortune/formulas.ts'
import { NATURAL_DROPS } from '../../engine/fortune/natural-drops.ts'
import type { BlockYield } from '../../engine/fortune/rules.ts'
import { computeOdds } from '../../engine/odds/odds.ts'
import {
  renderChart,
  type Html,
  markup,
  PALETTE,
  renderPanel,
  renderSection,
  renderSwatch,
  renderTable,
} from './html.ts'

const LEVEL_NAMES = ['0', 'I', 'II', 'III']

/** The mean item count at each Fortune level. */
interface MeanCounts {
  ours: number[]
  vanilla: number[]
}

interface YieldGroup extends MeanCounts {
  items: Set<string>
  blocks: Set<string>
  inGame: boolean
}

/** Groups blocks with equal mean counts into one chart. Omits items whose count is constant and equal to vanilla's. */
function groupYields(engine: Engine, yields: readonly BlockYield[], at: number): YieldGroup[] {
  const groups = new Map<string, YieldGroup>()
  for (const { block } of yields) {
    const meansByLevel = FORTUNE_LEVELS.map(
      (fortune) => computeOdds(engine, { kind: 'break', block, fortune }, at).means ?? {},
    )
    for (const item of Object.keys(meansByLevel[0]!)) {
      const ours = meansByLevel.map((means) => means[item]!.ours)
      const vanilla = meansByLevel.flatMap((means) => means[item]!.vanilla ?? [])
      if (vanilla.length > 0 && new Set([...ours, ...vanilla]).size === 1) continue
      const curves = { ours, vanilla, inGame: NATURAL_DROPS.get(block)?.alwaysDrops ?? false }
      const group = groups.getOrInsertComputed(JSON.stringify(curves), () => ({
        ...curves,
        items: new Set<string>(),
        blocks: new Set<string>(),
      }))
      group.items.add(item)
      group.blocks.add(block)
    }
  }
  return [...groups.values()]
}

function renderYieldPanel({ items, blocks, inGame, ours, vanilla }: YieldGroup): Html {
  const title = [...items].join(', ')
  const lines = renderChart(`Mean ${title} per break, by Fortune level`, {
    width: 316,
    height: 84,
    margin: 6,
    marginLeft: 44,
    x: { axis: null },
    y: { zero: true, nice: true, grid: true, ticks: 2, tickSize: 0, label: null },
    marks: [
      lineY(vanilla, { stroke: PALETTE.vanilla, strokeDasharray: '3 4', marker: 'dot' }),
      lineY(ours, { stroke: PALETTE.ours, strokeWidth: 2, marker: 'dot' }),
    ],
  })
  const createRow = (label: Html, means: number[]): (Html | string)[] => [
    label,
    ...means.map((mean) => formatNumber(mean)),
  ]
  const rows = [
    createRow(renderSwatch(PALETTE.ours, 'ours'), ours),
    createRow(renderSwatch(PALETTE.vanilla, 'vanilla'), vanilla),
  ]
  return renderPanel(title, [
    markup`<p class="blocks">${[...blocks].join(', ')}</p>`,
    lines,
    renderTable(['Fortune', ...LEVEL_NAMES], rows),
    !inGame && markup`<p class="note">Drops naturally in game</p>`,
  ])
}

export function renderYieldsSection(engine: Engine, yields: readonly BlockYield[], at: number): Html {
  return renderSection(
    'Fortune yields',
    'The mean count per break at each Fortune level, beside Java Edition’s own.',
    markup`<div class="grid yields">${groupYields(engine, yields, at).map(renderYieldPanel)}</div>`,
  )
}
