import { describe, expect, test } from 'vitest'
import { EventTables } from '../../src/audit/ledger/event-tables.ts'
import { simulate } from '../../src/audit/simulate.ts'
import { createRoller } from '../../src/audit/simulation/roller.ts'
import { type FrequencyTable, FrequencyCounter } from '../../src/audit/statistics/frequency-counter.ts'
import { Engine } from '../../src/engine/engine.ts'
import { computeOdds } from '../../src/engine/odds/odds.ts'
import type { Subject } from '../../src/engine/odds/subject.ts'
import { Random } from '../../src/engine/random.ts'
import { createKillEvent, RULES, createRules } from '../engine/fixtures.ts'

const ZOMBIE: Subject = { kind: 'kill', mob: 'zombie' }

describe('simulate', () => {
  const pools = [
    {
      mob: 'husk',
      minRolls: 0,
      maxRolls: 3,
      entries: [{ pick: 'rarity', id: 'common', weight: 1 } as const],
    },
  ]
  const rules = createRules({ pools, pity: [{ rarity: 'legendary', hard: 3 }] })

  test.each<Subject>([
    ZOMBIE,
    { kind: 'kill', mob: 'cow' },
    { kind: 'kill', mob: 'husk' },
    { kind: 'break', block: 'wheat', fortune: 2 },
    { kind: 'break', block: 'gravel' },
    { kind: 'lucky', tier: 'wood' },
    { kind: 'pack', pack: 'starter' },
  ])('%j fits its odds, in one draw or stage by stage', async (subject) => {
    for (const stepwise of [false, true]) {
      const { passed, tables } = await simulate(rules, subject, { trials: 10_000, seed: 1, stepwise })
      expect(passed).toBe(true)
      expect(Object.keys(tables)).toEqual(
        expect.arrayContaining(Object.keys(computeOdds(new Engine(rules), subject, 0).tables)),
      )
    }
  })

  test('with stepwise, gives the same results as Engine.roll on the same stream', () => {
    const [liveEngine, random] = [new Engine(rules), Random.fromSeed(1)]
    const [tables, counter] = [new EventTables(liveEngine), new FrequencyCounter()]
    for (let remaining = 2000, droughts = {}; remaining > 0; remaining--) {
      const event = createKillEvent('zombie', { droughts })
      const outcome = liveEngine.roll(event, random)
      counter.add(tables.getTables(event, outcome), outcome)
      droughts = outcome.droughts!
    }
    const roller = createRoller(liveEngine, ZOMBIE, 0, true)
    roller.roll(Random.fromSeed(1), 2000)
    const getObservedCounts = (frequencyTables: FrequencyTable[]) =>
      new Map(frequencyTables.map(({ name, observed }) => [name, observed]))
    expect(getObservedCounts(roller.getFrequencyTables())).toEqual(getObservedCounts(counter.getFrequencyTables()))
  })

  test('with pity, drops a rarity at its long-run rate', async () => {
    const softPityRules = createRules({ pity: [{ rarity: 'rare', soft: { after: 10, step: 0.05 } }] })
    const { tables } = await simulate(softPityRules, ZOMBIE, { trials: 1e6, seed: 1 })
    const { longRun } = computeOdds(new Engine(softPityRules), { kind: 'kill', mob: 'zombie' }, 0).pity!.rare!
    expect((tables.rarity!.rare! + tables['pity rare']!.added!) / 1e6 / longRun).toBeCloseTo(1, 2)
  })

  test('counts every trial, reports progress, and is reproducible from its seed', async () => {
    const progress: number[] = []
    const run = (seed: number) =>
      simulate(RULES, ZOMBIE, { trials: 5e6, seed, onProgress: (done) => progress.push(done) })
    const { tables } = await run(1)
    expect(progress).toEqual([2 ** 22, 5e6])
    expect(Object.values(tables.rarity!).reduce((a, b) => a + b)).toBe(5e6)
    expect((await run(1)).tables).toEqual(tables)
    expect((await run(2)).tables).not.toEqual(tables)
  })
})
