import type { GameEvent } from '../../../src/engine/events.ts'
import { Random } from '../../../src/engine/random.ts'
import type { Rules } from '../../../src/engine/rules.ts'
import { Ledger } from '../../../src/ledger/ledger.ts'
import { RewardService } from '../../../src/rewards/reward-service.ts'
import { createPlayers } from './environment.ts'

const MOBS = ['zombie', 'skeleton', 'creeper', 'spider', 'enderman', 'cow', 'sheep']
const BLOCKS = ['coal_ore', 'iron_ore', 'diamond_ore', 'wheat']
const START_TIME = Date.UTC(2026, 0, 1)
const EVENTS_PER_TRANSACTION = 20_000

/** Writes `eventCount` events to `file`, two kills per break. All rewards but the last transaction's are delivered. */
export function generateLedger(file: string, rules: Rules, eventCount: number, players = createPlayers(50)): void {
  const ledger = Ledger.open(file, { secret: 'benchmark' })
  const rewardService = new RewardService(ledger, { ...rules, farmLimit: undefined })
  const random = Random.fromSeed('busy')
  const pickRandom = <T>(choices: readonly T[]): T => choices[random.next() % choices.length]!
  function createEvent(index: number): GameEvent {
    const position = {
      dimension: 'minecraft:overworld',
      x: random.next() % 5000,
      y: 64,
      z: random.next() % 5000,
    }
    const commonFields = { player: pickRandom(players), at: START_TIME + index * 500, place: position }
    return index % 3 === 2
      ? { kind: 'break', ...commonFields, block: pickRandom(BLOCKS), fortune: pickRandom([0, 3]) }
      : { kind: 'kill', ...commonFields, mob: pickRandom(MOBS) }
  }
  ledger.transaction(() => players.forEach((player) => ledger.players.upsert(player, START_TIME)))
  for (let writtenCount = 0; writtenCount < eventCount;) {
    ledger.transaction(() => {
      for (const { id } of ledger.deliveries.listByEvents(writtenCount - EVENTS_PER_TRANSACTION + 1, writtenCount))
        ledger.deliveries.setState(id, 'delivered')
      const end = Math.min(eventCount, writtenCount + EVENTS_PER_TRANSACTION)
      while (writtenCount < end) rewardService.rollEvent(createEvent(writtenCount++))
    })
  }
  ledger.close()
}
