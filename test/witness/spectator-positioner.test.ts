import { expect, test } from 'vitest'
import { SpectatorPositioner } from '../../src/witness/observer/spectator-positioner.ts'

test('logs one warning for a position that the bot cannot reach', async () => {
  const warnings: string[] = []
  const channel = { send() {}, qualifyCommand: (name: string) => name }
  const view = { dimension: 'minecraft:overworld', getPlayerByName() {} }
  const position = { dimension: 'minecraft:nether', x: 0, y: 80, z: 0 }
  const positioner = new SpectatorPositioner(channel, view, { place: position }, 'Witness', {
    warn: (line: string) => warnings.push(line),
  })
  for (let attempt = 0; attempt < 20; attempt++) await positioner.updatePosition()
  expect(warnings).toEqual([expect.stringContaining('execute in minecraft:nether')])
})
