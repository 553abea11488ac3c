import { afterEach, expect, test, vi } from 'vitest'
import { ClickRateLimiter } from '../../src/ui/player-session.ts'
import { UiFixture } from './fixture.ts'

afterEach(() => void vi.useRealTimers())

async function createFixtureWithTwoPlayers() {
  const fixture = await UiFixture.open()
  const [alex, sam] = [fixture.join('Alex'), fixture.join('Sam')]
  for (const client of [alex, sam]) fixture.give(client, { kind: 'lucky', tier: 'common', count: 9 })
  await Promise.all([alex.waitForMessage('[Tap]'), sam.waitForMessage('[Tap]')])
  return { fixture, alex, sam }
}

test('ignores a forged or expired score and another player’s score, and still opens the menu', async () => {
  const { fixture, alex, sam } = await createFixtureWithTwoPlayers()
  const [usedButton, siblingButton] = [alex.findButton('[Tap]'), alex.findButton('[Open all]')]
  await alex.sendCommand(usedButton)
  const preRestartButton = alex.findButton('[Tap]')
  const eventCount = fixture.eventCount
  const forgedCommands = [0, -1, 2, 2 ** 31 - 1, -(2 ** 31)].map((score) => `trigger dropwright set ${score}`)
  for (const command of [...forgedCommands, usedButton, siblingButton, sam.findButton('[Tap]')])
    expect(await alex.sendCommand(command)).toBe('')
  await fixture.restart()
  alex.spans.length = 0
  await alex.waitForMessage('Yours to open')
  expect(await alex.sendCommand(preRestartButton)).toBe('')
  expect(fixture.eventCount).toBe(eventCount)
  expect(await alex.openMenu()).toContain('Lucky drops: 9')
})

test('re-enables a trigger that was disabled without a score change when it sends new buttons', async () => {
  const { fixture, alex } = await createFixtureWithTwoPlayers()
  await alex.sendCommand('trigger dropwright add 0')
  fixture.give(alex, { kind: 'pack', pack: 'starter-pack', count: 1 })
  await alex.waitForMessage('Starter Pack')
  expect(await alex.click('[Open pack]')).toContain('You opened')
})

test('a flood of clicks sends few commands, and other players still get replies', async () => {
  const { fixture, alex, sam } = await createFixtureWithTwoPlayers()
  const initialCount = fixture.sentCommands.length
  for (let score = 2; score < 500; score++) await alex.sendCommand(`trigger dropwright set ${score}`, 0)
  expect(fixture.sentCommands.length - initialCount).toBeLessThan(25)
  expect(await sam.sendCommand(sam.findButton('[Tap]'), 0)).toContain('●')
})

test('replies to a rate-limited click immediately, and delays only its buttons', async () => {
  const { alex } = await createFixtureWithTwoPlayers()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  for (const label of ['[Tap]', '[Tap]', '[Tap]', '[Tap]', '[Tap]', '[Open]']) {
    expect(await alex.sendCommand(alex.findButton(label), 0)).toMatch(/\[(Tap|Open)\]/)
  }
  const usedButton = alex.findButton('[Tap]')
  expect(await alex.sendCommand(usedButton, 0)).toMatch(/● ○ ○ ○ ○[^[]*$/)
  expect(alex.findButton('[Tap]')).toBe(usedButton)
  vi.advanceTimersByTime(1250)
  expect(await alex.click('[Tap]')).toContain('● ● ○ ○ ○')
})

test.each([20, 16])(
  'ClickRateLimiter keeps the spam counter below the kick threshold at %i ticks per second',
  (ticksPerSecond) => {
    const limiter = new ClickRateLimiter()
    // The server's spam counter rises by 20 per command and falls by 1 per tick. It kicks at 200.
    let [nowMs, spamCounter, maxSpamCounter] = [0, 0, 0]
    for (let click = 0; click < 1000; click++) {
      limiter.recordClick(nowMs)
      maxSpamCounter = Math.max(maxSpamCounter, (spamCounter += 20))
      const delayMs = limiter.getDelayMs(nowMs)
      spamCounter = Math.max(0, spamCounter - Math.floor((delayMs * ticksPerSecond) / 1000))
      nowMs += delayMs
    }
    expect(maxSpamCounter + 2 * 20).toBeLessThan(200)
  },
)

test('polls for clicks if a sidebar plugin suppresses score packets', async () => {
  const fixture = await UiFixture.open()
  fixture.server.world.removeAllListeners('scoreboardPacket')
  const alex = fixture.join()
  await alex.sendCommand('trigger dropwright')
  await alex.waitForMessage('[Album]')
  expect(fixture.loggedErrors).toEqual([expect.stringContaining('sidebar plugin')])
})
