import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { buildDataPackFiles } from '../spyglass/data-pack-files.ts'
import { getEnvironmentDirectory, runPython } from './run-python.ts'

/** Each requirement is installed in a directory of the same name, and has the schemas of one Minecraft version. */
const SCHEMA_PACKAGES = readFileSync(join(import.meta.dirname, 'schema-requirements.txt'), 'utf8')
  .trim()
  .split('\n')
  .map((requirement) => ({ requirement, version: /==(\d+\.\d+)/.exec(requirement)![1]! }))

const KILL_ADVANCEMENT = 'data/dropwright/advancement/killed/zombie.json'

const INVALID_FILES = {
  'data/invalid/advancement/truncated.json': '{"criteria":',
  'data/invalid/advancement/no_criteria.json': '{}',
  'data/invalid/advancement/unknown_key.json':
    '{"criteria":{"a":{"trigger":"minecraft:player_killed_entity","conditions":{"victim":{}}}}}',
  'data/invalid/item_modifier/unknown_function.json': '{"function":"minecraft:dodo","type":"minecraft:dodo"}',
  'data/invalid/tags/function/no_list.json': '{"values":"a:b"}',
}

test.for(SCHEMA_PACKAGES)(
  'the $version schemas accept the data pack, and reject the invalid samples and the advancements of other versions',
  async ({ requirement, version }) => {
    const jsonFiles = Object.entries(buildDataPackFiles(version)).filter(([path]) => !path.endsWith('.mcfunction'))
    expect(jsonFiles.map(([path]) => path)).toContain(KILL_ADVANCEMENT)
    const invalidFiles = { ...INVALID_FILES }
    for (const other of SCHEMA_PACKAGES.filter((candidate) => candidate.version !== version)) {
      invalidFiles[`data/other/advancement/${other.version}.json`] = buildDataPackFiles(other.version)[KILL_ADVANCEMENT]
    }

    const errors = await runPython(
      'validate_files.py',
      { ...Object.fromEntries(jsonFiles), ...invalidFiles },
      join(getEnvironmentDirectory(), requirement),
    )

    expect(errors).toEqual(Object.fromEntries(Object.keys(invalidFiles).map((path) => [path, expect.any(String)])))
  },
)
