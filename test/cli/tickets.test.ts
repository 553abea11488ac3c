import { execFile } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { createFixtureWithPlayer } from '../support/controller-fixture.ts'

const CLI_FILE = join(import.meta.dirname, '../../dist/cli/main.js')

async function createFixture() {
  const context = await createFixtureWithPlayer()
  const { directory, ledgerFile } = context.fixture
  const runCli = async (commandLine) => {
    const args = [CLI_FILE, ...commandLine.split(' '), '--config', directory, '--ledger', ledgerFile]
    return (await promisify(execFile)(process.execPath, args)).stdout
  }
  return { ...context, runCli }
}

test('ledger says when and where a card went, and why a delivery waits', async () => {
  const { fixture, controller, alex, runCli } = await createFixture()
  await runCli('give Alex card zombie')
  await fixture.waitUntilIdle(controller)
  expect(await runCli('ledger --player Alex --card zombie')).toMatch(
    /zombie reached the inventory at \d{4}-.*Z \(delivery 1\)\n +Operator +give from the command line/,
  )

  fixture.runCommand('give Alex stone 2240')
  controller.give('Alex', [{ kind: 'item', item: 'apple', count: 1 }])
  await fixture.waitUntilIdle(controller)
  expect(await runCli('ledger --event 2')).toMatch(/apple is pending since .*inventory is full/)
  alex.leave()
  await fixture.waitUntilIdle(controller)
  expect(await runCli('player Alex')).toContain('The player is offline.')
})

test('ledger waive cancels a reverted payment once, and the event shows it', async () => {
  const { controller, alex, runCli } = await createFixture()
  controller.give('Alex', [{ kind: 'coins', count: 1 }])
  controller.ledger.revertedPayments.add(alex.player.uuid, { ticket: 1, goods: [{ test: 'paper', count: 1 }] })
  expect(await runCli('player Alex')).toMatch(/Owes +the payment for event 1/)
  expect(await runCli('ledger waive Alex')).toContain('Waived 1 payment of Alex, for event 1.')
  expect(await runCli('ledger waive Alex')).toContain('Alex owes no payment.')
  expect(await runCli('ledger --event 1')).toContain('write-off from the command line')
})

test('revoke takes back a mistaken gift, which player shows', async () => {
  const { runCli, alex } = await createFixture()
  await runCli('give Alex lucky mythic 100')
  expect(JSON.parse(await runCli('player alex --json'))).toMatchObject({
    name: 'Alex',
    uuid: alex.player.uuid,
    album: { found: 0, total: expect.any(Number) },
    luckyDrops: { mythic: 100 },
    packs: {},
    coins: 0,
  })
  expect(await runCli('revoke Alex lucky mythic 40')).toBe('Took back 40 × mythic lucky drop from Alex (event 2).\n')
  expect(await runCli('revoke --event 1')).toMatch(/Took back 60 × mythic.*\n.*not taken back: 40 × mythic/)
})

test('status reports a running controller, and does not wait for one that was killed', async () => {
  const { fixture, controller, runCli } = await createFixture()
  expect(JSON.parse(await runCli('status --json'))).toMatchObject({ healthy: true, onlinePlayerCount: 1, backlog: 0 })
  await controller.stop()
  mkdirSync(`${fixture.ledgerFile}-control`)
  await expect(runCli('status')).rejects.toMatchObject({
    code: 1,
    stderr: `No controller is running on the ledger ${fixture.ledgerFile}.\n`,
  })
})
