import { expect, onTestFinished, test, vi } from 'vitest'
import { createSimulatedPlayer } from '../../src/sandbox/server/simulated-player.ts'
import { DISTINCT_REWARDS_CONFIG } from '../e2e/cases/support.ts'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { createCommandReward, createItemReward } from '../support/rewards.ts'
import { BOT_NAME, countItems } from '../support/server-fixture.ts'

/** An offline-mode server accepts any 1 to 16 printable ASCII characters, and two names that differ only in case. */
const PLAYER_NAMES = [
  ['Alex', 'alex'],
  ['@a', '@s', '@e[', '@', '*', '!Alex', 'a,limit=9]'],
  [`"'\\`, '$(s)', "$&$'", '<red>', '{a:1}'],
  ['#installed', '#lease', '#stacks', '#probe'],
].flat()

const SERVER_CASES = {
  'the witness': {},
  'the witness, with polled scores': { quirks: { sidebarPlugin: true } },
  'the data pack': { hasDataPack: true, profile: 'paper' },
  'the data pack on 1.21.4': { hasDataPack: true, version: '1.21.4' },
  RCON: { hasDataPack: true, rcon: { password: 'secret' } },
}

test.each(Object.entries(SERVER_CASES))(
  'treats every player name as text with %s',
  { timeout: 30_000 },
  async (_title, { hasDataPack, version = '26.1', ...options }) => {
    vi.stubEnv('DROPWRIGHT_RCON_PASSWORD', 'secret')
    onTestFinished(() => void vi.unstubAllEnvs())
    const datapacks = hasDataPack ? [buildDefaultDataPack(version, DISTINCT_REWARDS_CONFIG)] : []
    const fixture = await createControllerFixture({ ...options, version, datapacks })
    const { sandbox } = fixture
    const settings = {
      server: { host: '127.0.0.1', port: sandbox.port },
      ...(options.rcon && { rcon: { port: sandbox.rconPort } }),
    }
    const controller = fixture.startController({
      overrides: { ...DISTINCT_REWARDS_CONFIG, 'controller.yml': settings },
    })
    const [errors, events] = [[], []]
    controller.on('disconnected', (error) => errors.push(error))
    controller.on('observed', ({ kind, player }) => events.push(`${kind} ${player.name}`))
    await controller.ready()

    const actors = PLAYER_NAMES.map((name, index) => {
      const player = sandbox.loadPlayer(name)
      player.moveTo(player.position.offset((index % 5) * 12 - 24, 0, Math.floor(index / 5) * 12 - 18))
      sandbox.join(player)
      return createSimulatedPlayer(player, () => {})
    })
    fixture.runCommand(`item replace entity @a[name=!${BOT_NAME}] weapon.mainhand with diamond_pickaxe`)
    await fixture.waitUntilIdle(controller)
    expect(errors).toEqual([])
    for (const actor of actors) {
      actor.kill('zombie')
      actor.mine('diamond_ore')
      // The data pack attributes events on the server. The witness must read the scores before the next player acts.
      await (hasDataPack ? sandbox.ticks(1) : controller.settled())
    }
    await fixture.waitUntilIdle(controller)
    expect(events).toEqual(PLAYER_NAMES.flatMap((name) => [`kill ${name}`, `break ${name}`]))

    const menuRecipients = new Set()
    for (const { player } of actors) {
      controller.give(player.uuid, [createItemReward('cake'), createCommandReward('give @s apple', 'player')])
      player.connection = {
        write: (name, packet) =>
          ['system_chat', 'show_dialog'].includes(name) &&
          JSON.stringify(packet).includes('Album') &&
          menuRecipients.add(player),
      }
      sandbox.runCommand(player, 'trigger dropwright')
    }
    await fixture.waitUntil(() => menuRecipients.size === PLAYER_NAMES.length)
    await fixture.waitUntilIdle(controller)
    expect(actors.map((actor) => ['emerald', 'cake', 'apple'].map((id) => countItems(actor, id)))).toEqual(
      PLAYER_NAMES.map(() => [1, 1, 1]),
    )
    expect(errors).toEqual([])
    expect(fixture.log.getLines('error')).toEqual([])
  },
)

test('keeps a command reward pending if <player> would insert a selector, and logs the reason', async () => {
  const fixture = await createControllerFixture()
  const alex = fixture.sandbox.simulatePlayer('Alex')
  fixture.sandbox.simulatePlayer('@a')
  const controller = await fixture.connectController()
  controller.give('@a', [createCommandReward('give <player> cake')])
  await fixture.waitUntilIdle(controller)
  expect([controller.health().backlog, countItems(alex, 'cake')]).toEqual([1, 0])
  expect(fixture.log.lines.filter((line) => /^warn: Delivery 1 .*"@a"/.test(line))).toHaveLength(1)
})
