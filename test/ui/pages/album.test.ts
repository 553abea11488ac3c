import { expect, test } from 'vitest'
import { createCardRewards } from '../../rewards/helpers.ts'
import { UiFixture } from '../fixture.ts'

test.for([
  [{}, 1, '[Take 1 card]'],
  [{}, 2, '[Take 2 cards]'],
  [{ 'button-withdraw-all': '[Nimm <count>]' }, 1, '[Nimm 1]'],
  [{ 'button-withdraw-all': '[<count> Karten]', 'button-withdraw-all-one': '[Eine Karte]' }, 1, '[Eine Karte]'],
])('with the messages %j and %i stored cards, the album shows %s', async ([messages, count, expectedLabel]) => {
  const fixture = await UiFixture.open({ 'messages.yml': messages })
  const alex = fixture.join()
  fixture.rewardService.grantRewards(alex.player, 'deposit', [
    createCardRewards(fixture.rewardService, 'rare', count)[0],
  ])
  expect(await alex.openMenu('[Album]')).toContain(expectedLabel)
})

test('an opened pack lists its rarest card first, even if it is a duplicate among many new cards', async () => {
  const content = ['common:60:default', 'uncommon:30:default', 'legendary:1:default']
  const fixture = await UiFixture.open({ 'trading-cards/data/packs.yml': { big: { content } } })
  const alex = fixture.join()
  fixture.give(alex, ...createCardRewards(fixture.rewardService, 'legendary'))
  await alex.waitForMessage('found every Legendary')
  fixture.give(alex, { kind: 'pack', pack: 'big', count: 1 })
  const prizeLines = (await alex.openMenu('[Packs', '[Open pack]')).split('\n').filter((line) => /•|…and/.test(line))
  expect(prizeLines[0]).not.toContain('New card')
  expect(prizeLines[1]).toContain('(Uncommon')
  expect(prizeLines.at(-1)).toContain('…and')
})

test('a completed series is reported to the player and announced', async () => {
  const fixture = await UiFixture.open()
  const [alex, sam] = ['Alex', 'Sam'].map((name) => fixture.join(name))
  const cards = fixture.rewardService.engine.rules.cards.cards.filter(({ series }) => series === 'halloween')
  fixture.give(
    alex,
    ...cards.map(({ rarity, series, id }) => ({ kind: 'card', rarity, series, id, shiny: false, count: 1 })),
  )
  await alex.waitForMessage('You have found every card of Lantern Nights!')
  expect(sam.chat).toContain('Alex has found every card of Lantern Nights!')
})
