import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Ledger } from '../../../src/ledger/ledger.ts'
import { queryLeaderboards } from '../../../src/rewards/leaderboards.ts'
import { LeaderboardPublisher } from '../../../src/ui/leaderboard-publisher.ts'
import { createCardRewards, loadConfig } from '../../rewards/helpers.ts'
import { createTempDirectory } from '../../support/create-temp-directory.ts'
import { UiFixture } from '../fixture.ts'

const directory = createTempDirectory()

const operationArbitrary = fc.record({
  method: fc.constantFrom('recordFind', 'store', 'remove', 'bind'),
  player: fc.constantFrom('a', 'b'),
  card: fc.record({
    kind: fc.constant('card'),
    rarity: fc.constantFrom('common', 'rare'),
    series: fc.constant('default'),
    id: fc.constantFrom('x', 'y'),
    shiny: fc.boolean(),
    count: fc.integer({ min: 1, max: 2 }),
  }),
})

test('the stored scores equal those computed from the album, after any sequence of changes', async () => {
  const property = fc.property(fc.array(operationArbitrary, { maxLength: 60, size: 'max' }), (operations) => {
    using ledger = Ledger.open(':memory:')
    const { album, leaderboards } = ledger
    for (const { method, player, card } of operations)
      if (method === 'recordFind' || method === 'store' || album.canRemove(player, [card])) album[method](player, card)
    const entries = album.listEntries('a')
    const sumFinds = (predicate) => entries.filter(predicate).reduce((sum, { found }) => sum + found, 0)
    const scores = ['collection', 'rarity/rare', 'shiny'].map((id) => leaderboards.getStanding(id, 'a')?.score ?? 0)
    expect(scores).toEqual([
      new Set(entries.map(({ rarity, id }) => `${rarity} ${id}`)).size,
      sumFinds(({ rarity }) => rarity === 'rare'),
      sumFinds(({ shiny }) => shiny),
    ])
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})

test('a rank beyond 1,000 is not computed', () => {
  using ledger = Ledger.open(':memory:')
  const card = { kind: 'card', rarity: 'rare', series: 'default', id: 'x', shiny: false }
  for (let count = 1; count <= 1001; count++) ledger.album.recordFind(`${count}`, { ...card, count })
  expect(['2', '1'].map((player) => ledger.leaderboards.getStanding('rarity/rare', player))).toEqual([
    { rank: 1000, score: 2 },
    { rank: null, score: 1 },
  ])
})

test('a released ledger has the same leaderboards read-only as after its migration', () => {
  const file = join(directory, 'ledger.sqlite')
  copyFileSync(new URL('../../fixtures/format-1/ledger.sqlite', import.meta.url), file)
  const [readOnly, migrated] = ['read', 'write'].map((access) => {
    using ledger = Ledger.open(file, { access })
    return queryLeaderboards(ledger, loadConfig().rules, 10)
  })
  expect(readOnly[0].entries.length).toBeGreaterThan(0)
  expect(migrated).toEqual(readOnly)
})

/** Alex has found 2 legendary cards, Sam the same 2, and Kai has found 1 and deposited 2 others. */
async function createFixture() {
  const fixture = await UiFixture.open()
  const cards = createCardRewards(fixture.rewardService, 'legendary')
  const [alex, sam, kai] = ['Alex', 'Sam', 'Kai'].map((name) => fixture.join(name))
  for (const client of [alex, sam, kai]) fixture.ledger.players.upsert(client.player, 0)
  for (const client of [alex, sam]) fixture.give(client, ...cards.slice(0, 2))
  fixture.give(kai, cards[0])
  fixture.rewardService.grantRewards(kai.player, 'deposit', cards.slice(1, 3))
  return { fixture, cards, kai }
}

test('the menu ranks players, gives equal scores the same rank, and counts no deposit as a find', async () => {
  const { kai } = await createFixture()
  expect(await kai.openMenu('[Leaderboards]')).toContain('Cards collected You: #1 with 3')
  const board = await kai.click('[View]', 'Legendary finds')
  for (const line of ['1. Alex 2', '1. Sam 2', '3. Kai 1', 'You: #3 with 1']) expect(board).toContain(line)
})

test('the objectives follow the ledger, and omit a name that would be read as a selector', async () => {
  const { fixture, cards, kai } = await createFixture()
  const intruder = { uuid: 'intruder', name: '@a' }
  fixture.ledger.players.upsert(intruder, 0)
  fixture.rewardService.grantRewards(intruder, 'gift', [{ ...cards[0], count: 9 }])
  const publisher = new LeaderboardPublisher(fixture.context)
  await publisher.publish()
  const scores = await fixture.context.connection.channel.read(
    ['dw.top.collection', 'dw.top.rarity1'].map((objective) => ({ holder: 'Kai', objective })),
  )
  expect(scores).toEqual(['3', '1'])

  fixture.ledger.album.remove(kai.player.uuid, cards[1])
  fixture.sentCommands.length = 0
  await publisher.publish()
  expect(fixture.sentCommands).toEqual(['scoreboard players set Kai dw.top.collection 2'])
})
