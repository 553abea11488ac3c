import { styleText } from 'node:util'
import type { Failure, ScenarioResult, StepResult } from './runner.ts'

export function formatStep({ summary, seconds }: StepResult): string {
  return `  ${styleText('green', '✓')} ${summary} ${styleText('dim', `${seconds.toFixed(1)} s`)}`
}

export function formatFailure({ file, seed }: ScenarioResult, failure: Failure): string {
  const { line, source, expected, found } = failure
  return [
    line === undefined ? file : `${file}:${line}  ${source}`,
    `    expected  ${expected}`,
    `    found     ${found}`,
    `    seed      ${seed}`,
  ].join('\n')
}

export function formatTotals(results: readonly ScenarioResult[]): string {
  const failedCount = results.filter(({ passed }) => !passed).length
  const seconds = results.reduce((sum, result) => sum + result.seconds, 0)
  const counts = [styleText('green', `${results.length - failedCount} passed`)]
  if (failedCount > 0) counts.unshift(styleText('red', `${failedCount} failed`))
  return `Scenarios: ${counts.join(', ')} in ${seconds.toFixed(1)} s`
}

/** Escapes markup characters, and replaces the control characters that XML 1.0 cannot represent with U+FFFD. */
function escapeXml(text: string): string {
  return text
    .replaceAll(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd')
    .replaceAll(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`)
}

function formatElement(name: string, attributes: Record<string, string | number | undefined>, body: string): string {
  const definedAttributes = Object.entries(attributes).filter(([, value]) => value !== undefined)
  const formattedAttributes = definedAttributes.map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`)
  return `<${name}${formattedAttributes.join('')}>${body}</${name}>\n`
}

function formatTestCase(result: ScenarioResult): string {
  const { name, file, seconds, failure, transcript } = result
  const message = `Expected ${failure?.expected}, but found ${failure?.found}`
  const body = failure
    ? formatElement('failure', { message }, escapeXml(formatFailure(result, failure))) +
      formatElement('system-out', {}, escapeXml(transcript.join('\n')))
    : ''
  return formatElement('testcase', { name, classname: file, file, line: failure?.line, time: seconds.toFixed(3) }, body)
}

/** Returns a JUnit report with one test case for each scenario. */
export function formatJunitXml(results: readonly ScenarioResult[]): string {
  const totals = {
    name: 'dropwright playtest',
    tests: results.length,
    failures: results.filter(({ passed }) => !passed).length,
    errors: 0,
    time: results.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3),
  }
  const suite = formatElement('testsuite', totals, `\n${results.map(formatTestCase).join('')}`)
  return `<?xml version="1.0" encoding="UTF-8"?>\n${formatElement('testsuites', totals, `\n${suite}`)}`
}
