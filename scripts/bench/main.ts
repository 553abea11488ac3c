// Usage: npm run bench [-- [--smoke] TOPIC...]. Every other file in this directory is a topic.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { basename } from 'node:path'
import { text } from 'node:stream/consumers'
import { Argument, program } from 'commander'
import { IS_SMOKE_RUN } from './support/environment.ts'
import type { Measurement } from './support/measurement.ts'

const ALL_TOPICS = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.ts') && file !== 'main.ts')
  .map((file) => basename(file, '.ts'))

function formatThresholdResult({ value, atMost, atLeast }: Measurement): string {
  if (atMost !== undefined) return `${value <= atMost ? 'met' : 'MISSED'}: at most ${atMost}`
  if (atLeast !== undefined) return `${value >= atLeast ? 'met' : 'MISSED'}: at least ${atLeast}`
  return ''
}

async function runTopic(topic: string): Promise<void> {
  console.log(`\n${topic}${IS_SMOKE_RUN ? ' (smoke run: the workloads are smaller than their labels say)' : ''}`)
  const { default: runBenchmark }: { default: () => Promise<Measurement[]> } = await import(`./${topic}.ts`)
  for (const measurement of await runBenchmark()) {
    const { name, value, unit } = measurement
    if (!Number.isFinite(value)) throw new Error(`Measurement "${name}" is ${value}; expected a finite number`)
    const formattedValue = value.toLocaleString('en', { maximumSignificantDigits: 3 })
    const result = IS_SMOKE_RUN ? '' : formatThresholdResult(measurement)
    console.log(`  ${name.padEnd(72)} ${formattedValue.padStart(10)} ${unit.padEnd(10)} ${result}`)
    if (result.startsWith('MISSED')) process.exitCode = 1
  }
}

/** Isolates `topic`, so that its heap and compiled code do not affect another topic's measurements. */
async function runTopicInChildProcess(topic: string): Promise<void> {
  const args = [...process.execArgv, import.meta.filename, topic, ...(IS_SMOKE_RUN ? ['--smoke'] : [])]
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  const [output, [exitCode]] = await Promise.all([text(child.stdout), once(child, 'close')])
  process.stdout.write(output)
  if (exitCode !== 0) process.exitCode = 1
}

/** A smoke run does not check timings, so it runs one topic per core. */
async function runTopics(topics: string[]): Promise<void> {
  const queue = topics.values()
  const runWorker = async (): Promise<void> => {
    for (const topic of queue) await runTopicInChildProcess(topic)
  }
  await Promise.all(Array.from({ length: IS_SMOKE_RUN ? availableParallelism() : 1 }, runWorker))
}

await program
  .name('npm run bench --')
  .addArgument(new Argument('[topics...]').choices(ALL_TOPICS).default(ALL_TOPICS, 'all'))
  .option('--smoke', 'run minimal workloads, and fail only on an error')
  .action((topics: string[]) => (topics.length === 1 ? runTopic(topics[0]!) : runTopics(topics)))
  .parseAsync()
