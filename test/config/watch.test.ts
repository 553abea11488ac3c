import { EventEmitter, once } from 'node:events'
import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { loadConfig } from '../../src/config/load.ts'
import { watchConfig } from '../../src/config/watch.ts'
import { CHANCES, MINIMAL_CARD_FILES, createConfigDirectory, writeFiles } from './fixtures.ts'

test('a multi-step save, a new directory and a deletion each call onChange', async () => {
  const directory = createConfigDirectory({ ...MINIMAL_CARD_FILES, 'fortune.yml': 'preset: java-edition' })
  const changes = new EventEmitter()
  const watcher = await watchConfig(directory, () => changes.emit('change', loadConfig(directory).config?.rules))
  onTestFinished(() => watcher.close())

  writeFiles(directory, {
    [CHANCES]: '',
    'draft.tmp': `hostile-chance: 7\n${String(MINIMAL_CARD_FILES[CHANCES])}`,
  })
  renameSync(join(directory, 'draft.tmp'), join(directory, CHANCES))
  expect(await once(changes, 'change')).toMatchObject([{ cards: { chances: { hostile: 7 } } }])

  writeFiles(directory, { 'trading-cards/lists/player-blacklist.yaml': 'players: [Sam]' })
  expect(await once(changes, 'change')).toMatchObject([{ cards: { players: { names: ['Sam'] } } }])

  rmSync(join(directory, 'fortune.yml'))
  const [rules] = await once(changes, 'change')
  expect(Object.keys(rules)).not.toContain('fortune')
})
