import { once } from 'node:events'
import { join } from 'node:path'
import { expect } from 'vitest'
import { requireConfig } from '../../src/config/load.ts'
import { NAME_SENT_OBJECTIVE } from '../../src/datapack/names.ts'
import { runDoctor } from '../../src/doctor/run-doctor.ts'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { RecordingLog } from '../support/recording-log.ts'
import { BOT_NAME } from '../support/server-fixture.ts'

export const PASSWORD_VARIABLE = 'DOCTOR_TEST_PASSWORD'
export const VERSION = '1.21.4'
export const DATA_PACK = buildDefaultDataPack(VERSION)
export const RCON_OPTIONS = { password: 'sesame' }

export function createDoctorFixture(sandboxOptions) {
  return createControllerFixture({ version: VERSION, viewDistance: 2, ...sandboxOptions })
}

/**
 * Runs the doctor, waits for its bot to disconnect, and returns the results by check id. The doctor uses a separate
 * ledger file unless `options.ledger` is given.
 */
export async function runChecks({ sandbox, directory }, { settings = {}, files, ...options } = {}) {
  const server = { host: '127.0.0.1', port: sandbox.port, ...settings.server }
  const config = requireConfig(directory, { ...files, 'controller.yml': { ...settings, server } })
  const wasOnline = sandbox.world.findPlayer(BOT_NAME)
  const results = await runDoctor({ config, ledger: join(directory, 'other.db'), log: new RecordingLog(), ...options })
  if (!wasOnline) await waitForBotDisconnect(sandbox)
  return Object.fromEntries(results.map((result) => [result.check, result]))
}

/** Calls `runChecks`, and asserts that the saved state is unchanged and that every result but `ok` has a fix. */
export async function runChecksAndAssertUnchanged(fixture, options) {
  await createBotPlayerFile(fixture)
  const stateBefore = await readSavedState(fixture)
  const results = await runChecks(fixture, options)
  expect(await readSavedState(fixture)).toEqual(stateBefore)
  for (const { status, fix } of Object.values(results)) expect(Boolean(fix)).toBe(status !== 'ok')
  return results
}

export async function waitForBotDisconnect(sandbox) {
  while (sandbox.world.findPlayer(BOT_NAME)) await once(sandbox, 'leave')
}

export function createRconSettings({ sandbox }) {
  return { rcon: { port: sandbox.rconPort, 'password-variable': PASSWORD_VARIABLE } }
}

export function listChecksWithStatus(results, expectedStatus) {
  return Object.values(results).flatMap(({ check, status }) => (status === expectedStatus ? check : []))
}

/** Creates the player file that the first login of the bot's account would write, with one stack in its inventory. */
export async function createBotPlayerFile({ sandbox }) {
  const bot = sandbox.simulatePlayer(BOT_NAME)
  sandbox.console(`item replace entity ${BOT_NAME} container.0 with paper 3`)
  // The controller's bot has no physics, so it never reports that it is on the ground.
  bot.player.onGround = false
  await sandbox.ticks(1)
  bot.leave()
}

/** Returns all state that the server saves, except for the game time, as JSON values. */
export async function readSavedState({ sandbox }) {
  // The item entity that animates a `/give` exists for one tick.
  if ([...sandbox.world.entities.values()].some(({ type }) => type === 'item')) await sandbox.ticks(2)
  const { world, players } = sandbox.save()
  const { storage } = world.scripting.data
  // Vanilla does not save an empty storage.
  for (const [id, contents] of storage) if (contents.size === 0) storage.delete(id)
  // This objective caches which player names the data pack has sent. Every connection resets it.
  world.scripting.scoreboard.objectives.find(({ name }) => name === NAME_SENT_OBJECTIVE)?.scores.clear()
  return JSON.parse(JSON.stringify({ ...world, gameTime: 0, dayTime: 0, players }, toJsonValue))
}

function toJsonValue(_key, value) {
  if (value instanceof Map) return Object.fromEntries(value)
  return value instanceof Set ? [...value] : typeof value === 'bigint' ? `${value}L` : value
}
