import { onTestFinished } from 'vitest'
import { Ledger } from '../../src/ledger/ledger.ts'
import { explainHistory } from '../../src/operations/history.ts'
import { RewardService } from '../../src/rewards/reward-service.ts'
import { loadConfig } from '../rewards/helpers.ts'

export const ALEX = { uuid: '00000000-0000-4000-8000-000000000001', name: 'Alex' }

/** Opens an in-memory ledger that knows Alex, under the default config with `overrides`. */
export function createContext(overrides?) {
  const ledger = Ledger.open(':memory:', { secret: 'operations' })
  onTestFinished(() => ledger.close())
  ledger.players.upsert(ALEX, 0)
  const explainEvent = (event, deliveryStatus?) => explainHistory(ledger, { event }, { limit: 10, deliveryStatus })[0]
  return { ledger, rewardService: new RewardService(ledger, loadConfig(overrides).rules), explainEvent }
}
