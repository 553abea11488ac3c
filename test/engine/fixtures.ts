// The rules are written out here, so that the engine's tests and frozen digests do not depend on the default configs.
import type { Card, CardRules, Rarity, Series } from '../../src/engine/cards/rules.ts'
import { Engine } from '../../src/engine/engine.ts'
import type { BreakEvent, KillEvent, Outcome, RollEvent } from '../../src/engine/events.ts'
import type { LuckyChances, LuckyRules } from '../../src/engine/lucky/rules.ts'
import { Random } from '../../src/engine/random.ts'
import type { CardReward } from '../../src/engine/rewards.ts'
import type { Rules } from '../../src/engine/rules.ts'

export const ALEX = { uuid: '00000000-0000-4000-8000-000000000001', name: 'Alex' }
export const BY_ALEX = { player: ALEX, at: 0 }
const POSITION = { dimension: 'minecraft:overworld', x: 0, y: 64, z: 0 }

export function createCard(rarityId: string, id: string, seriesId = 'base'): Card {
  return { rarity: rarityId, series: seriesId, id, name: id, type: 'Mob', hasShiny: true, material: 'paper' }
}

function createRarity(id: string, weights: Rarity['weights']): Rarity {
  return { id, name: id, color: '&7', weights, completionCommands: [] }
}

export function createSeries(id: string, active: Series['active']): Series {
  return { id, name: id, active, colors: { series: '', type: '', info: '', about: '', rarity: '' } }
}

export const CARDS: CardRules = {
  chances: { hostile: 20_000, neutral: 5000, passive: 1000, boss: 100_000, all: 5000 },
  shinyChance: 1000,
  mobGroups: { zombie: 'hostile', husk: 'hostile', wolf: 'neutral', cow: 'passive', wither: 'boss' },
  rarities: [
    createRarity('common', { hostile: 80, passive: 1, all: 1 }),
    createRarity('rare', { hostile: 19, boss: 2 }),
    createRarity('legendary', { hostile: 1, boss: 1 }),
  ],
  series: [createSeries('base', true), createSeries('retired', false)],
  cards: [
    createCard('common', 'pig'),
    createCard('common', 'bat'),
    createCard('common', 'dodo', 'retired'),
    createCard('rare', 'fox'),
    createCard('rare', 'sam', 'retired'),
    createCard('legendary', 'dragon'),
  ],
  pools: [],
  packs: [
    {
      id: 'starter',
      name: 'Starter',
      content: [
        { rarity: 'common', count: 4 },
        { rarity: 'rare', count: 1, series: 'retired' },
      ],
      trade: [],
    },
  ],
  upgrades: [{ id: 'up', required: { rarity: 'common', count: 3 }, result: { rarity: 'rare', count: 2 } }],
  pity: [],
  blockSpawnerMobs: true,
  players: { whitelist: false, names: [] },
  worlds: { whitelist: false, names: [] },
  style: {
    prefix: '',
    shinyName: 'Shiny',
    title: '%name%',
    shinyTitle: '%name%',
    labels: { series: '', type: '', info: '', about: '' },
    lineLength: 25,
  },
  albumByDefault: false,
  broadcastCompletions: false,
}

export const ADVANCED: LuckyChances = {
  mode: 'advanced',
  perTap: [
    [0.8, 0.5, 0.5],
    [0.25, 0.25, 0.25],
    [1, 1, 1],
  ],
}

export const LUCKY: LuckyRules = {
  tiers: [
    {
      id: 'wood',
      name: 'Wood',
      color: '#aa7733',
      prizes: [
        { weight: 3, prize: { kind: 'item', item: 'torch', count: 8 } },
        { weight: 1, prize: { kind: 'command', commands: ['say hi', 'say bye'], source: 'console' } },
      ],
    },
    {
      id: 'iron',
      name: 'Iron',
      color: '#cccccc',
      prizes: [{ weight: 1, prize: { kind: 'card', rarity: 'common', count: 2 } }],
    },
    {
      id: 'gold',
      name: 'Gold',
      color: '#ffcc00',
      prizes: [{ weight: 0.5, prize: { kind: 'item', item: 'diamond', count: 1 } }],
    },
  ],
  maxTaps: 3,
  chances: {
    mode: 'simple',
    rows: [
      [50, 30, 20],
      [0, 90, 10],
      [0, 0, 0],
    ],
  },
  display: { name: '', lore: [] },
  progress: { filled: '', empty: '', separator: '' },
  sounds: {},
}

export const RULES: Rules = {
  cards: CARDS,
  lucky: LUCKY,
  fortune: {
    yields: [
      {
        block: 'diamond_ore',
        drops: [{ item: 'diamond', amount: { formula: 'weighted', min: 1, maxBase: 1 } }],
      },
      {
        block: 'wheat',
        drops: [
          { item: 'wheat', amount: { formula: 'uniform', min: 1, max: 1 } },
          { item: 'wheat_seeds', amount: { formula: 'binomial', min: 0, minRolls: 3, chance: 4 / 7 } },
        ],
      },
      {
        block: 'oak_leaves',
        drops: [{ item: 'apple', amount: { formula: 'discrete', min: 0, maxBase: 1 }, cap: 2 }],
      },
    ],
  },
  sources: [
    { on: 'kill', targets: ['zombie'], chance: 0.25, reward: { kind: 'lucky', tier: 'wood', count: 1 } },
    {
      on: 'break',
      targets: ['diamond_ore'],
      chance: 0.5,
      reward: { kind: 'pack', pack: 'starter', count: 1 },
    },
  ],
  announcements: { rarities: [], tiers: [], shiny: false },
}

export function createRules(cards: Partial<CardRules> = {}, lucky: Partial<LuckyRules> = {}): Rules {
  return { ...RULES, cards: { ...CARDS, ...cards }, lucky: { ...LUCKY, ...lucky } }
}

export function createEngine(cards?: Partial<CardRules>, lucky?: Partial<LuckyRules>): Engine {
  return new Engine(createRules(cards, lucky))
}

export function createKillEvent(mob: string, overrides: Partial<KillEvent> = {}): KillEvent {
  return { kind: 'kill', ...BY_ALEX, place: POSITION, mob, ...overrides }
}

export function createBreakEvent(block: string, overrides: Partial<BreakEvent> = {}): BreakEvent {
  return { kind: 'break', ...BY_ALEX, place: POSITION, block, fortune: 3, ...overrides }
}

export function rollMany(engine: Engine, event: RollEvent, rollCount = 300): Outcome[] {
  const random = Random.fromSeed('tests')
  return Array.from({ length: rollCount }, () => engine.roll(event, random))
}

export function getCards(outcomes: readonly Outcome[]): CardReward[] {
  return outcomes.flatMap(({ rewards }) => rewards.filter((reward) => reward.kind === 'card'))
}
