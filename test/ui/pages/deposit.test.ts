import { expect, test } from 'vitest'
import { audit } from '../../../src/audit/audit.ts'
import type { TestPlayer } from '../../../src/playtest/environment/test-player.ts'
import { DataPackFixture } from '../../datapack/fixture.ts'
import { UiFixture } from '../fixture.ts'

const formatCard = (id: string, { rarity = 'common', series = 'default' } = {}): string =>
  `paper[custom_data={trading-cards:{tc-card-id:${id},tc-card-rarity:${rarity},tc-card-series:${series},tc-card-shiny:0b}}]`

async function joinPlayer(fixture: DataPackFixture, items: string[]): Promise<TestPlayer> {
  const player = await fixture.environment.addPlayer('Alex')
  await fixture.environment.waitUntilIdle([player])
  for (const item of items) await player.runCommand(`give @s ${item}`)
  return player
}

async function clickDeposit(player: TestPlayer): Promise<void> {
  await player.sendCommandAndWait('trigger dropwright')
  await player.click('[Deposit]')
}

async function depositCards(fixture: DataPackFixture, player: TestPlayer): Promise<void> {
  await clickDeposit(player)
  await player.client.waitUntil('the reply', () => player.findMessages('Cards moved to your album').length > 0)
  await fixture.environment.waitUntilIdle([player])
}

function listAlbum({ ledger }: DataPackFixture): string[] {
  return ledger.album
    .listEntries(ledger.players.require('Alex').uuid)
    .map(({ id, shiny, stored, bound }) => `${stored + bound} ${shiny ? 'shiny ' : ''}${id}`)
}

test.concurrent('one click moves the cards of every format, and leaves unknown cards', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await joinPlayer(fixture, [
    `${formatCard('zombie')} 70`,
    'map[custom_data={isCard:1b,name:Zombie,rarity:common,series:default,isShiny:0b}] 2',
    'map[custom_data={isCard:1b,name:zombie,rarity:common,series:default,isShiny:1b}] 3',
    `${formatCard('undefined-card')} 4`,
  ])
  await depositCards(fixture, alex)
  expect(listAlbum(fixture)).toEqual(['72 zombie', '3 shiny zombie'])
  expect([alex.countItem('map'), alex.cards.map(({ count }) => count)]).toEqual([0, [4]])
  expect(alex.findMessages('stay with you: 4')).toHaveLength(1)
  expect(audit(fixture.ledger).passed).toBe(true)
})

test.concurrent('an inventory that exceeds one payment is moved by one click', async () => {
  const ids = Array.from({ length: 34 }, (_, index) => `${'x'.repeat(62)}${index}`)
  const series = 's'.repeat(64)
  const rarity = 'r'.repeat(64)
  const overrides = {
    'trading-cards/data/rarities.yml': { rarities: { [rarity]: { 'display-name': 'Long' } } },
    'trading-cards/data/series.yml': { [series]: { mode: 'DISABLED' } },
    'trading-cards/cards/long.yml': { cards: { [rarity]: Object.fromEntries(ids.map((id) => [id, { series }])) } },
  }
  await using fixture = await DataPackFixture.open({ overrides })
  const alex = await joinPlayer(fixture, [])
  for (const id of ids) fixture.runCommand(`give Alex ${formatCard(id, { rarity, series })}`)
  await depositCards(fixture, alex)
  expect([listAlbum(fixture).length, alex.cards]).toEqual([34, []])
  expect(fixture.ledger.sql.all("SELECT id FROM events WHERE subject = 'deposit'").length).toBeGreaterThan(1)
})

test.concurrent('a deposit whose reply is lost is credited once, by the next connection', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await joinPlayer(fixture, [`${formatCard('zombie')} 5`])
  const disconnected = fixture.waitForEvent('disconnected')
  fixture.sandbox.on('command', (command) => {
    if (command.includes('a:take')) fixture.runCommand('kick Dropwright')
  })
  await clickDeposit(alex)
  await disconnected
  expect(listAlbum(fixture)).toEqual([])
  await fixture.waitForEvent('ready')
  await fixture.environment.waitUntilIdle([alex])
  expect([listAlbum(fixture), alex.cards]).toEqual([['5 zombie'], []])
})

test.concurrent.for([
  ['takes the cards out of the album again', [], [], 2],
  ['takes the cards from the inventory again if a reward has bound one', ['say done'], ['2 solo'], 0],
])('a server crash that returns a deposit %s', async ([, rewards, expectedAlbum, expectedItemCount]) => {
  const overrides = {
    'trading-cards/data/series.yml': { single: { mode: 'DISABLED', rewards } },
    'trading-cards/cards/single.yml': { cards: { common: { solo: { series: 'single' } } } },
  }
  await using fixture = await DataPackFixture.open({ overrides })
  const alex = await joinPlayer(fixture, [`${formatCard('solo', { series: 'single' })} 2`])
  fixture.runCommand('save-all flush')
  await depositCards(fixture, alex)
  expect(listAlbum(fixture)).toEqual(['2 solo'])
  await fixture.crashServer()
  await fixture.environment.waitUntilIdle([alex])
  expect([listAlbum(fixture), alex.cards[0]?.count ?? 0]).toEqual([expectedAlbum, expectedItemCount])
  expect(audit(fixture.ledger).passed).toBe(true)
})

test.concurrent('a player who owes a reverted deposit is told which cards, and unlocks the shop by carrying them', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await joinPlayer(fixture, [`${formatCard('zombie')} 2`])
  await depositCards(fixture, alex)
  const { ledger } = fixture
  const { uuid } = ledger.players.require('Alex')
  const { step: payment } = ledger.watermarks.listReceiptsAbove(uuid, 0).at(-1)!
  ledger.revertedPayments.add(uuid, payment)

  await clickDeposit(alex)
  expect(alex.findMessages('A server crash returned items')).toHaveLength(1)
  expect(alex.findMessages('- 2× ')).toHaveLength(1)

  await alex.runCommand(`give @s ${formatCard('zombie')} 3`)
  await alex.click('[Menu]')
  await alex.click('[Shop]')
  await fixture.environment.waitUntilIdle([alex])
  expect(alex.findMessages('You have 0 coins')).toHaveLength(1)
  expect([listAlbum(fixture), alex.cards[0]?.count]).toEqual([['2 zombie'], 1])
})

test('the menu has no Deposit button if the back end cannot take payments', async () => {
  const fixture = await UiFixture.open()
  const menu = await fixture.join().openMenu()
  expect([menu.includes('[Album]'), menu.includes('[Deposit]')]).toEqual([true, false])
})

test.concurrent('a player is told which cards of a reverted deposit were taken again without a click', async () => {
  await using fixture = await DataPackFixture.open()
  const alex = await joinPlayer(fixture, [`${formatCard('zombie')} 2`])
  await depositCards(fixture, alex)
  await alex.runCommand(`give @s ${formatCard('zombie')} 3`)
  const { ledger } = fixture
  const { uuid } = ledger.players.require('Alex')
  ledger.revertedPayments.add(uuid, ledger.watermarks.listReceiptsAbove(uuid, 0).at(-1)!.step)
  expect(alex.findMessages('have been taken again')).toHaveLength(0)

  await alex.leave()
  await alex.join()
  await alex.client.waitUntil('the notification', () => alex.findMessages('have been taken again').length > 0)
  await fixture.environment.waitUntilIdle([alex])
  expect(alex.findMessages('have been taken again')).toHaveLength(1)
  expect(alex.findMessages('- 2× ')).toHaveLength(1)
  expect(alex.cards[0]?.count).toBe(1)
})
