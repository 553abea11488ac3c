import type { ObserverMode, EnvironmentOptions } from '../../src/playtest/environment/environment-options.ts'
import { runScenario } from '../../src/playtest/runner.ts'
import type { Sandbox } from '../../src/sandbox/types.ts'

/** Contains both kinds of quote, backslashes, macro syntax, brackets and non-Latin scripts. */
const EDGE_CASE_TEXT = String.raw`"Tom" & Jerry's \n\ $(x) {a:[1]} @e 100% 龍 مرحبا 🐉`

/** Overrides for the default config. */
export const EDGE_CASE_CONFIG = {
  'controller.yml': { 'items-in-hand': true },
  'lucky-drops/config.yml': {
    settings: { 'max-clicks': 1 },
    display: { lore: [EDGE_CASE_TEXT] },
    tiers: { mythic: { material: 'PLAYER_HEAD', texture: 'bXl0aGlj' } },
  },
  'trading-cards/cards/cards.yml': {
    cards: {
      common: {
        zombie: {
          'display-name': `&6${EDGE_CASE_TEXT}`,
          info: EDGE_CASE_TEXT,
          about: EDGE_CASE_TEXT,
          'custom-model-data': 7,
        },
      },
    },
  },
  'trading-cards/settings/drop-pools.yml': {
    creeper: { namecheck: EDGE_CASE_TEXT, drops: { enabled: true } },
  },
  'rules.yml': {
    modifiers: [
      { rank: 'vip+', multiplier: 2 },
      { biome: 'dark_forest', multiplier: 2 },
    ],
  },
  'trading-cards/settings/chances.yml': { 'shiny-version-chance': 50_000 },
  'trading-cards/lists/world-blacklist.yml': { worlds: ['world_the_end'] },
  'lucky-drops/rewards.yml': {
    tiers: {
      mythic: [
        {
          weight: 1,
          type: 'ITEM',
          material: 'bow',
          'display-name': EDGE_CASE_TEXT,
          lore: [EDGE_CASE_TEXT],
          enchantments: { power: 4 },
        },
      ],
    },
  },
}

const createStepFactory =
  (player: string) =>
  (step: string, values: object = {}) => ({ [step]: { player, ...values } })
const [createAlexStep, createSamStep, createKimStep] = [
  createStepFactory('Alex'),
  createStepFactory('.Sam'),
  createStepFactory('Kim'),
]

/**
 * Returns a scenario in which the controller and the test environment send every kind of command. Clicks are
 * rate-limited per player, so they are distributed over three players.
 */
export function createCoverageScenario(observer: ObserverMode): object {
  const includeIfDataPack = (...steps: object[]): object[] => (observer === 'witness' ? [] : steps)
  return {
    name: 'Every kind of command',
    players: ['Alex', '.Sam', 'Kim'],
    seed: 7,
    config: EDGE_CASE_CONFIG,
    steps: [
      createAlexStep('kill', { mob: 'creeper', name: EDGE_CASE_TEXT }),
      createSamStep('kill', { mob: 'wither' }),
      createAlexStep('mine', {
        block: 'diamond_ore',
        tool: 'diamond_pickaxe',
        enchantments: { fortune: 3, efficiency: 5 },
      }),
      createAlexStep('mine', { block: 'wheat[age=7]' }),
      createAlexStep('give', { lucky: 'mythic' }),
      createAlexStep('open'),
      createAlexStep('expect', { item: 'bow', count: 1 }),
      createSamStep('give', { pack: 'starter-pack' }),
      observer === 'witness' ? createSamStep('click', { link: '[Open pack]' }) : createSamStep('use', { item: 'pack' }),
      ...includeIfDataPack(
        createAlexStep('menu'),
        createAlexStep('click', { link: '[Get a book]' }),
        createAlexStep('use', { item: 'album' }),
        createAlexStep('click', { link: '[View]' }),
      ),
      createSamStep('menu'),
      createSamStep('click', { link: '[Album]' }),
      createSamStep('click', { link: '[View]' }),
      createKimStep('give', { card: 'common/default/zombie', count: 9 }),
      createKimStep('expect', { cards: { id: 'zombie', count: 9 } }),
      createKimStep('menu'),
      createKimStep('click', { link: '[Odds]' }),
      ...includeIfDataPack(
        createKimStep('menu'),
        createKimStep('click', { link: '[Trade]' }),
        createKimStep('click', { link: '[Trade]' }),
        createKimStep('expect', { cards: { id: 'zombie', count: 1 } }),
      ),
      createAlexStep('inventory', { free: 1 }),
      createAlexStep('die'),

      { controller: 'stop' },
      ...includeIfDataPack(
        createKimStep('run', { command: 'function dropwright:describe {s:1}' }),
        createKimStep('run', { command: 'function dropwright:uninstall' }),
      ),
    ],
  }
}

/** Adds each command that `sandbox` receives, and each expanded macro line, to `commands`. */
export function recordCommands(sandbox: Sandbox, commands: Set<string>): void {
  // The vanilla command tree has no `minecraft:` aliases.
  sandbox.on('command', (command) => commands.add(command.replaceAll(/(^|\brun )minecraft:/g, '$1')))
}

export async function recordScenarioCommands(
  scenario: string | object,
  options: EnvironmentOptions,
): Promise<Set<string>> {
  const commands = new Set<string>()
  const { failure } = await runScenario(scenario, {
    ...options,
    onSandbox: (sandbox) => recordCommands(sandbox, commands),
  })
  if (failure) throw new Error(`Expected ${failure.expected}, but found ${failure.found}`)
  return commands
}
