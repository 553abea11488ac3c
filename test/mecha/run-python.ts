import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'

/** Returns the virtual environment that scripts/mecha.sh has created. */
export function getEnvironmentDirectory(): string {
  const directory = process.env.MECHA_ENVIRONMENT
  if (!directory) throw new Error('MECHA_ENVIRONMENT is not set. Run `npm run test:mecha -- PATH`.')
  return directory
}

/** Runs `script` from this directory with `input` as JSON on standard input, and parses its output as JSON. */
export async function runPython<Output>(script: string, input?: object, pythonPath?: string): Promise<Output> {
  const execution = promisify(execFile)(
    join(getEnvironmentDirectory(), 'bin/python'),
    [join(import.meta.dirname, script)],
    { env: { ...process.env, PYTHONPATH: pythonPath }, maxBuffer: Infinity },
  )
  execution.child.stdin!.end(JSON.stringify(input))
  return JSON.parse((await execution).stdout)
}
