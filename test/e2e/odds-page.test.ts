import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { DataPackFixture } from '../datapack/fixture.ts'
import { createControllerFixture } from '../support/controller-fixture.ts'
import { createFakeChatClient } from '../ui/fake-chat-client.ts'

const RULES = {
  sources: [
    { kill: 'hostile', chance: 0.01, pack: 'starter-pack' },
    { fish: 'all', chance: 0.1, pack: 'explorer-pack' },
  ],
  regions: { arena: { from: [-1000, -1000], to: [1000, 1000] } },
  modifiers: [
    { name: 'Arena', region: 'arena', multiplier: 2 },
    { name: 'VIP', rank: 'vip', multiplier: 1.25 },
    { name: 'Staff', rank: 'staff', multiplier: 0 },
    { name: 'Forest', biome: 'dark_forest', multiplier: 3 },
    { name: 'Looting', 'per-looting-level': 0.2 },
  ],
}

test.each([
  ['datapack', ['Arena: × 2', 'VIP: × 1.25', 'Forest: × 3', 'Looting: × 1.6'], '12%', '75%'],
  ['rcon', ['Arena: × 2', 'VIP: × 1.25', 'Forest: × 3', 'Looting: × 1.6'], '12%', '75%'],
  // The witness cannot see biomes, so that modifier applies neither to its events nor to the page. Nor can it see fishing.
  ['witness', ['Arena: × 2', 'VIP: × 1.25', 'Looting: × 1.6'], '4%', undefined],
])('with %s, the Odds page has the modifiers of the player here and now', async (observer, modifiers, kill, fish) => {
  await using fixture = await DataPackFixture.open({ observer, version: '1.21.4', overrides: { 'rules.yml': RULES } })
  const alex = await fixture.joinPlayer('Alex')
  const engine = { runAsPlayer: (_player, command) => fixture.runCommand(`execute as Alex run ${command}`) }
  const client = createFakeChatClient({ join: () => alex.player, engine }, 'Alex', () => {})
  const readReply = async (command: string | undefined, lastButton: string): Promise<string> => {
    client.spans.length = 0
    await client.sendCommand(command)
    await client.waitForMessage(lastButton)
    return client.chat
  }
  const clickTab = (label: string): Promise<string> => readReply(client.findButton(label), '[Menu]')
  const listModifiers = (page: string): string[] => page.match(/\w+: × [\d.]+/g) ?? []

  fixture.setHeldItem(alex, 'diamond_sword[enchantments={levels:{looting:3}}]')
  fixture.runCommand('tag Alex add dropwright.rank.vip')
  fixture.runCommand('execute at Alex run fillbiome ~ ~ ~ ~ ~ ~ dark_forest')
  await fixture.waitUntilIdle()
  await readReply('trigger dropwright', '[Odds]')
  expect(listModifiers(await clickTab('[Odds]'))).toEqual(modifiers)
  const sources = await clickTab('[Lucky drops]')
  expect(sources).toContain(`Starter Pack: ${kill}`)
  expect(/Explorer Pack: (\S+)/.exec(sources)?.[1]).toBe(fish)

  fixture.setHeldItem(alex, 'stick')
  fixture.runCommand('tag Alex remove dropwright.rank.vip')
  fixture.runCommand('execute in the_nether run tp Alex 0 70 0')
  expect(listModifiers(await clickTab('[Cards]'))).toEqual([])
})

test('with the released pack, which cannot see fishing, the Odds page omits that source', async () => {
  const datapacks = [readFileSync('test/fixtures/format-1/datapack.zip')]
  const fixture = await createControllerFixture({ version: '26.1', datapacks })
  writeFileSync(join(fixture.directory, 'rules.yml'), JSON.stringify({ sources: RULES.sources }))
  const alex = await fixture.joinPlayer('Alex', await fixture.connectController())
  const engine = { runAsPlayer: (_player, command) => fixture.runCommand(`execute as Alex run ${command}`) }
  const client = createFakeChatClient({ join: () => alex.player, engine }, 'Alex', () => {})
  await client.sendCommand('trigger dropwright')
  for (const label of ['[Odds]', '[Lucky drops]']) {
    await client.waitForMessage(label)
    const command = client.findButton(label)
    client.spans.length = 0
    await client.sendCommand(command)
  }
  await client.waitForMessage('[Menu]')
  expect([client.chat.includes('Starter Pack'), client.chat.includes('Explorer Pack')]).toEqual([true, false])
})
