import { RECEIPT_OBJECTIVE, REVISIONS_PATH, STORAGE_ID, WATERMARK_PREFIX } from '../../src/minecraft/world-names.ts'
import type { Compound } from '../../src/sandbox/nbt/tag.ts'
import type { SandboxSave } from '../../src/sandbox/types.ts'
import { readStrings } from '../../src/sandbox/world/fields.ts'
import type { Player } from '../../src/sandbox/world/player.ts'
import { type FaultHarness, type FaultHarnessOptions, waitForEvent } from './fault-harness.ts'
import { createOlderLedger, expectRefusal, replaceLedger } from './ledger-faults.ts'
import { PLAYER_NAMES } from './load-generator.ts'
import type { Discrepancy } from './reconcile.ts'
import type { Give } from './world-recorder.ts'

/** Disables one mechanism from outside the controller, and injects the fault that the mechanism exists for. */
export interface NegativeControl {
  options: Pick<FaultHarnessOptions, 'observer' | 'afterCrash'>
  /** The checks that must each report a discrepancy. */
  expectedChecks: Discrepancy['check'][]
  inject: (harness: FaultHarness) => Promise<void>
}

/** Stops the load, and waits until the ledger has confirmed every delivery that was sent. */
async function waitForConfirmations({ loadGenerator, ledger, sandbox }: FaultHarness): Promise<void> {
  loadGenerator.isActive = false
  const isConfirmed = (): boolean => ledger.listDeliveries().every(({ state }) => state === 'delivered')
  await waitForEvent(sandbox, 'tick', isConfirmed)
}

const isWatermark = (tag: string): boolean => tag.startsWith(WATERMARK_PREFIX)

/** Crashes the server with every player file from `earlier`, but with the watermark that `getWatermarks` returns. */
function crashWithWatermarks(
  harness: FaultHarness,
  earlier: SandboxSave,
  getWatermarks: (player: Player) => string[],
): Promise<void> {
  for (const player of harness.loadGenerator.players) {
    const { data } = earlier.players[player.uuid] as { data: Compound }
    data.set('Tags', [...readStrings(data, 'Tags').filter((tag) => !isWatermark(tag)), ...getWatermarks(player)])
  }
  const { world } = harness.sandbox.save()
  return harness.crashServer(() => ({ world, players: earlier.players }))
}

/** Mines while the controller is cut off, and crashes with the blocks and the command storage from different saves. */
async function crashWithSplitWorld(harness: FaultHarness, undonePart: 'levels' | 'scripting'): Promise<void> {
  const { sandbox, recorder, proxy, loadGenerator } = harness
  proxy.stall()
  const earlier = sandbox.save().world as Record<string, unknown>
  const { killCount } = recorder
  await waitForEvent(recorder, 'dropRemoved', () => recorder.killCount > killCount + 1)
  loadGenerator.isActive = false
  const { world, players } = sandbox.save()
  await harness.crashServer(() => ({ world: { ...(world as object), [undonePart]: earlier[undonePart] }, players }))
}

export const NEGATIVE_CONTROLS: Record<string, NegativeControl> = {
  'wiped-receipts': {
    options: { observer: 'witness' },
    expectedChecks: ['duplicate-item'],
    async inject(harness) {
      const { sandbox, proxy } = harness
      await waitForEvent(harness.recorder, 'given')
      proxy.dropConnections()
      sandbox.once('join', () => sandbox.console(`scoreboard players reset * ${RECEIPT_OBJECTIVE}`))
      await harness.waitForConnection()
    },
  },
  'redelivered-handover': {
    options: { observer: 'rcon', afterCrash: 'redeliver' },
    expectedChecks: ['duplicate-item'],
    async inject(harness) {
      const earlier = harness.sandbox.save()
      const isCard = ({ delivery }: Give): boolean => delivery.reward.kind === 'card'
      const [{ delivery }] = await waitForEvent(harness.recorder, 'handedOver', isCard)
      const { uuid } = delivery.event.player
      await waitForConfirmations(harness)
      const { world, players } = harness.sandbox.save()
      await harness.crashServer(() => ({ world, players: { ...players, [uuid]: earlier.players[uuid] } }))
    },
  },
  'wiped-watermarks': {
    options: { observer: 'witness' },
    expectedChecks: ['unfounded-state'],
    async inject(harness) {
      await waitForEvent(harness.recorder, 'given')
      await waitForConfirmations(harness)
      await crashWithWatermarks(harness, harness.sandbox.save(), () => [])
    },
  },
  'surviving-watermarks': {
    options: { observer: 'rcon' },
    expectedChecks: ['lost-item', 'trade-balance'],
    async inject(harness) {
      const earlier = harness.sandbox.save()
      await waitForEvent(harness.recorder, 'paid')
      await waitForEvent(harness.recorder, 'given', ({ delivery }: Give) => delivery.event.kind === 'upgrade')
      await waitForConfirmations(harness)
      await crashWithWatermarks(harness, earlier, ({ tags }) => [...tags].filter(isWatermark))
    },
  },
  'surviving-queue': {
    options: { observer: 'rcon' },
    expectedChecks: ['unearned-yield'],
    inject: (harness) => crashWithSplitWorld(harness, 'levels'),
  },
  'wiped-queue': {
    options: { observer: 'rcon' },
    expectedChecks: ['unrecorded-yield', 'kill-count'],
    inject: (harness) => crashWithSplitWorld(harness, 'scripting'),
  },
  'wiped-revision': {
    options: { observer: 'rcon' },
    expectedChecks: ['older-ledger'],
    async inject(harness) {
      const backupFile = await createOlderLedger(harness)
      await waitForConfirmations(harness)
      await harness.controller.stop('SIGTERM')
      harness.closeLedger()
      replaceLedger(backupFile, harness.ledgerFile)
      harness.sandbox.console(`data remove storage ${STORAGE_ID} ${REVISIONS_PATH}`)
      for (const name of PLAYER_NAMES) harness.loadGenerator.leave(name)
      await expectRefusal(harness, harness.directory)
      await harness.runCli(['ledger', 'confirm'])
      harness.controller.start()
      await harness.waitForConnection()
    },
  },
}
