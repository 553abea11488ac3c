import { expect, test } from 'vitest'
import { getStackSize } from '../../src/minecraft/registry.ts'

test.each([
  ['diamond', 64],
  ['ender_pearl', 16],
  ['diamond_sword', 1],
  ['unknown_item', 64],
])('the stack size of %s is %i', (item, expected) => {
  expect(getStackSize(item)).toBe(expected)
})
