import type { Rules } from '../../src/engine/rules.ts'
import { Ledger } from '../../src/ledger/ledger.ts'
import { CardService } from '../../src/rewards/card-service.ts'
import { LuckyDropService } from '../../src/rewards/lucky-drop-service.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'
import { ALEX, createBreakEvent, BY_ALEX, createKillEvent, RULES } from '../engine/fixtures.ts'

export const SAM = { uuid: '00000000-0000-4000-8000-000000000002', name: '=Sam' }

export interface LedgerFixture {
  ledger: Ledger
  rewardService: RewardService
}

/** Records ten events per round: two kills, a break, an upgrade, a gift, and the five events that open the gift. */
export function recordRounds(fixture: LedgerFixture, roundCount: number): void {
  const { rewardService } = fixture
  for (let round = 0; round < roundCount; round++) {
    rewardService.rollEvent(createKillEvent('wither', { at: round }))
    rewardService.rollEvent(createKillEvent('zombie', { at: round, player: SAM }))
    rewardService.rollEvent(createBreakEvent('diamond_ore'))
    rewardService.rollEvent({ kind: 'upgrade', ...BY_ALEX, upgrade: 'up', paid: 'inventory' })
    rewardService.grantRewards(ALEX, 'gift', [
      { kind: 'pack', pack: 'starter', count: 1 },
      { kind: 'lucky', tier: 'wood', count: 1 },
    ])
    new CardService(fixture, ALEX).openPacks('starter', 1)
    new LuckyDropService(fixture, ALEX).openAllDrops()
  }
}

export function createPopulatedLedger(roundCount: number, file = ':memory:', rules: Rules = RULES): LedgerFixture {
  const ledger = Ledger.open(file, { secret: 'tests' })
  const fixture = { ledger, rewardService: new RewardService(ledger, rules) }
  ledger.transaction(() => {
    for (const player of [ALEX, SAM]) ledger.players.upsert(player, 0)
    recordRounds(fixture, roundCount)
  })
  return fixture
}
