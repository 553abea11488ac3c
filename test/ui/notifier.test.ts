import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { BONUS_CHECK_INTERVAL_MS } from '../../src/ui/notifier.ts'
import { createCardRewards, createKill } from '../rewards/helpers.ts'
import { UiFixture } from './fixture.ts'

describe('Notifier', () => {
  test('announces a rare card to all players, unless it was a gift', async () => {
    const fixture = await UiFixture.open()
    const [alex, sam] = [fixture.join('Alex'), fixture.join('Sam')]
    fixture.give(sam, createCardRewards(fixture.rewardService, 'legendary')[0]!)
    fixture.rewardService.rollEvent(createKill(alex.player, { mob: 'wither' }))
    await Promise.all([sam.waitForMessage('★ Alex found'), alex.waitForMessage('New card!')])
    expect(alex.chat).not.toContain('Sam')
  })

  test('tells players when a scheduled bonus begins and ends, and tells a newcomer that it is on', async () => {
    vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'], now: new Date('2027-01-08T17:59:30Z') })
    onTestFinished(() => vi.useRealTimers())
    const schedule = { type: 'DAILY', 'active-from': '18:00', 'active-until': '19:00' }
    const overrides = { 'rules.yml': { modifiers: [{ name: 'Happy <red>hour', schedule, multiplier: 2 }] } }
    const fixture = await UiFixture.open(overrides)
    const alex = fixture.join('Alex')
    vi.advanceTimersByTime(30_000 + BONUS_CHECK_INTERVAL_MS)
    await alex.waitForMessage('Happy <red>hour has begun: drop chances are ×2!')
    await fixture.join('Sam').waitForMessage('Happy <red>hour is on')
    fixture.reload(overrides)
    vi.advanceTimersByTime(3_600_000)
    await alex.waitForMessage('Happy <red>hour has ended.')
    expect(alex.chat.match(/has begun|has ended/g)).toEqual(['has begun', 'has ended'])
  })

  test('thousands of kills over the farm limit produce one warning', async () => {
    const fixture = await UiFixture.open()
    const alex = fixture.join()
    const rollKills = (killCount: number) =>
      Array.from({ length: killCount }, () => fixture.rewardService.rollEvent(createKill(alex.player)))
    rollKills(2000)
    await alex.waitForMessage('drops are paused')
    rollKills(10)
    fixture.give(alex, { kind: 'pack', pack: 'starter-pack', count: 1 })
    await alex.waitForMessage('Starter Pack')
    expect(alex.chat.match(/drops are paused/g)).toHaveLength(1)
    expect(fixture.sentCommands.length).toBeLessThan(80)
  })
})
