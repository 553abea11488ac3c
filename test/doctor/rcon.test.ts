import { describe, expect, test, vi } from 'vitest'
import { replaceInDataPack } from '../support/replace-in-data-pack.ts'
import { createItemReward } from '../support/rewards.ts'
import { countItems } from '../support/server-fixture.ts'
import {
  createDoctorFixture,
  createRconSettings,
  DATA_PACK,
  listChecksWithStatus,
  PASSWORD_VARIABLE,
  RCON_OPTIONS,
  runChecks,
  runChecksAndAssertUnchanged,
} from './fixture.ts'

vi.stubEnv(PASSWORD_VARIABLE, RCON_OPTIONS.password)

describe('over RCON', () => {
  async function createFixtureWithPlayer(dataPack) {
    const fixture = await createDoctorFixture({ datapacks: [dataPack], rcon: RCON_OPTIONS })
    const alex = fixture.sandbox.simulatePlayer('Alex')
    fixture.sandbox.console('item replace entity Alex container.0 with paper 3')
    await fixture.sandbox.ticks(2)
    return { fixture, alex, options: { settings: createRconSettings(fixture), player: 'alex', actionTimeoutMs: 0 } }
  }

  test('runs the round trip with a named player, and leaves their inventory unchanged', async () => {
    const { fixture, options } = await createFixtureWithPlayer(DATA_PACK)
    const results = await runChecksAndAssertUnchanged(fixture, options)
    expect(listChecksWithStatus(results, 'failed')).toEqual([])
    expect(results['round-trip']).toMatchObject({
      status: 'ok',
      message: expect.stringContaining('read it back (glint, identity)'),
    })
    expect((await runChecks(fixture, { ...options, player: 'Sam' }))['round-trip']).toMatchObject({
      status: 'failed',
      message: 'Sam is not online.',
    })
  })

  test('the round trip detects a data pack that ignores watermarks', async () => {
    const { fixture, alex, options } = await createFixtureWithPlayer(
      replaceInDataPack(DATA_PACK, '[tag=$(prefix)$(from)]', '[tag=!$(prefix)]'),
    )
    expect((await runChecks(fixture, options))['round-trip'].message).toContain('a second time')
    expect(alex.player.inventory.stacks).toMatchObject([{ id: 'paper', count: 3 }])
  })

  test('detects a data pack that was installed while the empty server was paused', async () => {
    const fixture = await createDoctorFixture({ pauseWhenEmptySeconds: 0.1, rcon: RCON_OPTIONS })
    await fixture.sandbox.ticks(2)
    fixture.sandbox.setDatapacks([DATA_PACK])
    fixture.sandbox.console('reload')
    expect((await runChecks(fixture, { settings: createRconSettings(fixture) })).pack.status).toBe('ok')
  })

  test('fails without the data pack, and warns of TradingCards', async () => {
    const fixture = await createDoctorFixture({ profile: 'paper', rcon: RCON_OPTIONS, quirks: { tradingCards: true } })
    const results = await runChecksAndAssertUnchanged(fixture, { settings: createRconSettings(fixture) })
    expect(listChecksWithStatus(results, 'failed')).toEqual(['pack'])
    expect(listChecksWithStatus(results, 'warning')).toEqual(['trading-cards'])
    expect(results.logs.fix).toContain('broadcast-rcon-to-ops')
  })

  test('fails the controller check, and a running controller keeps its lease', async () => {
    const fixture = await createDoctorFixture({ datapacks: [DATA_PACK], rcon: RCON_OPTIONS })
    // The first tick loads the data pack, which ends any lease.
    await fixture.sandbox.ticks(1)
    const controller = await fixture.connectController({ settings: createRconSettings(fixture) })
    const onDisconnected = vi.fn()
    controller.on('disconnected', onDisconnected)
    expect(listChecksWithStatus(await runChecks(fixture, { settings: createRconSettings(fixture) }), 'failed')).toEqual(
      ['controller'],
    )
    const alex = await fixture.joinPlayer('Alex', controller)
    controller.give('Alex', [createItemReward('emerald')])
    await controller.settled()
    expect(countItems(alex, 'emerald')).toBe(1)
    expect(onDisconnected).not.toHaveBeenCalled()
  })
})
