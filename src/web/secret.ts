import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { DropwrightError } from '../common/error.ts'

const SECRET_PATTERN = /^[ -~]{16,256}$/

/** Returns the secret in `file`. If there is no such file, creates it with a random secret and mode 600. */
export function loadOrCreateSecret(file: string): string {
  let secret: string
  try {
    if (!existsSync(file)) {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
      writeFileSync(file, `${randomBytes(24).toString('base64url')}\n`, { mode: 0o600, flag: 'wx' })
    }
    secret = readFileSync(file, 'utf8').trim()
  } catch (cause) {
    const message = `The web console's secret file ${file} cannot be used (${(cause as NodeJS.ErrnoException).code}).`
    throw new DropwrightError('web-secret', message, { cause })
  }
  if (SECRET_PATTERN.test(secret)) return secret
  const message = `${file} must hold one line of 16 to 256 ASCII characters. Delete it to have a random secret created.`
  throw new DropwrightError('web-secret', message)
}
