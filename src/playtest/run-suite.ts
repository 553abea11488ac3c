import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { styleText } from 'node:util'
import { DropwrightError } from '../common/error.ts'
import { hasErrors, renderDiagnostics, type Diagnostic } from '../config/diagnostics.ts'
import { usesServerJar } from './jar/jar-options.ts'
import { prepareJar } from './jar/prepare-jar.ts'
import { formatFailure, formatStep, formatTotals } from './report.ts'
import { executeScenario, type RunOptions, type ScenarioResult, type StepResult } from './runner.ts'
import { loadScenario } from './scenario.ts'

/** The number of transcript lines printed after a failure. JUnit and `--json` output contain all of them. */
const TRANSCRIPT_TAIL_LENGTH = 60

function listScenarioFiles(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path]
  const names = readdirSync(path).filter((name) => /^[^.].*\.ya?ml$/i.test(name))
  if (names.length === 0) throw new DropwrightError('no-scenarios', `There is no .yml file in ${path}.`)
  return names.toSorted().map((name) => join(path, name))
}

/** Validates every scenario file, and runs none if any has an error. Otherwise runs them in order. */
export async function runSuite(
  paths: readonly string[],
  options: RunOptions,
  print: (text: string) => void,
): Promise<{ diagnostics: Diagnostic[]; scenarios: ScenarioResult[] }> {
  const loadResults = paths.flatMap(listScenarioFiles).map((file) => loadScenario(file, options))
  const diagnostics = loadResults.flatMap((result) => result.diagnostics)
  const scenarios: ScenarioResult[] = []
  if (diagnostics.length > 0) print(`${renderDiagnostics(diagnostics)}\n`)
  if (hasErrors(diagnostics)) return { diagnostics, scenarios }

  // Resolved once, so that every scenario runs on the same build.
  const jar = usesServerJar(options) ? await prepareJar(options) : undefined
  const pinnedJar = jar && { serverJar: jar.file, download: undefined }
  if (jar) print(`Server: ${jar.file} (Minecraft ${jar.minecraftVersion}, Java ${jar.java.majorVersion})\n`)

  for (const scenario of loadResults.flatMap((result) => result.scenario ?? [])) {
    print(`${styleText('bold', scenario.name)} ${styleText('dim', scenario.file)}`)
    const onStep = (step: StepResult) => print(formatStep(step))
    // Only the first scenario throws if it cannot start, so that losing the server does not discard earlier results.
    const result = await executeScenario(scenario, { ...options, ...pinnedJar, onStep }, scenarios.length === 0)
    scenarios.push(result)
    if (result.failure) {
      const tail = result.transcript.slice(-TRANSCRIPT_TAIL_LENGTH)
      print(styleText('red', `  ✗ ${formatFailure(result, result.failure)}`))
      const heading = `Transcript, last ${tail.length} of ${result.transcript.length} lines:`
      if (tail.length > 0) print(`\n  ${heading}\n${styleText('dim', tail.join('\n'))}`)
    }
    print('')
    if (options.signal?.aborted) break
  }
  print(formatTotals(scenarios))
  return { diagnostics, scenarios }
}
