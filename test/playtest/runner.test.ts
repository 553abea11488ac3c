import { getEventListeners } from 'node:events'
import { cpSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, test, vi } from 'vitest'
import { SHIPPED_CONFIGS } from '../../src/config/paths.ts'
import { TestEnvironment } from '../../src/playtest/environment/test-environment.ts'
import { runSteps, runScenario } from '../../src/playtest/runner.ts'
import { requireScenario } from '../../src/playtest/scenario.ts'
import type { Sandbox } from '../../src/sandbox/types.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'
import { readCodeBlocks } from '../support/read-code-blocks.ts'

// All tests start at once in one process, so each can take as long as the whole file.
vi.setConfig({ maxConcurrency: 50, testTimeout: 180_000 })

const shippedDirectory = join(SHIPPED_CONFIGS, 'playtests')
const tempDirectory = createTempDirectory()
const player = 'Alex'
const createScenario = (steps: object[], rest?: object) => ({ name: 'Test', players: [player], steps, ...rest })

describe.concurrent('the runner', () => {
  test.for(readdirSync(shippedDirectory))('passes the shipped %s', async (file, { expect }) => {
    expect((await runScenario(join(shippedDirectory, file))).failure).toBeUndefined()
  })

  test.for([...readCodeBlocks('docs/reference/playtests.md', 'yaml').entries()])(
    'passes documented example %#',
    async ([index, text], { expect }) => {
      writeFileSync(join(tempDirectory, `${index}.yml`), text)
      expect((await runScenario(join(tempDirectory, `${index}.yml`))).failure).toBeUndefined()
    },
  )

  test('equips the tool again after a crash has reverted it', async ({ expect }) => {
    const mine = { mine: { player, block: 'diamond_ore' } }
    const steps = [
      { server: 'save' },
      mine,
      { server: 'crash' },
      mine,
      { expect: { player, item: 'diamond', count: 1 } },
    ]
    expect((await runScenario(createScenario(steps, { controller: false }))).failure).toBeUndefined()
  })

  describe('an unmet step', () => {
    let environment: TestEnvironment
    let playerCount = 0
    beforeAll(async () => {
      environment = await TestEnvironment.open()
      return () => environment.close()
    })

    const giveEmeralds = ['give', { item: 'emerald', count: 2 }] as const
    const setAdventureMode = ['gamemode', { mode: 'adventure' }] as const
    const inventorySummary = '(inventory: 2 × emerald)'
    test.for([
      [[giveEmeralds, ['expect', { item: 'emerald', count: 0 }]], 'to have 0 × emerald', `2 ${inventorySummary}`],
      [
        [giveEmeralds, ['expect', { item: 'emerald', min: 3 }]],
        'to have at least 3 × emerald',
        `2 ${inventorySummary}`,
      ],
      [
        [giveEmeralds, ['expect', { cards: { rarity: 'rare' } }]],
        'at least 1 × card (rarity rare)',
        `0 ${inventorySummary}`,
      ],
      [[setAdventureMode, ['mine', { block: 'dirt', refused: true }], ['dig', {}]], 'the dirt to break', 'a refusal'],
      [[setAdventureMode, ['mine', { block: 'dirt' }]], 'the dirt to break', 'a refusal'],
      [[['mine', { block: 'dirt', refused: true }]], 'the server to refuse', 'a broken dirt'],
      [[['respawn', {}]], 'to be dead', 'a living player'],
      [
        [
          ['mine', { block: 'dirt' }],
          ['expect', { odds: true }],
        ],
        'a block that Fortune affects',
        'dirt',
      ],
    ] as const)('fails: %j', async ([actions, expected, found], { expect }) => {
      const name = `Player${++playerCount}`
      const steps = actions.map(([kind, values]) => ({ [kind]: { player: name, ...values } }))
      let passedCount = 0
      const failure = await runSteps(
        environment,
        requireScenario(createScenario(steps, { players: [name] })),
        () => passedCount++,
      )
      expect(failure?.expected).toContain(expected)
      expect(failure?.found).toContain(found)
      expect(passedCount).toBe(steps.length - 1)
    })
  })

  test('fails an audit of a server whose drops are doubled', async ({ expect }) => {
    const onSandbox = (sandbox: Sandbox) =>
      sandbox.addPlugin({ blockBreak: (event) => void event.drops.push(...event.drops) })
    const steps = [{ mine: { player, block: 'carrots[age=7]', times: 12 } }, { expect: { player, odds: true } }]
    const { failure } = await runScenario(createScenario(steps, { controller: false, seed: 1 }), { onSandbox })
    expect(failure?.found).toMatch(/^carrot: received \d+, expected about 44\.6/)
  })

  test('tests grass against its natural odds, and rejects an odds check of a kill without cards', async ({
    expect,
  }) => {
    const config = {
      'fortune.yml': { blocks: { short_grass: [{ item: 'emerald' }] } },
      'trading-cards': null,
      'lucky-drops': null,
      'rules.yml': null,
    }
    const odds = { expect: { player, odds: true } }
    const steps = [{ mine: { player, block: 'short_grass' } }, odds, { kill: { player, mob: 'cow' } }, odds]
    const { failure } = await runScenario(createScenario(steps, { config, seed: 1 }))
    expect(failure).toMatchObject({ line: 4, expected: expect.stringContaining('a config with cards') })
  })

  test('rejects a misspelt observer', async ({ expect }) => {
    const result = runScenario(createScenario([{ die: { player } }]), { observer: 'pack' as never })
    await expect(result).rejects.toMatchObject({ code: 'bad-argument' })
  })

  test('repeats a seeded scenario exactly, natural drops included', async ({ expect }) => {
    const steps = [
      { kill: { player, mob: 'zombie', times: 30 } },
      { mine: { player, block: 'wheat[age=7]', enchantments: { fortune: 3 }, times: 5 } },
      { give: { player, lucky: 'common' } },
      { open: { player } },
    ]
    const runWithSeed = async (seed: number) => {
      const environment = await TestEnvironment.open({ seed })
      const failure = await runSteps(environment, requireScenario(createScenario(steps)))
      await environment.waitUntilIdle().finally(() => environment.close())
      expect(failure).toBeUndefined()
      return environment.players
        .get(player)!
        .stacks.map(({ name, item, count }) => `${count} ${name ?? item}`)
        .toSorted()
    }
    const [first, repeated, other] = await Promise.all([7, 7, 8].map(runWithSeed))
    expect(repeated).toEqual(first)
    expect(other).not.toEqual(first)
  })

  test('keeps counting items when a long step fills the inventory', async ({ expect }) => {
    const config = { 'fortune.yml': { blocks: { wheat: [{ item: 'saddle', amount: 10 }] } } }
    const steps = [
      { mine: { player, block: 'wheat[age=7]', times: 3 } },
      { mine: { player, block: 'wheat[age=7]', times: 3 } },
      { expect: { player, item: 'saddle', count: 60 } },
    ]
    expect((await runScenario(createScenario(steps, { config }))).failure).toBeUndefined()
  })

  test('counts parked deliveries, and matches a button label with an emoji', async ({ expect }) => {
    const prize = { type: 'ITEM', weight: 1, material: 'saddle', amount: 2 }
    const config = {
      'lucky-drops/rewards.yml': { tiers: { mythic: [prize] } },
      'messages.yml': { 'button-open-all': '[🎁 All]' },
    }
    const steps = [
      { give: { player, lucky: 'mythic', count: 64 } },
      { open: { player, all: true } },
      { expect: { player, item: 'saddle', count: 128 } },
    ]
    expect((await runScenario(createScenario(steps, { config }))).failure).toBeUndefined()
  })

  test("reads world lists by the config's level-name", async ({ expect }) => {
    const configDir = join(tempDirectory, 'survival')
    cpSync(SHIPPED_CONFIGS, configDir, { recursive: true })
    writeFileSync(join(configDir, 'controller.yml'), 'server: { level-name: survival }')
    const config = { 'trading-cards/lists/world-blacklist.yml': { worlds: ['survival'] } }
    const steps = [{ kill: { player, mob: 'wither' } }, { expect: { player, cards: 0 } }]
    expect((await runScenario(createScenario(steps, { config }), { configDir })).failure).toBeUndefined()
  })

  test("spaces test areas so that the data pack credits each player's crops", async ({ expect }) => {
    const players = ['Ann', 'Ben', 'Cem', 'Dia']
    const config = { 'fortune.yml': { blocks: { wheat: [{ item: 'emerald' }] } } }
    const steps = [
      { mine: { player: players, block: 'wheat[age=7]', times: 5 } },
      { expect: { player: players, item: 'emerald', count: 5 } },
    ]
    const { failure } = await runScenario(createScenario(steps, { players, config }), { observer: 'datapack' })
    expect(failure).toBeUndefined()
  })

  test('disables the farm limit unless the scenario enables it', async ({ expect }) => {
    const runWithRules = async (rules: object, cards: number) => {
      const config = {
        'trading-cards/settings/chances.yml': { 'hostile-chance': 100_000 },
        'rules.yml': rules,
      }
      const steps = [{ kill: { player, mob: 'zombie', times: 12, collect: false } }, { expect: { player, cards } }]
      return (await runScenario(createScenario(steps, { config }))).failure
    }
    const failures = [
      runWithRules({ 'farm-limit': { kills: 10 } }, 12),
      runWithRules({ 'farm-limit': { kills: 10, enabled: true } }, 10),
    ]
    expect(await Promise.all(failures)).toEqual([undefined, undefined])
  })

  test('executes the step kinds that no other scenario covers', async ({ expect }) => {
    const steps = [
      { give: { player, card: 'common/default/zombie' } },
      { run: { player, command: 'give <player> coal 2' } },
      { toss: { player, item: 'coal' } },
      { expect: { player, item: 'coal', count: 1 } },
      { kill: { player, mob: 'cow', name: 'Daisy "the" Cow', collect: false } },
      { server: 'restart' },
      { collect: { player } },
      { expect: { player, item: 'coal', count: 2 } },
      { expect: { player, cards: { id: 'zombie', shiny: false, count: 1 } } },
      // After an invalid edit, later steps use the last valid config.
      { edit: { file: 'rules.yml', text: 'sources: 5' } },
      { give: { player, lucky: 'common' } },
      { tap: { player } },
      { kill: { player, mob: 'zombie', tool: 'bow', enchantments: { power: 3 }, collect: false } },
    ]
    const { signal } = new AbortController()
    const { failure, transcript } = await runScenario(createScenario(steps, { seed: 1 }), { signal })
    expect(failure).toBeUndefined()
    expect(transcript.findLast((line) => line.includes('with bow['))).toContain('power:3')
    expect(transcript.filter((line) => line.includes('\n'))).toEqual([])
    expect(transcript).toContainEqual(expect.stringMatching(/^ *[\d.]+ scene +.* summon /))
    expect(getEventListeners(signal, 'abort')).toEqual([])
  })
})
