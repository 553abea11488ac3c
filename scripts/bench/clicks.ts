import type { EnvironmentOptions } from '../../src/playtest/environment/environment-options.ts'
import { TestEnvironment } from '../../src/playtest/environment/test-environment.ts'
import type { TestPlayer } from '../../src/playtest/environment/test-player.ts'
import { MAX_ISSUED_COUNT } from '../../src/rewards/usable-item-service.ts'
import { DialogPlayer } from './support/dialog-player.ts'
import { IS_SMOKE_RUN } from './support/environment.ts'
import { type Measurement, computeMedian, computePercentile } from './support/measurement.ts'

const PLAYER_COUNT = IS_SMOKE_RUN ? 1 : 10
/** Even after two have been opened, these are too many to be issued as items, so they stay in the menu. */
const DROPS_PER_PLAYER = MAX_ISSUED_COUNT + 3
const LUCKY_DROP_BUTTONS = ['[Tap]', '[Tap]', '[Tap]', '[Tap]', '[Tap]', '[Open]']
const PAGE_BUTTONS = ['[Menu]', '[Album]', '[View]', '[Back]', '[Menu]', '[Odds]', '[Menu]', '[Trade]']
const BUTTON_SEQUENCE = [...LUCKY_DROP_BUTTONS, ...LUCKY_DROP_BUTTONS, '[Open all]', ...PAGE_BUTTONS]
const RESPONSE_PATTERN = /[●○]|held|You opened|────/

const DIALOG_PLAYER_COUNT = IS_SMOKE_RUN ? 2 : 100
/** From the menu and back to it. */
const DIALOG_BUTTONS = ['[Album]', '[View]', '[Back]', '[Menu]', '[Odds]', '[Menu]', '[Tap]', '[Tap]', '[Menu]']
/** Just slow enough that the controller never has to delay a reply to prevent a spam kick. */
const CLICK_INTERVAL_TICKS = 26
/** Five taps and the opening. */
const RIGHT_CLICK_COUNT = LUCKY_DROP_BUTTONS.length

/** Clicks each button as soon as it appears, at the controller's rate limit, and appends each latency to `samples`. */
async function clickButtons({ bot, chat, client }: TestPlayer, samples: number[]): Promise<void> {
  let lastResponseIndex = 0
  for (const label of BUTTON_SEQUENCE) {
    const { command } = await client.waitUntil(label, () =>
      chat
        .slice(lastResponseIndex)
        .flatMap(({ links }) => links)
        .findLast((link) => link.label === label),
    )
    const start = performance.now()
    await new Promise<void>((resolve) => {
      const onMessage = (text: string): void => {
        if (!RESPONSE_PATTERN.test(text)) return
        samples.push(performance.now() - start)
        lastResponseIndex = chat.length - 1
        bot.off('messagestr', onMessage)
        resolve()
      }
      bot.on('messagestr', onMessage)
      client.sendCommand(command)
    })
  }
}

async function measureClickLatency(name: string, options: EnvironmentOptions): Promise<Measurement> {
  const environment = await TestEnvironment.open(options)
  try {
    const samples: number[] = []
    const players: TestPlayer[] = []
    while (players.length < PLAYER_COUNT) players.push(await environment.addPlayer(`Player${players.length}`))
    const clickSequences: Promise<void>[] = []
    for (const player of players) {
      environment.controller.ledger.profiles.setPreference(player.bot.player.uuid, 'chatMenu', true)
      environment.controller.give(player.name, [{ kind: 'lucky', tier: 'common', count: DROPS_PER_PLAYER }])
      clickSequences.push(clickButtons(player, samples))
      // Staggers the players' start times.
      await environment.commandRunner.waitForTicks(7)
    }
    await Promise.all(clickSequences)
    return {
      name: `click to response, p99, ${name}`,
      value: computePercentile(samples, 0.99),
      unit: 'ms',
      atMost: 50,
    }
  } finally {
    await environment.close()
  }
}

/** Gives a player `DROPS_PER_PLAYER` lucky drops, and 5 copies of each card of the first rarity in the album. */
function giveMenuRewards({ sandbox, controller, config }: TestEnvironment, name: string): void {
  controller.ledger.profiles.setPreference(sandbox.world.findPlayer(name)!.uuid, 'toAlbum', true)
  const { cards, rarities } = config.rules.cards!
  controller.give(name, [
    { kind: 'lucky', tier: 'common', count: DROPS_PER_PLAYER },
    ...cards
      .filter(({ rarity }) => rarity === rarities[0]!.id)
      .map(({ rarity, series, id }) => ({ kind: 'card' as const, rarity, series, id, shiny: false, count: 5 })),
  ])
}

/** Gives each player one lucky drop as an item, which they tap and open. */
async function measureRightClicks(environment: TestEnvironment, players: DialogPlayer[]): Promise<Measurement> {
  const { sandbox, controller } = environment
  // The common drops stay in the menu, so the rare one lands in the main hand.
  for (const index of players.keys()) controller.give(`Player${index}`, [{ kind: 'lucky', tier: 'rare', count: 1 }])
  await environment.waitUntilIdle()
  // The notifications' sounds must have played, or they would count as responses.
  await sandbox.ticks(2 * CLICK_INTERVAL_TICKS)

  const latencies: number[] = []
  await Promise.all(
    players.map(async (player, index) => {
      await sandbox.ticks(1 + (index % CLICK_INTERVAL_TICKS))
      for (let clickIndex = 0; clickIndex < RIGHT_CLICK_COUNT; clickIndex++) {
        const [latency] = await Promise.all([player.rightClick(), sandbox.ticks(CLICK_INTERVAL_TICKS)])
        latencies.push(latency)
      }
    }),
  )
  const openedCount = [...controller.ledger.audit.iterateEvents({})].filter(
    ({ event }) => (JSON.parse(event) as { kind: string }).kind === 'open',
  ).length
  if (openedCount !== players.length) throw new Error(`${openedCount} drops were opened; expected ${players.length}`)
  return {
    name: `right-click to sound, p99, ${players.length} players, paper profile`,
    value: computePercentile(latencies, 0.99),
    unit: 'ticks',
    atMost: 2,
  }
}

async function measureDialogsAndItems(): Promise<Measurement[]> {
  await using environment = await TestEnvironment.open({
    observer: 'datapack',
    profile: 'paper',
    sandbox: { maxPlayers: DIALOG_PLAYER_COUNT + 10 },
  })
  const { sandbox } = environment
  const names = Array.from({ length: DIALOG_PLAYER_COUNT }, (_, index) => `Player${index}`)
  const players = names.map((name) => new DialogPlayer(sandbox, name))
  await environment.waitUntilIdle()
  for (const name of names) giveMenuRewards(environment, name)
  await environment.waitUntilIdle()

  // The first visit uploads each page's cards and text to the server.
  const firstPlayer = players[0]!
  for (const label of [undefined, ...DIALOG_BUTTONS, '[Album]']) await firstPlayer.click(label)
  let commandCount = 0
  sandbox.on('command', (_command, origin) => (commandCount += Number(origin === 'player')))
  const commandCounts: number[] = []
  while (commandCounts.length < (IS_SMOKE_RUN ? 1 : 3)) {
    await sandbox.ticks(2 * CLICK_INTERVAL_TICKS)
    commandCount = 0
    await firstPlayer.click('[View]')
    commandCounts.push(commandCount)
    await firstPlayer.click('[Back]')
  }
  // The first player's spam counter must drain.
  await sandbox.ticks(2 * CLICK_INTERVAL_TICKS)

  const latencies: number[] = []
  await Promise.all(
    players.map(async (player, index) => {
      await sandbox.ticks(1 + (index % CLICK_INTERVAL_TICKS))
      for (const label of [undefined, ...DIALOG_BUTTONS]) {
        const [latency] = await Promise.all([player.click(label), sandbox.ticks(CLICK_INTERVAL_TICKS)])
        latencies.push(latency)
      }
    }),
  )
  return [
    { name: 'album page as a dialog, paper profile', value: computeMedian(commandCounts), unit: 'commands', atMost: 5 },
    {
      name: `click to dialog, p99, ${DIALOG_PLAYER_COUNT} players, paper profile`,
      value: computePercentile(latencies, 0.99),
      unit: 'ticks',
      atMost: 2,
    },
    await measureRightClicks(environment, players),
  ]
}

export default async function runBenchmark(): Promise<Measurement[]> {
  return [
    await measureClickLatency('witness', { observer: 'witness' }),
    await measureClickLatency('data pack, 256-character commands', {
      observer: 'datapack',
      profile: 'paper',
    }),
    ...(await measureDialogsAndItems()),
  ]
}
