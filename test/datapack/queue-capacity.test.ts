import { expect, test } from 'vitest'
import { CREATIVE_PAGES } from '../../src/datapack/contents/queue.ts'
import { MAX_PAGES } from '../../src/datapack/names.ts'
import { DataPackFixture } from './fixture.ts'

test('while the controller is down, only a break that a source can reward is queued', async () => {
  await using fixture = await DataPackFixture.open({
    overrides: { 'rules.yml': { sources: [{ break: 'wheat', chance: 1, lucky: 'common' }] } },
  })
  const alex = await fixture.joinPlayer('Alex')
  await fixture.environment.stopController()
  alex.mine('diamond_ore')
  alex.mine('wheat', { age: '7' })
  await fixture.sandbox.ticks(2)
  await fixture.environment.startController()
  await fixture.waitUntilIdle()
  expect(fixture.listRecordedEvents()).toMatchObject([{ block: 'wheat', droppedNaturally: true }])
  expect(fixture.countItemsInWorld('diamond')).toBe(1)
})

test('creative kills are recorded without a reward, and use only the first pages of the queue', async () => {
  await using fixture = await DataPackFixture.open({ profile: 'vanilla' })
  const alex = await fixture.joinPlayer('Alex')
  await fixture.environment.stopController()
  fixture.runCommand('gamemode creative Alex')
  for (let pageIndex = 0; pageIndex < CREATIVE_PAGES + 3; pageIndex++) {
    alex.kill('wither')
    fixture.runCommand('function dropwright:queue/seal')
  }
  await fixture.environment.startController()
  await fixture.waitUntilIdle()
  expect(fixture.listRecordedEvents().map(({ paused }) => paused)).toEqual(Array(CREATIVE_PAGES).fill('creative'))
  expect(fixture.environment.controller.ledger.queries.listHistory({}, 1)).toEqual([])
})

test('a full queue still accepts a boss kill', async () => {
  await using fixture = await DataPackFixture.open({ profile: 'vanilla' })
  const alex = await fixture.joinPlayer('Alex')
  await fixture.environment.stopController()
  for (let pageIndex = 0; pageIndex < MAX_PAGES; pageIndex++) {
    alex.kill('bat')
    fixture.runCommand('function dropwright:queue/seal')
  }
  for (const mob of ['zombie', 'wither', 'zombie']) alex.kill(mob)
  await fixture.environment.startController()
  await fixture.waitUntilIdle()
  expect(fixture.listRecordedEvents().slice(MAX_PAGES)).toMatchObject([{ mob: 'wither' }])
})
