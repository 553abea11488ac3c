import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test, vi } from 'vitest'
import { TestEnvironment } from '../../src/playtest/environment/test-environment.ts'
import { runSuite } from '../../src/playtest/run-suite.ts'
import { runScenario, type RunOptions } from '../../src/playtest/runner.ts'
import { startSandbox } from '../../src/sandbox/sandbox.ts'
import type { Sandbox } from '../../src/sandbox/types.ts'
import { buildDefaultDataPack } from '../support/build-default-data-pack.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'

vi.setConfig({ testTimeout: 180_000 })

const tempDirectory = createTempDirectory()
const player = 'Alex'
const createScenario = (steps: object[], rest?: object) => ({ name: 'Test', players: [player], steps, ...rest })

// Not concurrent: a sandbox that is starting blocks the event loop, which can time out another test's ping.
describe('on a remote server, the runner', () => {
  const createRemoteOptions = ({ port }: Sandbox, throttleSeconds?: number): RunOptions => ({
    server: { host: '127.0.0.1', port, throttleSeconds },
  })

  test("respects Paper's connection throttle, and leaves no blocks, items or force-loaded chunks", async ({
    expect,
    onTestFinished,
  }) => {
    const operators = ['Playtest', 'Dropwright']
    const sandbox = await startSandbox({
      version: '1.21.11',
      datapacks: [buildDefaultDataPack('1.21.11')],
      profile: 'paper',
      connectionThrottle: true,
      operators,
    })
    onTestFinished(() => sandbox.stop().then(() => {}))
    const steps = [
      { kill: { player, mob: 'wither' } },
      { mine: { player, block: 'diamond_ore' } },
      { expect: { player, cards: 1 } },
      { expect: { player, item: 'diamond', count: 1 } },
      { mine: { player, block: 'dirt', collect: false } },
    ]
    expect(
      (await runScenario(createScenario(steps), { ...createRemoteOptions(sandbox), observer: 'datapack' })).failure,
    ).toBeUndefined()

    expect(() => sandbox.console('execute if loaded 1000 200 1000')).toThrow('Test failed')
    sandbox.console('forceload add 996 996 1004 1004')
    expect(() => sandbox.console('fill 996 199 996 1004 205 1004 air')).toThrow('No blocks were filled')
    expect(() => sandbox.console('execute if entity @e[type=item]')).toThrow('Test failed')
  })

  test('clears the test area when interrupted', async ({ expect, onTestFinished }) => {
    const sandbox = await startSandbox({ operators: ['Playtest'] })
    onTestFinished(() => sandbox.stop().then(() => {}))
    const interruption = new AbortController()
    const scenario = createScenario([{ wait: { ticks: 1 } }, { mine: { player, block: 'obsidian' } }], {
      controller: false,
    })
    const options = {
      ...createRemoteOptions(sandbox, 0),
      signal: interruption.signal,
      onStep: () => interruption.abort(),
    }
    expect((await runScenario(scenario, options)).failure?.found).toBe('an interruption')
    sandbox.console('forceload add 996 996 1004 1004')
    expect(() => sandbox.console('fill 996 199 996 1004 205 1004 air')).toThrow('No blocks were filled')
  })

  test('clears a partly built test area, and connects no player after closing', async ({ expect, onTestFinished }) => {
    const sandbox = await startSandbox({ operators: ['Playtest'] })
    onTestFinished(() => sandbox.stop().then(() => {}))
    const environment = await TestEnvironment.open({ ...createRemoteOptions(sandbox, 0), observer: 'none' })
    const joinedNames: string[] = []
    sandbox.on('join', (name) => joinedNames.push(name))
    const outOfWorld = { dimension: 'minecraft:overworld', x: 2000, y: 400, z: 2000 }
    const joins = Promise.allSettled([environment.addPlayer('Sam', { at: outOfWorld }), environment.addPlayer(player)])
    await expect(environment.close()).rejects.toThrow('out of this world')
    expect(await joins).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }])
    expect(joinedNames).toEqual([])
    for (const coordinates of ['1000 200 1000', '2000 200 2000'])
      expect(() => sandbox.console(`execute if loaded ${coordinates}`)).toThrow('Test failed')
    sandbox.console('forceload add 996 996 1004 1004')
    expect(() => sandbox.console('fill 996 199 996 1004 205 1004 air')).toThrow('No blocks were filled')
  })

  test('keeps earlier results if the server stops', async ({ expect }) => {
    const sandbox = await startSandbox({ operators: ['Playtest'] })
    sandbox.on('leave', (name) => name === 'Playtest' && void sandbox.stop())
    const file = join(tempDirectory, 'brief.yml')
    writeFileSync(file, JSON.stringify(createScenario([{ wait: { ticks: 1 } }], { controller: false })))
    const { scenarios } = await runSuite([file, file], createRemoteOptions(sandbox, 0), () => {})
    expect(scenarios).toMatchObject([{ passed: true }, { failure: { expected: 'the scenario to start' } }])
  })

  test('names the account that must be an operator, and rejects the rcon observer', async ({
    expect,
    onTestFinished,
  }) => {
    const sandbox = await startSandbox()
    onTestFinished(() => sandbox.stop().then(() => {}))
    await expect(runScenario(createScenario([{ die: { player } }]), createRemoteOptions(sandbox, 0))).rejects.toThrow(
      'op Playtest',
    )
    const rconOptions = { ...createRemoteOptions(sandbox, 0), observer: 'rcon' } as const
    await expect(runScenario(createScenario([{ die: { player } }]), rconOptions)).rejects.toThrow('only in the sandbox')
  })
})
