// Runs the end-to-end cases on a server jar, and prints the row for docs/internals/evidence.md.
import { appendFileSync, mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { Command, Option } from 'commander'
import { startVitest, type TestSuite } from 'vitest/node'
import { addJarFlags, readJarFlags } from '../src/cli/playtest-options.ts'
import { DropwrightError } from '../src/common/error.ts'
import { usesServerJar } from '../src/playtest/jar/jar-options.ts'
import { prepareJar } from '../src/playtest/jar/prepare-jar.ts'

const OBSERVERS = ['witness', 'datapack', 'rcon']
const TEST_TIMEOUT_MS = 15 * 60_000

/** One cell of the row. A server that did not start leaves all its cases skipped, and the suite failed. */
function formatResult(suite: TestSuite | undefined): string {
  if (!suite) return 'Not run'
  const countTests = (state: 'passed' | 'failed' | 'skipped') => [...suite.children.allTests(state)].length
  const counts = (['passed', 'failed', 'skipped'] as const).map((state) => `${countTests(state)} ${state}`)
  if (grep !== undefined) counts.push('filtered by --grep')
  return `${suite.errors().length > 0 ? 'Setup or teardown failed: ' : ''}${counts.join(', ')}`
}

const command = addJarFlags(new Command('npm run test:real --'))
  .option('--minecraft <version>', 'the release to download, or that of a jar which does not state it')
  .addOption(new Option('--observer <kinds...>', 'the observers to test').choices(OBSERVERS).default(OBSERVERS))
  .option('--grep <pattern>', 'run only the cases whose title matches')
  .parse()
const {
  minecraft,
  observer: observers,
  grep,
} = command.opts<{ minecraft?: string; observer: string[]; grep?: string }>()
const flags = readJarFlags(command)
if (!usesServerJar(flags)) command.error('Give --server-jar FILE, or --download SOFTWARE with --minecraft.')
const jar = await prepareJar({ ...flags, version: minecraft }).catch((error: unknown) => {
  if (error instanceof DropwrightError) command.error(error.message)
  throw error
})

// The workers keep their worlds here, so that these are removed even if a worker is killed.
const workerDirectory = mkdtempDisposableSync(join(tmpdir(), 'dropwright-real-'))
process.on('exit', () => workerDirectory.remove())

const jarOptions = { ...flags, serverJar: jar.file, download: undefined, version: jar.minecraftVersion }
const vitest = await startVitest('test', [], {
  config: false,
  watch: false,
  include: ['test/e2e/server-jar.real.ts'],
  reporters: ['verbose'],
  provide: { jarOptions, observers },
  env: { TMPDIR: workerDirectory.path, TEMP: workerDirectory.path },
  testNamePattern: grep,
  maxConcurrency: 8,
  testTimeout: TEST_TIMEOUT_MS,
  hookTimeout: TEST_TIMEOUT_MS,
})

const suites = vitest.state.getTestModules().flatMap((testModule) => [...testModule.children.suites()])
if (!suites.some((suite) => [...suite.children.allTests('passed')].length > 0)) process.exitCode = 1
const serverFiles = [jar.file, ...(flags.plugins ?? []), ...(flags.datapacks ?? [])]
const cells = [
  Temporal.Now.plainDateISO('UTC').toString(),
  serverFiles.map((file) => basename(file)).join(' + '),
  jar.minecraftVersion,
  jar.java.majorVersion,
  ...OBSERVERS.map((observer) => formatResult(suites.find(({ name }) => name === observer))),
]
const row = `| ${cells.join(' | ')} |`
console.log(`Row for docs/internals/evidence.md:\n${row}`)
if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, `\`${row}\`\n`)
