// Generates load for a real controller process, injects faults, and compares the world with the ledger.
import { setTimeout as delay } from 'node:timers/promises'
import { Option, program } from 'commander'
import { createIntegerParser } from '../../src/cli/option-values.ts'
import { NEWEST_PROTOCOL_VERSION } from '../../src/minecraft/versions.ts'
import { FaultHarness, type FaultHarnessOptions, processPool } from './fault-harness.ts'
import { CRASH, type Fault, FAULTS } from './faults.ts'
import type { DeliveryRow } from './ledger-reader.ts'
import { NEGATIVE_CONTROLS } from './negative-controls.ts'
import { type Discrepancy, isInventoryTrade } from './reconcile.ts'

const MAX_FAULT_INTERVAL_MS = 300
const PRINTED_DISCREPANCY_COUNT = 20

const options = program
  .addOption(new Option('--observer <kind>').choices(['witness', 'datapack', 'rcon']).default('witness'))
  .option('--faults <count>', 'the number of faults to inject', createIntegerParser(1, 100_000), 500)
  .option('--seed <number>', 'the random seed for faults and player actions', createIntegerParser(0, 2 ** 32 - 1), 1)
  .option('--minecraft <version>', "the sandbox's Minecraft version", NEWEST_PROTOCOL_VERSION)
  .option('--crashes', 'crash the server too')
  .option('--verbose', 'print each fault as it is injected')
  .addOption(
    new Option('--controls [names...]', 'run negative controls instead, each of which must give a discrepancy').choices(
      Object.keys(NEGATIVE_CONTROLS),
    ),
  )
  .parse()
  .opts()

/** Runs `scenario`, which returns whether it passed, on a new harness. A failure keeps the files. */
async function runScenario(
  overrides: Partial<FaultHarnessOptions>,
  scenario: (harness: FaultHarness) => Promise<boolean>,
): Promise<void> {
  const { observer, minecraft: version, seed } = options
  const harness = new FaultHarness({ observer, version, seed, ...overrides })
  let hasPassed = false
  try {
    await harness.start()
    hasPassed = await scenario(harness)
  } finally {
    if (!hasPassed) process.exitCode = 1
    await harness.close({ keepFiles: !hasPassed })
  }
}

/** Returns `count` faults in random order, in proportion to their weights. Each occurs once if `count` allows it. */
function planFaults({ random }: FaultHarness, faults: readonly Fault[], count: number): Fault[] {
  const totalWeight = faults.reduce((sum, { weight }) => sum + weight, 0)
  const plan = faults.toSorted((a, b) => b.weight - a.weight).slice(0, count)
  while (plan.length < count) {
    let threshold = random.fraction() * totalWeight
    plan.push(faults.find(({ weight }) => (threshold -= weight) < 0)!)
  }
  return plan
    .map((fault) => ({ fault, order: random.fraction() }))
    .toSorted((a, b) => a.order - b.order)
    .map(({ fault }) => fault)
}

function formatCounts(names: readonly string[]): string {
  return Array.from(Map.groupBy(names, String), ([name, { length }]) => `${length} × ${name}`).join('; ')
}

function getOrigin(delivery: DeliveryRow): string {
  const { event } = delivery
  if (event.kind === 'upgrade') return isInventoryTrade(delivery) ? 'inventory trade' : 'album trade'
  return event.kind === 'grant' ? event.reason : event.kind
}

async function runRandomFaults(harness: FaultHarness): Promise<boolean> {
  const startedAt = performance.now()
  const plan = planFaults(harness, options.crashes ? [...FAULTS, CRASH] : FAULTS, options.faults)
  for (const [index, { name, inject }] of plan.entries()) {
    // Wait in wall-clock time, so that faults also occur between ticks.
    await delay(harness.randomInt(MAX_FAULT_INTERVAL_MS))
    harness.controller.output.push(`Injecting fault ${index + 1}: ${name}`)
    if (options.verbose) console.log(`${Temporal.Now.plainTimeISO().round('second').toString()} ${name}`)
    await inject(harness)
  }
  const discrepancies = await harness.verify()
  const deliveries = harness.ledger.listDeliveries()
  const { killCount, breakCount, handoverCount } = harness.recorder
  const seconds = Math.round((performance.now() - startedAt) / 1000)
  console.log(`${options.observer}, seed ${options.seed}, ${seconds} s: ${formatCounts(plan.map(({ name }) => name))}`)
  console.log(`${killCount} kills, ${breakCount} breaks, ${handoverCount} handovers`)
  console.log(`${deliveries.length} deliveries: ${formatCounts(deliveries.map(getOrigin))}`)
  console.log(`Final states: ${formatCounts(deliveries.map(({ state }) => state))}`)
  printDiscrepancies(discrepancies)
  return deliveries.length > 0 && discrepancies.length === 0
}

function printDiscrepancies(discrepancies: readonly Discrepancy[]): void {
  console.log(`${discrepancies.length} discrepancies`)
  for (const { check, message } of discrepancies.slice(0, PRINTED_DISCREPANCY_COUNT))
    console.log(`  ${check}: ${message}`)
}

using _processPool = processPool
if (options.controls) {
  for (const [name, { expectedChecks, inject, ...control }] of Object.entries(NEGATIVE_CONTROLS)) {
    if (options.controls !== true && !options.controls.includes(name)) continue
    await runScenario(control.options, async (harness) => {
      await inject(harness)
      const failedChecks = (await harness.verify()).map(({ check }) => check)
      console.log(
        `${name} must fail ${expectedChecks.join(' and ')}. Found: ${formatCounts(failedChecks) || 'nothing'}`,
      )
      return expectedChecks.every((check) => failedChecks.includes(check))
    })
  }
} else {
  await runScenario({}, runRandomFaults)
}
