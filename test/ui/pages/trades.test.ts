import { readFileSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import type { CardReward } from '../../../src/engine/rewards.ts'
import type { EnvironmentOptions } from '../../../src/playtest/environment/environment-options.ts'
import { TestEnvironment } from '../../../src/playtest/environment/test-environment.ts'
import type { TestPlayer } from '../../../src/playtest/environment/test-player.ts'

const installReleasedPack: EnvironmentOptions['onSandbox'] = (sandbox) => {
  sandbox.setDatapacks([readFileSync(new URL('../../fixtures/format-1/datapack.zip', import.meta.url))])
  sandbox.console('reload')
}

const ENVIRONMENTS: EnvironmentOptions[] = [
  { observer: 'witness', version: '1.21.4', profile: 'paper' },
  { observer: 'datapack', version: '26.1', profile: 'paper' },
  { observer: 'datapack', version: '1.21.11', onSandbox: installReleasedPack },
  { observer: 'rcon', version: '1.21.1' },
]

const createCard = (id: string, count: number): CardReward => ({
  kind: 'card',
  rarity: 'common',
  series: 'default',
  id,
  shiny: false,
  count,
})

const formatCurrentCard = (id: string): string =>
  `paper[custom_data={trading-cards:{tc-card-id:${id},tc-card-rarity:common,tc-card-series:default,tc-card-shiny:0b}}]`

const formatLegacyCard = (shinyEntry: string, rarity = 'common'): string =>
  `map[custom_data={isCard:1b,name:zombie,rarity:${rarity},series:default,${shinyEntry}}]`

describe.each(ENVIRONMENTS)('$observer on $version', (options) => {
  let environment: TestEnvironment
  beforeAll(async () => void (environment = await TestEnvironment.open({ ...options, seed: 1 })))
  afterAll(() => environment.close())

  /** Joins a player with `items`, as arguments of `give`, and with `albumCards`. New cards go to their album. */
  async function joinPlayer(name: string, items: string[], albumCards: CardReward[] = []): Promise<TestPlayer> {
    const player = await environment.addPlayer(name)
    await environment.waitUntilIdle([player])
    const { ledger } = environment.controller
    ledger.profiles.setPreference(ledger.players.find(name)!.uuid, 'toAlbum', true)
    if (albumCards.length > 0) environment.controller.give(name, albumCards)
    for (const item of items) await player.runCommand(`give @s ${item}`)
    await player.sendCommandAndWait('trigger dropwright')
    return player
  }

  async function waitForReply(player: TestPlayer, text: string): Promise<void> {
    await player.client.waitUntil(`"${text}"`, () => player.findMessages(text).length > 0)
    await environment.waitUntilIdle([player])
  }

  async function acceptOffer(player: TestPlayer, expectedReply: string): Promise<void> {
    await player.click('[Trade]')
    const findCommand = () => player.chat.findLast(({ text }) => text.includes('[Trade] 8× Common'))?.links[0]?.command
    player.client.sendCommand(await player.client.waitUntil('the offer', findCommand))
    await waitForReply(player, expectedReply)
  }

  function getTradeEvent(name: string) {
    const query = "SELECT event FROM events WHERE kind = 'upgrade' AND event ->> '$.player.name' = ?"
    const row = environment.controller.ledger.sql.get<{ event: string }>(query, name)
    return row && JSON.parse(row.event)
  }

  test.concurrent('a copy in the off hand makes every copy in the album a spare', async () => {
    const ann = await joinPlayer('Ann', [], [createCard('zombie', 8)])
    await ann.runCommand(`item replace entity @s weapon.offhand with ${formatCurrentCard('zombie')}`)
    await acceptOffer(ann, 'Traded!')
    expect(getTradeEvent('Ann').paid).toEqual([createCard('zombie', 8)])
  })

  describe.runIf(options.observer !== 'witness').concurrent('from the inventory', () => {
    test('takes spares, counts a copy in the album as kept, and records the cards', async () => {
      const items = [formatCurrentCard('cow'), `${formatCurrentCard('pig')} 2`, `${formatCurrentCard('zombie')} 7`]
      const bob = await joinPlayer('Bob', items, [createCard('pig', 1)])
      await acceptOffer(bob, 'Traded!')
      expect(bob.cards.map(({ card, count }) => `${count} ${card?.id}`)).toEqual(['1 cow', '1 zombie'])
      expect(getTradeEvent('Bob')).toMatchObject({
        paid: 'inventory',
        taken: [createCard('zombie', 6), createCard('pig', 2)],
      })
    })

    test('takes a last copy only after a confirmation', async () => {
      const cid = await joinPlayer('Cid', [`${formatCurrentCard('zombie')} 8`])
      await acceptOffer(cid, 'takes your last copy of')
      expect([cid.cards[0]?.count, getTradeEvent('Cid')]).toEqual([8, undefined])
      await cid.click('[Trade anyway]')
      await waitForReply(cid, 'Traded!')
      expect(cid.cards).toEqual([])
    })

    test('accepts the plain cards of every TradingCards format, in any letter case', async () => {
      const shinyItems = ['shiny:1b', 'isShiny:1b'].map((entry) => `${formatLegacyCard(entry)} 9`)
      const plainItems = [
        formatLegacyCard('shiny:0b'),
        formatLegacyCard('isShiny:0b'),
        formatLegacyCard('isShiny:0b', 'Common'),
      ]
      const dan = await joinPlayer(
        'Dan',
        [...shinyItems, ...plainItems.map((item) => `${item} 2`), `${formatCurrentCard('zombie')} 2`],
        [createCard('zombie', 1)],
      )
      await acceptOffer(dan, 'Traded!')
      const stacks = dan.client.bot.inventory.items().map(({ name, count }) => `${count} ${name}`)
      expect(stacks).toEqual(['1 diamond_sword', '9 map', '9 map'])
    })

    test('redeems a booster pack item from before TradingCards 5.7', async () => {
      const eve = await joinPlayer('Eve', ['book[custom_data={pack:1b,packId:"starter-pack"}] 2'])
      for (const label of ['[Packs', '[Redeem pack items]', '[Redeem]']) await eve.click(label)
      await waitForReply(eve, 'You opened')
      expect(eve.countItem('book')).toBe(1)
    })
  })
})
