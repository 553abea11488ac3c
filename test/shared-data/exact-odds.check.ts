import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { testGoodnessOfFit } from '../../src/audit/statistics/goodness-of-fit.ts'
import { type ConfigOverrides, requireConfig } from '../../src/config/load.ts'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import type { Distribution } from '../../src/engine/distribution.ts'
import { Engine } from '../../src/engine/engine.ts'
import * as formulas from '../../src/engine/fortune/formulas.ts'
import { computeOdds, type TableMap } from '../../src/engine/odds/odds.ts'
import type { Subject } from '../../src/engine/odds/subject.ts'
import { closeTo } from '../engine/close-to.ts'

const FORMULAS = { ...formulas }

interface ExactOdds {
  kill: TableMap
  luckySimple: TableMap
  luckyAdvanced: TableMap
  break: Record<string, Record<string, TableMap>>
}

interface Histogram {
  formula: 'weighted' | 'binomial' | 'discrete' | 'bonusChanceDivisor' | 'bonusChanceFixed'
  arguments: [number, number]
  level: number
  counts: Record<string, number>
}

const readJsonFile = <Data>(file: string): Data =>
  JSON.parse(readFileSync(join(import.meta.dirname, '../../../shared/data', file), 'utf8'))
const exactOdds = readJsonFile<ExactOdds>('exact-odds.json')
const histograms = readJsonFile<Histogram[]>('pocketmine-histograms.json')

const createDefaultEngine = (overrides?: ConfigOverrides) => new Engine(requireConfig(SHIPPED_CONFIGS, overrides).rules)
const simpleEngine = createDefaultEngine()
const advancedEngine = createDefaultEngine({ 'lucky-drops/chances.yml': { mode: 'advanced' } })
const pocketMineEngine = createDefaultEngine({ 'fortune.yml': { preset: 'pocketmine' } })
const computeTables = (subject: Subject, engine = simpleEngine) => computeOdds(engine, subject, 0).tables
const MOB_BY_GROUP: Record<string, string> = {
  hostile: 'zombie',
  neutral: 'wolf',
  passive: 'cow',
  boss: 'wither',
}

test.each(Object.entries(exactOdds.kill))('rarity odds of a %s kill match the reference', (group, odds) => {
  expect(computeTables({ kind: 'kill', mob: MOB_BY_GROUP[group]! }).rarity).toEqual(closeTo(odds))
})

test.each(Object.keys(exactOdds.luckySimple))(
  'rarity odds of a %s lucky drop match the reference in both modes',
  (tier) => {
    expect(computeTables({ kind: 'lucky', tier }).rarity).toEqual(closeTo(exactOdds.luckySimple[tier]!))
    expect(computeTables({ kind: 'lucky', tier }, advancedEngine).rarity).toEqual(
      closeTo(exactOdds.luckyAdvanced[tier]!),
    )
  },
)

test.each(Object.entries(exactOdds.break))('yield odds of %s match the reference', (block, levels) => {
  for (const [level, items] of Object.entries(levels)) {
    const expected = Object.entries(items).map(([item, odds]) => [item, closeTo(odds)])
    expect(computeTables({ kind: 'break', block, fortune: Number(level) }, pocketMineEngine)).toEqual(
      Object.fromEntries(expected),
    )
  }
})

function findRejectedHistograms(levelOffset: number): string[] {
  const verdicts = testGoodnessOfFit(
    histograms.map(({ formula, arguments: parameters, level, counts }) => {
      const distribution: Distribution<number | boolean> = FORMULAS[formula](level + levelOffset, ...parameters)
      const observed = new Map(Object.entries(counts))
      const trials = [...observed.values()].reduce((a, b) => a + b)
      const expected = new Map([...distribution].map(([value, chance]) => [String(Number(value)), chance * trials]))
      return {
        scope: formula,
        name: `${level}: ${parameters.join()}`,
        per: 'event',
        trials,
        observed,
        expected,
      }
    }),
  )
  expect(verdicts).toHaveLength(histograms.length)
  return verdicts.filter(({ passed }) => !passed).map(({ scope, name }) => `${scope} ${name}`)
}

test("PocketMine's histograms fit the five formulas at their Fortune level, and not at the next level", () => {
  expect(findRejectedHistograms(0)).toEqual([])
  expect(findRejectedHistograms(1).length).toBeGreaterThan(0.85 * histograms.length)
})
