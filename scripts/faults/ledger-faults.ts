import { copyFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { Ledger } from '../../src/ledger/ledger.ts'
import { REVISIONS_PATH } from '../../src/minecraft/world-names.ts'
import { type FaultHarness, SECOND_BOT_NAME, waitForEvent } from './fault-harness.ts'
import { LedgerReader } from './ledger-reader.ts'

function backUpLedger(harness: FaultHarness, name: string): string {
  const file = join(harness.directory, name)
  rmSync(file, { force: true })
  using ledger = Ledger.open(harness.ledgerFile, { access: 'read' })
  ledger.backUp(file)
  return file
}

/** Backs up the ledger, and returns the backup's path once the live ledger has paid out more and told the server. */
export async function createOlderLedger(harness: FaultHarness): Promise<string> {
  const file = backUpLedger(harness, 'backup.db')
  using backup = Ledger.open(file, { access: 'read' })
  const { revision } = backup.sequences.latest
  await waitForEvent(harness.recorder, 'given')
  const pattern = new RegExp(` ${REVISIONS_PATH}\\.${backup.id} int (\\d+) `)
  await waitForEvent(harness.sandbox, 'command', (command: string) => Number(pattern.exec(command)?.[1]) > revision)
  return file
}

export function replaceLedger(source: string, target: string): void {
  for (const suffix of ['-wal', '-shm']) rmSync(target + suffix, { force: true })
  copyFileSync(source, target)
}

/** Starts a controller with the config in `directory`, and records a discrepancy unless it exits with `older-ledger`. */
export async function expectRefusal(harness: FaultHarness, directory: string): Promise<void> {
  const { status, output } = await harness.runCli(['run'], directory)
  if (status === 1 && output.includes('"code":"older-ledger"')) return
  const message = `the older ledger in ${directory} was not refused: ${output.slice(-300).trim()}`
  harness.recorder.discrepancies.push({ check: 'older-ledger', message })
}

/** Starts a second controller, on a copy of the ledger, beside the live one. */
export async function startLedgerCopy(harness: FaultHarness): Promise<void> {
  const directory = join(harness.directory, '.copy')
  harness.writeConfig(directory, SECOND_BOT_NAME)
  replaceLedger(await createOlderLedger(harness), join(directory, 'ledger.db'))
  await expectRefusal(harness, directory)
}

/** Restores a backup, which must be refused. Then it confirms the backup, or puts the newest ledger back. */
export async function restoreLedger(harness: FaultHarness, isConfirmed: boolean): Promise<void> {
  const { controller, ledgerFile } = harness
  const backupFile = await createOlderLedger(harness)
  await controller.stop(harness.randomInt(2) === 0 ? 'SIGKILL' : 'SIGTERM')
  // The recorder reads the ledger for the commands that are still in transit.
  await harness.sandbox.ticks(2)
  const newestFile = backUpLedger(harness, 'newest.db')
  harness.closeLedger()
  replaceLedger(backupFile, ledgerFile)
  await expectRefusal(harness, harness.directory)
  harness.closeLedger()
  if (isConfirmed) {
    recordAllowances(harness, backupFile, newestFile)
    await harness.runCli(['ledger', 'confirm'])
  } else {
    replaceLedger(newestFile, ledgerFile)
  }
  controller.start()
  await harness.waitForConnection()
}

function recordAllowances({ allowances }: FaultHarness, backupFile: string, newestFile: string): void {
  using backup = new LedgerReader(backupFile)
  using newest = new LedgerReader(newestFile)
  const statesByKey = new Map(backup.listDeliveries().map(({ key, state }) => [key, state]))
  for (const [key, state] of statesByKey)
    if (['pending', 'parked', 'sent'].includes(state)) allowances.unknowableKeys.add(key)
  for (const { key, state } of newest.listDeliveries())
    if (statesByKey.get(key) === 'delivered' && ['uncertain', 'rolled-back'].includes(state))
      allowances.discardedLossKeys.add(key)
  const discardedDeliveries = newest.listDeliveries().filter(({ key }) => !statesByKey.has(key))
  allowances.discardedDeliveries.push(...discardedDeliveries)
  // Only a trade that the backup still held can get such a key again.
  for (const { key } of discardedDeliveries) allowances.unknowableKeys.add(key)
  const keptTradeKeys = new Set(backup.listInventoryTrades().map(({ key }) => key))
  allowances.discardedTrades.push(...newest.listInventoryTrades().filter(({ key }) => !keptTradeKeys.has(key)))
  allowances.discardedKillCount += newest.countKills() - backup.countKills()
}
