import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sendControlRequest } from '../../src/controller/control-channel.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'

const CLI_FILE = join(import.meta.dirname, '../../dist/cli/main.js')
const REWARDS_FILE = 'lucky-drops/rewards.yml'
const TRUNCATED_REWARDS = 'tiers:\n  common:\n    - { weight: 30, type: ITEM, material: torch, amount: 24 }\n'

function runReload({ directory, ledgerFile }, ...args) {
  const { promise, resolve } = Promise.withResolvers()
  const argv = [CLI_FILE, 'reload', '--config', directory, '--ledger', ledgerFile, ...args]
  execFile(process.execPath, argv, (error, stdout) => resolve({ exitCode: error?.code ?? 0, stdout }))
  return promise
}

test('a save that removes something is held until `reload`, which reports what the controller did', async () => {
  const fixture = await createControllerFixture()
  const controller = await fixture.connectController({ watch: true })
  const file = join(fixture.directory, REWARDS_FILE)
  const originalText = readFileSync(file, 'utf8')
  const save = async (text) => {
    writeFileSync(file, text)
    return (await once(controller, 'reloaded'))[0].accepted
  }
  const getStatus = () => sendControlRequest(fixture.ledgerFile, 'getStatus')
  const removal = { file: REWARDS_FILE, path: ['tiers', 'mythic'] }

  expect(await save(TRUNCATED_REWARDS)).toBe(false)
  expect(fixture.log.text).toContain('rewards.yml: tiers.mythic')
  expect(await getStatus()).toMatchObject({
    healthy: true,
    heldReload: { removals: expect.arrayContaining([removal]) },
  })
  expect(await save(originalText.replace('torch', 'lantern'))).toBe(true)
  expect(await getStatus()).not.toHaveProperty('heldReload')

  await save('tiers: 5')
  expect(await runReload(fixture)).toEqual({
    exitCode: 1,
    stdout: expect.stringMatching(/rewards\.yml:1:\d+ error[^]*last good/),
  })

  await save(TRUNCATED_REWARDS)
  const { exitCode, stdout } = await runReload(fixture, '--json')
  expect([exitCode, JSON.parse(stdout)]).toMatchObject([
    0,
    { accepted: true, removals: expect.arrayContaining([removal]) },
  ])
  expect(controller.health().heldReload).toBeUndefined()
})

test('the request directory is private, and a request without a controller is withdrawn', async () => {
  const fixture = await createControllerFixture()
  const controller = await fixture.connectController()
  const directory = `${fixture.ledgerFile}-control`
  expect(statSync(directory).mode & 0o077).toBe(0)
  await expect(sendControlRequest(fixture.ledgerFile, 'toString')).rejects.toMatchObject({ code: 'unknown-request' })
  await controller.stop()
  expect(existsSync(directory)).toBe(false)
  expect(await runReload(fixture, '--json')).toEqual({ exitCode: 1, stdout: expect.stringContaining('"not-running"') })

  // A killed controller leaves the directory behind.
  mkdirSync(directory)
  await expect(sendControlRequest(fixture.ledgerFile, 'reload')).rejects.toMatchObject({ code: 'not-running' })
  expect(readdirSync(directory)).toEqual([])
})
