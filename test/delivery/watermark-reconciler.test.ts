import { expect, test } from 'vitest'
import { WatermarkReconciler } from '../../src/delivery/watermark-reconciler.ts'
import { createPopulatedLedger } from '../audit/ledger-fixture.ts'
import { ALEX, BY_ALEX } from '../engine/fixtures.ts'
import { createItemReward } from '../support/rewards.ts'

function createFixture() {
  const { ledger, rewardService } = createPopulatedLedger(0)
  const reconciler = new WatermarkReconciler({
    ledger,
    getServerRun: () => ({ world: 1, boot: 1 }),
    finalizeRoll: (rollId, isPaid) => rewardService.finalizeRoll(rollId, isPaid),
  })
  rewardService.grantRewards(ALEX, 'gift', [createItemReward('apple')])
  const { id: ticket } = rewardService.holdRoll({ kind: 'upgrade', ...BY_ALEX, upgrade: 'up', paid: 'inventory' })
  reconciler.issue(ALEX, [1, { ticket, goods: [] }])
  ledger.deliveries.markSent(1, 'watermark', '1')
  const reconcile = (mark) => ledger.transaction(() => reconciler.reconcile(ALEX, mark))
  const listStates = () => new Set(ledger.deliveries.listByEvents(1, ticket).map(({ state }) => state))
  return { ledger, reconciler, reconcile, listStates }
}

test("a newer ledger's watermark confirms neither a delivery nor the goods of a trade that a backup left open", () => {
  const { ledger, reconcile, listStates } = createFixture()
  expect(() => reconcile(9)).toThrow(expect.objectContaining({ code: 'older-ledger' }))
  ledger.sequences.save({ restoredAt: 1 })
  reconcile(9)
  expect(listStates()).toEqual(new Set(['uncertain']))
})

test('a confirmed restore does not excuse a second one', () => {
  const { ledger, reconcile, listStates } = createFixture()
  ledger.sequences.save({ restoredAt: 1 })
  reconcile(2)
  expect(listStates()).toEqual(new Set(['delivered', 'pending']))
  expect(() => reconcile(9)).toThrow(expect.objectContaining({ code: 'older-ledger' }))
})
