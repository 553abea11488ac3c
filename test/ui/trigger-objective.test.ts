import { expect, onTestFinished, test, vi } from 'vitest'
import { TRIGGER_IDLE_SCORE } from '../../src/minecraft/trigger.ts'
import { ENABLE_TRIGGER_INTERVAL_MS } from '../../src/ui/player-ui.ts'
import { DataPackFixture } from '../datapack/fixture.ts'

test.each(['witness', 'datapack', 'rcon'])(
  'with the %s observer, the menu opens after a use of the trigger that leaves the score idle',
  async (observer) => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'], shouldAdvanceTime: true })
    onTestFinished(() => void vi.useRealTimers())
    await using fixture = await DataPackFixture.open({ observer, version: '1.21.4' })
    const { player } = await fixture.joinPlayer('Alex')
    let menuCount = 0
    fixture.sandbox.on('command', (command) => (menuCount += Number(command.includes('Cards found'))))

    for (const [index, operation] of ['add 0', `set ${TRIGGER_IDLE_SCORE}`].entries()) {
      fixture.sandbox.runCommand(player, `trigger dropwright ${operation}`)
      await fixture.waitUntilIdle()
      vi.advanceTimersByTime(ENABLE_TRIGGER_INTERVAL_MS)
      await fixture.waitUntilIdle()
      fixture.sandbox.runCommand(player, 'trigger dropwright')
      await fixture.waitUntilIdle()
      await fixture.waitUntilIdle()
      expect(menuCount).toBe(index + 1)
    }
  },
)
