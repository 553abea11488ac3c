import { once } from 'node:events'
import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFixtureWithPlayer } from '../support/controller-fixture.ts'
import { countItems } from '../support/server-fixture.ts'
import { createSignedInClient } from './fixture.ts'

const MARKUP = '<b id=injected>'

async function createConsoleFixture() {
  const context = await createFixtureWithPlayer()
  return { ...context, client: await createSignedInClient(context.controller) }
}

function readHiddenField(page: string, name: string) {
  return page.match(new RegExp(`name="${name}"\\s+value="([^"]*)"`))![1]
}

test('an operator gives once, sees the find and its history, and revokes it', async () => {
  const { controller, client } = await createConsoleFixture()
  const { ledger } = controller
  const { uuid } = ledger.players.require('Alex')
  expect(await client.getText('/')).toContain('Nothing has been found')
  const gift = { player: 'alex', kind: 'coins', count: '100', 'form-id': 'first' }
  await client.post('/rewards/give', gift)
  const page = await client.submit('/rewards/give', gift)
  expect(page).toContain('Alex is owed 100 coins (event 1).')
  expect(page).toContain('give from the web console')
  expect(ledger.coins.getBalance(uuid)).toBe(100)
  expect(await client.getText('/live')).toContain('100 coins')

  expect(await client.submit('/rewards/revoke', { ...gift, count: '30' })).toContain('Took back 30 coins')
  expect(await client.submit('/rewards/revoke-event', { event: '1' })).toContain('Took back 70 coins')
  expect(ledger.coins.getBalance(uuid)).toBe(0)
  expect(ledger.operatorActions.listByEvent(1)).toMatchObject([
    { action: 'give', origin: 'web-console' },
    { action: 'revoke', origin: 'web-console' },
  ])

  for (const [fields, expected] of [
    [{ count: '1e3' }, 'The count must be a whole number'],
    [{ kind: 'command' }, 'The kind must be one of'],
    [{ kind: 'item', id: 'diamnod' }, 'Did you mean'],
  ])
    expect(await client.submit('/rewards/give', { ...gift, ...fields })).toContain(expected)
  expect(await client.submit('/rewards/give', { ...gift, player: 'Newcomer' })).toContain('has not joined yet')
  expect(await client.submit('/rewards/cancel-grant', { grant: '1' })).toContain('No gift or grant waits')
  expect(await client.submit('/rewards/give', { ...gift, player: '@a' })).toContain('Alex is owed 100 coins')
  expect((await client.request('/events/999')).status).toBe(404)
  expect(await client.getText('/players/Nobody')).toContain('The ledger knows no player')

  const picturePath = page.match(/src="(\/card-picture[^"]+)"/)![1].replaceAll('&amp;', '&')
  expect((await client.getText(picturePath)).slice(1, 4)).toBe('PNG')
  expect((await client.request('/card-picture?card=../../controller.yml')).status).toBe(404)
})

test('a gift and a replay are delivered without any other event', async () => {
  const { controller, client, alex } = await createConsoleFixture()
  // `settled` would rescan the ledger itself, so the test waits for the event.
  const postAndAwaitDelivery = (path, fields) => Promise.all([once(controller, 'delivered'), client.post(path, fields)])
  await postAndAwaitDelivery('/rewards/give', { player: 'Alex', kind: 'item', id: 'apple', count: '1' })
  await controller.settled()
  expect(countItems(alex, 'apple')).toBe(1)
  controller.ledger.deliveries.setState(1, 'uncertain')
  await postAndAwaitDelivery('/deliveries', { delivery: '1', action: 'replay' })
  expect(countItems(alex, 'apple')).toBe(2)
})

test('a cause is resolved at once unless the page is outdated, and its text is escaped', async () => {
  const { fixture, controller, client, alex } = await createConsoleFixture()
  const { ledger } = controller
  const addUncertainDelivery = (reason: string) =>
    ledger.transaction(() => {
      controller.give('Alex', [{ kind: 'item', item: 'emerald', count: 1 }])
      ledger.deliveries.setState(ledger.deliveries.listByEvents(ledger.events.getNextId() - 1)[0].id, 'uncertain', {
        reason,
      })
    })
  const reasons = [`${MARKUP}\nfailed`, `${MARKUP}\nfailed`, 'Another cause']
  reasons.forEach(addUncertainDelivery)
  await fixture.waitUntilIdle(controller)
  const page = await client.getText('/deliveries')
  expect(page).toContain('&lt;b id=injected&gt;')
  const form = { reason: readHiddenField(page, 'reason'), action: 'replay' }

  expect(await client.submit('/deliveries', { ...form, total: '1' })).toContain('have changed since')
  expect(ledger.deliveries.countUncertain()).toBe(3)
  expect(await client.submit('/deliveries', { ...form, total: '2' })).toContain('2 deliveries are owed again')
  await fixture.waitUntil(() => countItems(alex, 'emerald') === 2)
  expect(await client.submit('/deliveries', { delivery: '3', action: 'write-off' })).toContain(
    'No delivery is uncertain',
  )
  expect(await client.submit('/deliveries', { delivery: '3', action: 'replay' })).toContain('have changed since')
  expect(ledger.operatorActions.listByEvent(3).at(-1)).toMatchObject({ action: 'write-off', origin: 'web-console' })

  ledger.players.upsert({ uuid: '00000000-0000-4000-8000-000000000001', name: MARKUP }, 0)
  controller.give(MARKUP, [{ kind: 'item', item: 'emerald', count: 1 }])
  const text = encodeURIComponent(MARKUP)
  for (const path of [
    '/',
    '/deliveries',
    `/players?q=${text}`,
    `/players/${text}?subject=${text}`,
    `/events/${ledger.events.getNextId() - 1}`,
    `/rewards?player=${text}`,
  ]) {
    const markup = await client.getText(path)
    expect(markup, path).toContain('&lt;b id=injected&gt;')
    expect(markup, path).not.toContain(MARKUP)
  }
})

test('a held reload shows its changes and is accepted, and the report and diagnostics follow the config', async () => {
  const { fixture, controller, client } = await createConsoleFixture()
  expect(await client.getText('/odds/report')).not.toContain(' 0 block yields')
  rmSync(join(fixture.directory, 'fortune.yml'))
  controller.reloadConfig('watched')
  const page = await client.getText('/config')
  expect(page).toContain('fortune.yml: the whole file')
  expect(page).toContain('fortune: removed')
  expect(await client.submit('/config', { 'saved-at': '1' })).toContain('Review it again')
  expect(controller.health().heldReload).toBeDefined()
  const acceptedPage = await client.submit('/config', { 'saved-at': readHiddenField(page, 'saved-at') })
  expect(acceptedPage).toContain('No reload is held')
  expect(controller.ledger.operatorActions.findLatestReload()).toMatchObject({ origin: 'web-console' })
  expect(await client.getText('/odds/report')).toContain(' 0 block yields')

  appendFileSync(join(fixture.directory, 'rules.yml'), `\n${MARKUP}: 1\n`)
  const errorPage = await client.getText('/config')
  expect(errorPage).toMatch(/error \[unknown-key\].*&lt;b id=injected&gt;/)
  expect(errorPage).not.toContain(MARKUP)
})
