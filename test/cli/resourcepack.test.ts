import { execFile } from 'node:child_process'
import { hash } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { strToU8, unzipSync, zipSync } from 'fflate'
import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { createArtConfig, createPng } from '../resource-pack/fixture.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'

const directory = createTempDirectory()

const runCommand = (config: string, args: string[], timeZone = 'UTC') =>
  promisify(execFile)(process.execPath, ['dist/cli/main.js', '--config', config, ...args], {
    env: { ...process.env, TZ: timeZone },
  })

const listArguments = (name: string) => ['resourcepack', '--minecraft', '1.21.11', '--out', join(directory, name)]

test('resourcepack writes the same zip in each time zone, and prints its SHA-1', async () => {
  const config = createArtConfig(directory, { 'wolf.png': createPng(16, 16) })
  const ownPack = join(directory, 'own.zip')
  writeFileSync(ownPack, zipSync({ 'pack.mcmeta': strToU8('{}'), 'assets/own/a.txt': strToU8('a') }))
  const options = ['--merge', ownPack, '--url', 'https://example.com/my cards.zip']
  const [{ stdout }] = await Promise.all([
    runCommand(config, [...listArguments('a.zip'), ...options]),
    runCommand(config, [...listArguments('b.zip'), ...options], 'Asia/Tokyo'),
  ])
  const sha1 = hash('sha1', readFileSync(join(directory, 'b.zip')))
  expect(stdout).toContain(`\nresource-pack=https://example.com/my%20cards.zip\nresource-pack-sha1=${sha1}\n`)
  const files = unzipSync(readFileSync(join(directory, 'a.zip')))
  expect(files['assets/own/a.txt']).toEqual(strToU8('a'))
  const [, texture] = Object.entries(files).find(([path]) => /wolf_[\da-f]+\.png$/.test(path))!
  expect(PNG.sync.read(Buffer.from(texture)).data).toEqual(PNG.sync.read(createPng(16, 16)).data)
})

test('validate and resourcepack fail with the diagnostic of a bad picture', async () => {
  const config = createArtConfig(directory, { 'wolf.png': 'text' })
  const diagnostic = expect.stringContaining('trading-cards/art/wolf.png:1:1 error [bad-picture]')
  await Promise.all([
    expect(runCommand(config, ['validate'])).rejects.toMatchObject({ code: 1, stdout: diagnostic }),
    expect(runCommand(config, listArguments('c.zip'))).rejects.toMatchObject({ code: 1, stderr: diagnostic }),
  ])
})
