import { expect, test, vi } from 'vitest'
import type { ConfigOverrides } from '../../../src/config/load.ts'
import { LuckyDropService } from '../../../src/rewards/lucky-drop-service.ts'
import { listPendingRewards } from '../../rewards/helpers.ts'
import type { FakeChatClient } from '../fake-chat-client.ts'
import { UiFixture } from '../fixture.ts'

const ALWAYS_MYTHIC = {
  'lucky-drops/chances.yml': {
    simple: { common: { common: 0, rare: 0, epic: 0, legendary: 0, mythic: 100 } },
  },
}

async function createFixtureWithDrops(count: number, overrides?: ConfigOverrides) {
  const fixture = await UiFixture.open(overrides)
  const alex = fixture.join()
  fixture.give(alex, { kind: 'lucky', tier: 'common', count })
  await alex.waitForMessage('Yours to open')
  return { fixture, alex, createService: () => new LuckyDropService(fixture.context, alex.player) }
}

async function clickTap(client: FakeChatClient, clickCount: number): Promise<string[]> {
  const replies: string[] = []
  while (replies.length < clickCount) replies.push(await client.click('[Tap]'))
  return replies
}

test('each tap fills a segment with sound and particles, and a separate click opens the drop', async () => {
  const { fixture, alex } = await createFixtureWithDrops(1, ALWAYS_MYTHIC)
  const replies = await clickTap(alex, 5)
  expect(replies.map((reply) => reply.match(/●/g)?.length)).toEqual([1, 2, 3, 4, 5])
  expect(replies.filter((reply) => reply.includes('▲'))).toHaveLength(4)
  expect(alex.spans.findLast(({ text }) => text.includes('●'))).toMatchObject({
    color: '#ff3030',
    hover: expect.stringContaining('Taps left: 0'),
  })
  for (const packetPattern of [/sound/, /particles/])
    expect(alex.packetNames.filter((name) => packetPattern.test(name)).length).toBeGreaterThanOrEqual(5)
  expect(listPendingRewards(fixture.ledger, alex.player)).toEqual([])

  expect(await alex.click('[Open]')).toContain('Your Mythic lucky drop held')
  expect(listPendingRewards(fixture.ledger, alex.player)).toHaveLength(1)
  await alex.waitForMessage('★ Alex won')
})

test('a tap sends at most 12 commands under a 256-character limit', async () => {
  const { fixture, alex } = await createFixtureWithDrops(2)
  const initialCount = fixture.sentCommands.length
  await clickTap(alex, 5)
  expect((fixture.sentCommands.length - initialCount) / 5).toBeLessThanOrEqual(12)
})

test('a drop resumes at the same tap after a logout and a restart, and is credited once', async () => {
  const { fixture, alex, createService } = await createFixtureWithDrops(1)
  await clickTap(alex, 2)
  const activeDrop = createService().getNextDrop()
  const { onlinePlayers } = fixture.context.connection
  onlinePlayers.remove(alex.player.uuid)
  await fixture.restart()
  onlinePlayers.add(alex.player)
  await alex.waitForMessage('lucky drop is waiting')
  expect(createService().getNextDrop()).toEqual({ ...activeDrop, taps: 2, destination: expect.any(String) })

  await clickTap(alex, 3)
  const openButton = alex.findButton('[Open]')
  expect(await alex.sendCommand(openButton)).toMatch(new RegExp(`Your ${activeDrop?.destination} lucky drop held`, 'i'))
  const [pendingRewards, eventCount] = [listPendingRewards(fixture.ledger, alex.player), fixture.eventCount]
  await alex.sendCommand(openButton)
  expect([listPendingRewards(fixture.ledger, alex.player), fixture.eventCount, createService().dropCount]).toEqual([
    pendingRewards,
    eventCount,
    0,
  ])
})

test('after a reload, the next tap uses the new rules', async () => {
  const { fixture, alex } = await createFixtureWithDrops(1)
  await clickTap(alex, 1)
  fixture.reload({ 'lucky-drops/config.yml': { settings: { 'max-clicks': 2 } } })
  expect(await alex.click('[Tap]')).toMatch(/Lucky Drop ● ●( ▲.*)?\n\[Open\]/)
})

test('the drop is not spent if enqueueing its prize fails', async () => {
  const { fixture, alex, createService } = await createFixtureWithDrops(1)
  await clickTap(alex, 5)
  vi.spyOn(fixture.ledger.deliveries, 'enqueue').mockImplementationOnce(() => {
    throw new Error('disk full')
  })
  expect(await alex.click('[Open]')).toContain('try again')
  expect([createService().dropCount, listPendingRewards(fixture.ledger, alex.player)]).toEqual([1, []])
  expect(await alex.openMenu('[Open]')).toContain('held')
  expect([createService().dropCount, listPendingRewards(fixture.ledger, alex.player).length]).toEqual([0, 1])
})

test('"Open all" rolls every tap of up to 64 drops in one click', async () => {
  const { fixture, alex, createService } = await createFixtureWithDrops(70)
  await clickTap(alex, 2)
  const reply = await alex.click('[Open all]')
  expect(reply).toMatch(/You opened [^\n]+\n( {2}• [^\n]+\n){11}…and \d+ more/)
  expect([createService().dropCount, fixture.eventCount]).toEqual([6, 1 + 64 * 6])
  expect(await alex.click('[Open all]')).toContain('no lucky drops')
})

test('notifies of a new drop that replaces one that was just opened', async () => {
  const { fixture, alex } = await createFixtureWithDrops(1)
  await alex.click('[Open all]')
  alex.spans.length = 0
  fixture.give(alex, { kind: 'lucky', tier: 'common', count: 1 })
  await alex.waitForMessage('Yours to open: Common lucky drop\n[Tap]')
})

test('notifies of a drop that another process granted, after the ledger changes', async () => {
  const { fixture, alex } = await createFixtureWithDrops(1)
  fixture.ledger.unopened.add(alex.player.uuid, { kind: 'lucky', id: 'epic', count: 2 })
  fixture.ui.handleLedgerChange()
  await alex.waitForMessage('2× Epic lucky drop')
})
