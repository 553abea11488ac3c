import { once } from 'node:events'
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { format } from 'node:util'
import type { Bot } from 'mineflayer'
import { afterEach, expect, test, vi } from 'vitest'
import { dropwright } from '../../src/library/plugin.ts'
import { TestEnvironment } from '../../src/playtest/environment/test-environment.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'
import { readCodeBlocks } from '../support/read-code-blocks.ts'

// The examples import the built package by its name, as a consumer does.
const consumer = createTempDirectory()
mkdirSync(join(consumer, 'node_modules'))
symlinkSync(resolve('.'), join(consumer, 'node_modules/dropwright'), 'junction')
for (const name of ['mineflayer', 'vitest'])
  symlinkSync(resolve('node_modules', name), join(consumer, 'node_modules', name), 'junction')

/** Records what is printed, and returns a function that compares it with the example's comments. */
function expectOutputOf(code: string): () => void {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {})
  const promised = [...code.matchAll(/console\.log\(.*\) \/\/ (.*)/g)].map((match) => match[1])
  return () => expect(log.mock.calls.map((call) => format(...call))).toEqual(promised)
}

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
})

async function playBeforePlugin(file: string): Promise<void> {
  const environment = await TestEnvironment.open({ observer: 'none', sandbox: { operators: ['Keeper'] } })
  try {
    const alex = await environment.addPlayer('Alex', { at: { dimension: 'minecraft:overworld', x: 10, y: 64, z: 0 } })
    vi.stubEnv('MINECRAFT_PORT', String(environment.sandbox.port))
    vi.stubEnv('LEDGER', ':memory:')
    const { bot }: { bot: Bot } = await import(file)
    await once(bot, 'login')
    await bot.dropwright.ready()
    await alex.kill('wither')
    await bot.dropwright.settled()
    await environment.waitUntilIdle()
    expect(alex.cards).toHaveLength(1)
    const give = (item: string, count: number) => () => bot.dropwright.give('Alex', [{ kind: 'item', item, count }])
    expect(give('dimond', 1)).toThrow('Did you mean "diamond"')
    expect(give('diamond', 1.5)).toThrow('whole number')
    expect(bot.dropwright.health().backlog).toBe(0)
    await bot.dropwright.stop()
    bot.end()
  } finally {
    await environment.close()
  }
}

test('the plugin refuses a bad config at once', () => {
  expect(() => dropwright({ configDir: join(consumer, 'absent') })).toThrow('does not exist')
})

for (const [index, code] of readCodeBlocks('docs/reference/library.md', 'ts').entries()) {
  const file = join(consumer, `example-${index}.mts`)
  writeFileSync(file, code)
  if (code.includes("from 'vitest'")) {
    await import(file)
    continue
  }
  test(code.split('\n', 1).join(''), async () => {
    const compare = expectOutputOf(code)
    await (code.includes('loadPlugin') ? playBeforePlugin(file) : import(file))
    compare()
  })
}
