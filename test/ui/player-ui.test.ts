import { once } from 'node:events'
import { cpSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import type { CardReward } from '../../src/engine/rewards.ts'
import type { EnvironmentOptions } from '../../src/playtest/environment/environment-options.ts'
import { TestEnvironment } from '../../src/playtest/environment/test-environment.ts'
import type { TestPlayer } from '../../src/playtest/environment/test-player.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'
import { isPeriodicCommand } from '../support/server-fixture.ts'

const ONLY_DIAMONDS = [{ weight: 1, type: 'ITEM', material: 'diamond' }]
const TIERS = ['common', 'rare', 'epic', 'legendary', 'mythic']
const overrides = {
  'controller.yml': { 'items-in-hand': false },
  'rules.yml': { sources: [{ kill: 'bat', chance: 1, lucky: 'common' }] },
  'lucky-drops/rewards.yml': { tiers: Object.fromEntries(TIERS.map((tier) => [tier, ONLY_DIAMONDS])) },
}
const createZombieCards = (count: number, shiny = false): CardReward => ({
  kind: 'card',
  rarity: 'common',
  series: 'default',
  id: 'zombie',
  shiny,
  count,
})
const waitForMessage = (actor: TestPlayer, text: string) =>
  actor.client.waitUntil(`"${text}"`, () => actor.findMessages(text).length > 0)
const listHeldCards = ({ cards }: TestPlayer): string[] =>
  cards.map(({ card, count }) => `${count} ${card?.rarity}`).toSorted()
const waitForOffer = (actor: TestPlayer): Promise<string> =>
  actor.client.waitUntil(
    'an offer',
    () =>
      actor.chat.findLast(({ text, links }) => links[0]?.label.startsWith('[Trade]') && text.includes('8× Common'))
        ?.links[0]?.command,
  )

const ENVIRONMENTS: EnvironmentOptions[] = [
  { observer: 'witness', version: '26.1', profile: 'paper' },
  { observer: 'datapack', version: '1.21.11', profile: 'paper' },
  { observer: 'rcon', version: '1.21.1' },
]

describe.each(ENVIRONMENTS)('$observer on $version', (options) => {
  const configDir = createTempDirectory()
  let environment: TestEnvironment
  beforeAll(async () => {
    cpSync(SHIPPED_CONFIGS, configDir, { recursive: true })
    environment = await TestEnvironment.open({ ...options, configDir, overrides, seed: 1 })
  })
  afterAll(() => environment.close())

  /** Also waits for the controller, which over RCON detects a new player only at its next poll. */
  async function joinPlayer(name: string): Promise<TestPlayer> {
    const actor = await environment.addPlayer(name)
    await environment.waitUntilIdle([actor])
    return actor
  }

  /** Joins a player who has `cards` in their inventory, and opens the trades page. */
  async function joinAndOpenTrades(name: string, cards: CardReward[]): Promise<TestPlayer> {
    const actor = await joinPlayer(name)
    environment.controller.give(name, cards)
    await environment.waitUntilIdle([actor])
    await actor.sendCommandAndWait('trigger dropwright')
    await actor.click('[Trade]')
    return actor
  }

  async function acceptOffer(actor: TestPlayer, expectedReply: string): Promise<void> {
    actor.client.sendCommand(await waitForOffer(actor))
    await waitForMessage(actor, expectedReply)
    await environment.waitUntilIdle([actor])
  }

  /** Runs `injectedCommand` on the console just before the next command that contains `substring`. */
  function injectCommandBefore(substring: string, injectedCommand: string): void {
    const listener = (command: string): void => {
      if (!command.includes(substring)) return
      environment.sandbox.off('command', listener)
      environment.sandbox.console(injectedCommand)
    }
    environment.sandbox.on('command', listener)
  }

  test.concurrent('a lucky drop is won, tapped twice, resumed after a logout and opened', async () => {
    const alex = await joinPlayer('Alex')
    await alex.kill('bat')
    for (const label of ['[Tap]', '[Tap]']) await alex.click(label)
    await waitForMessage(alex, '● ● ○')
    await alex.leave()
    await environment.waitUntilIdle([])
    alex.chat.length = 0
    await alex.join()
    for (const label of ['[Tap]', '[Tap]', '[Tap]', '[Open]']) await alex.click(label)
    await waitForMessage(alex, 'lucky drop held')
    await environment.waitUntilIdle([alex])
    expect(alex.countItem('diamond')).toBe(1)
  })

  describe.runIf(options.observer !== 'witness').concurrent('with the data pack', () => {
    test('a trade removes exactly its price, and no shiny or forged cards', async () => {
      const kim = await joinAndOpenTrades('Kim', [createZombieCards(10), createZombieCards(9, true)])
      await kim.runCommand('give @s paper[custom_data={zombie:1b}] 20')
      await acceptOffer(kim, 'Traded!')
      await acceptOffer(kim, 'You need')
      expect([listHeldCards(kim), kim.countItem('paper')]).toEqual([['1 uncommon', '2 common', '9 common'], 20])
    })

    test('redeems a booster pack item from TradingCards', async () => {
      const lee = await joinPlayer('Lee')
      await lee.runCommand('give @s book[custom_data={trading-cards:{tc-pack-id:"starter-pack"}}] 2')
      await lee.sendCommandAndWait('trigger dropwright')
      for (const label of ['[Packs', '[Redeem pack items]', '[Redeem]']) await lee.click(label)
      await waitForMessage(lee, 'You opened')
      await environment.waitUntilIdle([lee])
      expect([lee.countItem('book'), lee.cards.reduce((sum, { count }) => sum + count, 0)]).toEqual([1, 5])
    })
  })

  test.runIf(options.observer === 'datapack')(
    'a trade fails if cards are removed during it, and is credited once if the controller disconnects during it',
    async () => {
      const max = await joinAndOpenTrades('Max', [createZombieCards(9)])
      injectCommandBefore('a:take', 'minecraft:clear Max paper 2')
      await acceptOffer(max, 'You need')
      expect(listHeldCards(max)).toEqual(['7 common'])

      environment.controller.give('Max', [createZombieCards(2)])
      await environment.waitUntilIdle([max])
      const disconnected = once(environment.controller, 'disconnected')
      injectCommandBefore('a:take', 'minecraft:kick Dropwright')
      max.client.sendCommand(await waitForOffer(max))
      await disconnected
      await max.client.waitUntil('the price to be taken', () => listHeldCards(max).join() === '1 common')
      await environment.startController()
      await environment.waitUntilIdle([max])
      expect(listHeldCards(max)).toEqual(['1 common', '1 uncommon'])
    },
  )

  test.runIf(options.observer === 'datapack')(
    'a reload writes no config file, and a non-Latin card name reaches the item',
    async () => {
      const alex = environment.players.get('Alex') ?? (await joinPlayer('Alex'))
      const cards = 'cards: { rare: { panda: { display-name: "&c熊猫 Панда", series: default } } }'
      writeFileSync(join(configDir, 'trading-cards/cards/more.yml'), cards)
      const readModificationTimes = () =>
        readdirSync(configDir, { recursive: true, encoding: 'utf8' }).map((name) => [
          name,
          statSync(join(configDir, name)).mtimeMs,
        ])
      const initialTimes = readModificationTimes()
      expect(environment.controller.reload()).toBe(true)
      environment.controller.give('Alex', [{ ...createZombieCards(1), rarity: 'rare', id: 'panda' }])
      await environment.waitUntilIdle([alex])
      expect(alex.cards.find(({ card }) => card?.id === 'panda')?.name).toBe('[Card] 熊猫 Панда')
      expect(readModificationTimes()).toEqual(initialTimes)
    },
  )

  test.runIf(options.observer === 'witness')(
    'a reconnect reports no spurious click, and an idle controller sends no commands',
    async () => {
      const alex = environment.players.get('Alex') ?? (await joinPlayer('Alex'))
      await environment.startController()
      await environment.waitUntilIdle([alex])
      await alex.sendCommandAndWait('trigger dropwright')
      await waitForMessage(alex, '[Album]')
      await environment.waitUntilIdle([alex])
      const sentCommands: string[] = []
      environment.sandbox.on('command', (command) => isPeriodicCommand(command) || sentCommands.push(command))
      // Longer than any interval at which the controller might poll.
      await environment.commandRunner.waitForTicks(25)
      expect([alex.findMessages('expired'), sentCommands]).toEqual([[], []])
    },
  )
})
