import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { getAreaPosition, DEFAULT_ORIGIN } from '../../src/playtest/environment/test-area.ts'
import { withTimeout } from '../../src/playtest/failure.ts'
import { loadScenario } from '../../src/playtest/scenario.ts'
import { createTempDirectory } from '../support/create-temp-directory.ts'

const file = join(createTempDirectory(), 'scenario.yml')

function loadScenarioText(text: string): ReturnType<typeof loadScenario> {
  writeFileSync(file, text)
  return loadScenario(file)
}

const formatScenario = (...steps: string[]) =>
  ['name: Test', 'players: [Alex]', 'steps:', ...steps.map((step) => `  - ${step}`)].join('\n')

test.each([
  ['kil: { player: Alex, mob: zombie }', 'unknown-key', 5, /Did you mean "kill"/],
  ['kill: { player: Alex, mob: zombi }', 'unknown-mob', 32, /Did you mean "zombie"/],
  ['kill: { player: Alx, mob: zombie }', 'bad-value', 21, /not among the players. Did you mean "Alex"/],
  ['kill: { player: Alex }', 'missing-key', 5, /mob/],
  ['kill: { player: Alex, mob: zombie, times: 0 }', 'out-of-range', 47, /1/],
  ['mine: { player: Alex, block: "weat[age=7]" }', 'unknown-block', 34, /Did you mean "wheat"/],
  ['mine: { player: Alex, block: stone, enchantments: { fortun: 3 } }', 'unknown-enchantment', 57, /"fortune"/],
  ['expect: { player: Alex }', 'missing-key', 5, /exactly one of: cards, item, chat, odds/],
  ['expect: { player: Alex, item: coal, min: 3, max: 2 }', 'conflicting-keys', 5, /never pass/],
  ['expect: { player: Alex, item: coal, count: 3, max: 2 }', 'conflicting-keys', 5, /either count/],
  ['expect: { player: Alex, cards: 1, min: 3 }', 'conflicting-keys', 5, /For cards/],
  ['expect: { player: Alex, odds: false }', 'conflicting-keys', 5, /check nothing/],
  ['{ die: { player: Alex }, respawn: { player: Alex } }', 'conflicting-keys', 5, /exactly one action/],
  ['expect: { player: Alex, cards: { rarity: legendry, count: 0 } }', 'bad-value', 5, /mean "legendary"/],
  ['expect: { player: Alex, cards: { id: zombi, count: 0 } }', 'bad-value', 5, /mean "zombie"/],
  ['give: { player: Alex, card: common/default/zombi }', 'bad-value', 5, /no card/],
  ['give: { player: Alex, lucky: comon }', 'bad-value', 5, /mean "common"/],
  ['edit: { file: ../outside.yml, text: "" }', 'bad-value', 19, /in the config directory/],
  ['edit: { file: fortunes.yml, text: "" }', 'unknown-key', 19, /Did you mean "fortune.yml"/],
])('%s is rejected', (step, code, column, message) => {
  const { scenario, diagnostics } = loadScenarioText(formatScenario(step))
  expect(scenario).toBeUndefined()
  expect(diagnostics).toMatchObject([{ code, line: 4, column, message: expect.stringMatching(message) }])
})

test('all problems are reported at once, each on its own line', () => {
  const steps = ['kill: { player: Alex, mob: zombi }', 'die: { player: Alex }', 'leave: { player: Sam }']
  expect(loadScenarioText(formatScenario(...steps)).diagnostics.map(({ line }) => line)).toEqual([4, 6])
})

test.each(['[Alex, alex]', '[Alex, Dropwright]', '[Alex, { name: Sam, beside: Kai }]', '[Alex, "@a"]'])(
  'the players %s are rejected',
  (players) => {
    const { diagnostics } = loadScenarioText(formatScenario('die: { player: Alex }').replace('[Alex]', players))
    expect(diagnostics).toMatchObject([{ severity: 'error', code: 'bad-value', line: 2 }])
  },
)

test.each([
  ['fortune.yml: { blocks: { coal_ore: [{ item: cole }] } }', 'unknown-item', /In fortune.yml: .*"cole"/],
  ['fortunes.yml: { preset: java-edition }', 'unknown-key', /Did you mean "fortune.yml"/],
  ['rules: { pity: null }', 'unknown-key', /no file "rules"/],
])('the override %s is rejected at its line in the scenario', (override, code, message) => {
  const { diagnostics } = loadScenarioText(`${formatScenario('die: { player: Alex }')}\nconfig:\n  ${override}`)
  expect(diagnostics).toMatchObject([{ file, code, line: 6, message: expect.stringMatching(message) }])
})

test('ids are verified against the config that applies when the step runs', () => {
  const giveStep = 'give: { player: Alex, lucky: common }'
  expect(loadScenarioText(formatScenario(giveStep)).diagnostics).toEqual([])
  expect(loadScenarioText(`${formatScenario(giveStep)}\nconfig: { lucky-drops: null }`).diagnostics).toMatchObject([
    { line: 4 },
  ])
  const editStep = 'edit: { file: rules.yml, text: "{}" }'
  expect(loadScenarioText(formatScenario(editStep, 'give: { player: Alex, lucky: added }')).diagnostics).toEqual([])
})

test('a scenario without a controller cannot start one', () => {
  const { diagnostics } = loadScenarioText(`${formatScenario('controller: start')}\ncontroller: false`)
  expect(diagnostics).toMatchObject([{ code: 'conflicting-keys', line: 4 }])
})

test('the steps of a scenario object have their 1-based index as their line', () => {
  const steps = [{ die: { player: 'Alex' } }, { respawn: { player: 'Alex' } }]
  const { scenario } = loadScenario({ name: 'Test', players: ['Alex'], steps })
  expect(scenario?.steps[1]).toMatchObject({ line: 2, source: '{"respawn":{"player":"Alex"}}' })
})

test('a null in the config of a scenario object removes a file or a key', () => {
  const config = { 'fortune.yml': null, 'rules.yml': { announce: null } }
  const { scenario } = loadScenario({
    name: 'Test',
    players: ['Alex'],
    steps: [{ wait: { ticks: 1 } }],
    config,
  })
  expect(scenario?.config).toEqual(config)
})

test('withTimeout includes the failure reason in its timeout error', async ({ onTestFinished }) => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const promise = withTimeout('a connection', new Promise(() => {}), () => 'Another controller is running.')
  vi.runAllTimers()
  await expect(promise).rejects.toThrow('after 20 s (Another controller is running.)')
})

test('accepts a byte order mark, CRLF, mixed case and quoted numbers', () => {
  const text = `\uFEFF${formatScenario('Kill: { player: Alex, mob: Minecraft:Zombie, times: "3" }')}`
  const { scenario, diagnostics } = loadScenarioText(text.replaceAll('\n', '\r\n'))
  expect(diagnostics).toEqual([])
  expect(scenario?.steps).toMatchObject([{ kind: 'kill', line: 4, players: ['Alex'] }])
})

test.each([
  [1, 0],
  [9, 12],
  [25, 24],
])('%i test areas have distinct positions within %i blocks of the origin', (count, maxDistance) => {
  const positions = Array.from({ length: count }, (_, index) => getAreaPosition(DEFAULT_ORIGIN, index))
  expect(new Set(positions.map(({ x, z }) => `${x} ${z}`)).size).toBe(count)
  expect(Math.max(...positions.flatMap(({ x, z }) => [x - 1000, z - 1000].map(Math.abs)))).toBe(maxDistance)
})
