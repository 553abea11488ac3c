import { once } from 'node:events'
import { relative, resolve, sep } from 'node:path'
import { watch } from 'chokidar'
import { CONFIG_PATHS } from './layout.ts'
import { CARD_DEFINITIONS_DIRECTORY } from './paths.ts'

/** Longer than the gap between the steps of an editor's save: truncate and write, or write and rename. */
const DEBOUNCE_MILLISECONDS = 300

/** Calls `onChange` once the config files have changed and `DEBOUNCE_MILLISECONDS` have passed with no change. */
export async function watchConfig(configPath: string, onChange: () => void): Promise<{ close(): Promise<void> }> {
  const root = resolve(configPath)
  const watcher = watch(root, {
    ignoreInitial: true,
    // The ledger is in this directory by default, and its writes must not trigger a reload.
    ignored: (path) =>
      !isConfigPath(
        relative(root, path)
          .replaceAll(sep, '/')
          .replace(/\.yaml$/, '.yml'),
      ),
    ignorePermissionErrors: true,
  })
  let timer: NodeJS.Timeout | undefined
  const scheduleCallback = (): void => {
    clearTimeout(timer)
    timer = setTimeout(onChange, DEBOUNCE_MILLISECONDS)
  }
  // After an error a change may have been missed, and reading the directory again is harmless.
  watcher.on('all', scheduleCallback).on('error', scheduleCallback)
  const close = async (): Promise<void> => {
    await watcher.close()
    clearTimeout(timer)
  }
  await once(watcher, 'ready').catch(async (error: unknown) => {
    await close()
    throw error
  })
  return { close }
}

function isConfigPath(path: string): boolean {
  return (
    path === '' ||
    CONFIG_PATHS.includes(path) ||
    (path.startsWith(`${CARD_DEFINITIONS_DIRECTORY}/`) && path.endsWith('.yml'))
  )
}
