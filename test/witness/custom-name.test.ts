import { expect, test } from 'vitest'
import { decodeCustomName } from '../../src/witness/observer/world-view.ts'

test("an emoji in a name survives Java's encoding", () => {
  // A string tag: "a🐉b", with each surrogate in three bytes.
  const bytes = Buffer.from('080008' + '61eda0bdedb08962', 'hex')
  expect(decodeCustomName({ type: 'string', value: bytes.toString('utf8', 3) }, bytes)).toBe('a🐉b')
})
