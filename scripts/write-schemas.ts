// Usage: node scripts/write-schemas.ts, after changing a config file's keys.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { SHIPPED_CONFIGS } from '../src/config/paths.ts'
import { createJsonSchemas } from './json-schemas.ts'

const outputDirectory = join(SHIPPED_CONFIGS, 'schemas')
mkdirSync(outputDirectory, { recursive: true })
for (const [name, text] of createJsonSchemas()) writeFileSync(join(outputDirectory, name), text)
