import { chmodSync, copyFileSync, mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { audit } from '../../src/audit/audit.ts'
import { Ledger } from '../../src/ledger/ledger.ts'

const RELEASED_LEDGER = join(import.meta.dirname, '../../../shared/data/ledger-format-1/ledger.db')

test.each(['read', 'own'])('the ledger of format 1 opens with %s access, and passes the audit', (access) => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'dropwright-'))
  const file = join(directory.path, 'ledger.db')
  copyFileSync(RELEASED_LEDGER, file)
  chmodSync(file, 0o600)
  using ledger = Ledger.open(file, { access })

  expect(audit(ledger)).toMatchObject({ passed: true, events: 49 })
  const { lines } = ledger.queries.listDeliveries('open', {}, 10)
  expect(lines.reduce((sum, { reward }) => sum + reward.count, 0)).toBe(6)
})
