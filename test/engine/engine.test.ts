import { describe, expect, test } from 'vitest'
import { createBreakEvent, createEngine, createKillEvent } from './fixtures.ts'

describe('Engine.getLoot', () => {
  const pity = [{ rarity: 'rare', hard: 10 }]

  test('returns the same pools for an odds query as for a recorded event', () => {
    const engine = createEngine({ pity })
    const query = engine.getLoot({ kind: 'kill', mob: 'zombie', at: 0 })
    const { direct, sources, pities } = engine.getLoot(createKillEvent('zombie'))
    expect(query.pools).toHaveLength(2)
    expect(query.pools[0]).toBe(direct[0])
    expect(query.pools[1]).toBe(sources[0])
    expect([query.pities, pities]).toEqual([pity, pity])
  })

  test('skips the player and world lists when the context has no player and no place', () => {
    const emptyWhitelist = { whitelist: true, names: [] }
    const engine = createEngine({ players: emptyWhitelist, worlds: emptyWhitelist })
    expect(engine.getLoot({ kind: 'kill', mob: 'zombie', at: 0 }).pools).toHaveLength(2)
    expect(engine.getLoot(createKillEvent('zombie')).pools).toEqual([])
  })

  test("keeps a block's yield but not its sources in an excluded world", () => {
    const engine = createEngine({ worlds: { whitelist: false, names: ['minecraft:overworld'] } })
    const { direct, sources } = engine.getLoot(createBreakEvent('diamond_ore'))
    expect([direct.length, sources.length]).toEqual([1, 0])
  })
})
