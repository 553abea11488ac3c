import { describe, expect, test } from 'vitest'
import { kill } from '../../src/sandbox/gameplay/damage.ts'
import { CommandFixture } from './command-fixture.ts'

function createFixtureWithFunctions(
  functions: Record<string, string>,
  files: Record<string, object> = {},
): CommandFixture {
  const fixture = new CommandFixture()
  const named = Object.entries(functions).map(([name, text]) => [`a/function/${name}.mcfunction`, text])
  fixture.install({ ...Object.fromEntries(named), ...files })
  return fixture
}

describe('functions', () => {
  const fixture = createFixtureWithFunctions({
    seven: '# A comment\nreturn \\\n  7\nscoreboard players set #after n 1',
    silent: 'scoreboard players set #x n 3',
    fail: 'return fail',
    relay: 'return run function a:seven',
    relay_silent: 'return run function a:silent\nreturn 9',
    dropped: 'return run execute if entity Nobody run return 1\nreturn 9',
    skipped: 'execute if entity Nobody run return 1\nreturn 9',
    macro: 'scoreboard players add #calls n 1\n$data modify storage a:b out set value "$(text)"',
    count: 'scoreboard players add #depth n 1\nexecute if score #depth n matches ..9999 run function a:count',
    forever: 'scoreboard players add #loops n 1\nfunction a:forever',
  })

  test.each([
    ['function a:seven', 7],
    ['function a:silent', undefined],
    ['function a:fail', 0],
    ['function a:relay', 7],
    ['function a:relay_silent', 0],
    ['function a:dropped', 0],
    ['function a:skipped', 9],
    ['function a:missing', 0],
    ['execute if function a:seven run return 1', 1],
    ['execute if function a:silent run return 1', undefined],
    ['execute unless function a:fail run return 1', 1],
  ])('%s stores %s', (command, result) => {
    expect(fixture.getResult(command)).toBe(result)
    expect(fixture.getScore('#after')).toBeUndefined()
  })

  test('a call reports only itself and its result', () => {
    expect(fixture.run('function a:relay')).toBe('Running function a:relay\nFunction a:relay returned 7')
  })

  test('macro arguments are substituted as text, and a resulting syntax error aborts the call', () => {
    const expanded: string[] = []
    fixture.world.on('macroExpanded', (line) => expanded.push(line))
    fixture.run(
      'data merge storage a:b {in:{text:"$(x)"}}',
      'function a:macro with storage a:b in',
      'function a:macro {text:"$(x)"}',
    )
    expect(expanded).toEqual(['data modify storage a:b out set value "$(x)"'])
    expect(() => fixture.run(`function a:macro {text:'say "hi"'}`)).toThrow(/Failed to instantiate/)
    expect(() => fixture.run('function a:macro {}')).toThrow(/Missing argument text/)
    expect(fixture.getScore('#calls')).toBe(2)
  })

  test('recursion is bounded by the command limit alone', () => {
    fixture.run('function a:count', 'gamerule max_command_sequence_length 100', 'function a:forever')
    expect([fixture.getScore('#depth'), fixture.getScore('#loops')]).toEqual([10_000, 50])
  })
})

test('load runs once, and tick every tick', () => {
  const fixture = createFixtureWithFunctions(
    {
      load: 'scoreboard players add #load n 1',
      tick: 'scoreboard players add #tick n 1\nexecute as @a if entity @e[type=item]',
    },
    {
      'minecraft/tags/function/load.json': { values: ['a:load'] },
      'minecraft/tags/function/tick.json': { values: ['a:tick'] },
    },
  )
  for (; fixture.world.gameTime < 4; fixture.world.gameTime++) {
    fixture.engine.takeTickStats()
    fixture.engine.tick()
  }
  expect(['#load', '#tick'].map((name) => fixture.getScore(name))).toEqual([1, 4])
  expect(fixture.engine.takeTickStats()).toEqual({ commands: 2, nonPlayerScans: 1 })
})

test('a kill advancement that revokes itself counts each matching victim of the credited player', () => {
  const victim = [{ condition: 'minecraft:entity_properties', entity: 'this', predicate: { type: '#a:undead' } }]
  const fixture = createFixtureWithFunctions(
    { reward: 'advancement revoke @s only a:kill\nscoreboard players add @s n 1' },
    {
      'a/tags/entity_type/undead.json': { values: ['zombie', { id: 'a:ghoul', required: false }] },
      'a/advancement/kill.json': {
        criteria: { kill: { trigger: 'minecraft:player_killed_entity', conditions: { entity: victim } } },
        rewards: { function: 'a:reward' },
      },
    },
  )
  fixture.run(
    'summon zombie',
    'summon zombie',
    'summon cow',
    'execute as @e[type=!player] run damage @s 99 player_attack by Steve',
  )
  expect(fixture.getScore('Steve')).toBe(2)
  fixture.run('summon zombie', 'damage @n[type=zombie] 1 player_attack by Steve', 'summon zombie')
  for (const entity of fixture.world.entities.values()) if (entity.type === 'zombie') kill(entity)
  expect(fixture.getScore('Steve')).toBe(3)
})

test("an item modifier can put a player's name into NBT", () => {
  const fixture = createFixtureWithFunctions(
    {},
    { 'a/item_modifier/head.json': { function: 'minecraft:fill_player_head', entity: 'this' } },
  )
  fixture.run(
    'summon item_display ~ ~ ~ {item:{id:"player_head"}}',
    'execute as Steve run item modify entity @n[type=item_display] contents a:head',
  )
  expect(fixture.run('data get entity @n[type=item_display] item.components."minecraft:profile".name')).toMatch(
    /"Steve"$/,
  )
})

describe('an invalid pack is rejected', () => {
  test.each([
    [{ 'a/function/f.mcfunction': 'say hi\ngive @s dodo' }, /f\.mcfunction: .* line 2: Unknown item/],
    [{ 'a/function/f.mcfunction': '/say hi' }, /Unknown or incomplete/],
    [{ 'a/function/f.mcfunction': 'save-all' }, /Unknown or incomplete/],
    [{ 'a/function/f.mcfunction': '$say hi' }, /No variables/],
    [{ 'a/functions/f.mcfunction': 'say hi' }, /not a file/],
    [{ 'minecraft/tags/function/tick.json': { values: ['a:none'] } }, /missing a:none/],
    [{ 'a/advancement/a.json': { criteria: {} } }, /cannot be empty/],
    [{ 'a/advancement/a.json': '{' }, /JSON/],
  ])('for %j', (files, message) => {
    expect(() => new CommandFixture().install(files)).toThrow(message)
  })

  test.each([
    ['1.21.1', { pack_format: 61 }, /not for format 48/],
    ['1.21.4', { min_format: 61, max_format: 61 }, /lacks pack_format/],
    ['1.21.11', { pack_format: 94 }, /lacks min_format/],
    ['26.1', { min_format: [101, 2], max_format: 101 }, /not for format 101/],
    ['26.1', { min_format: 94, max_format: 101, supported_formats: [94, 101] }, /must not have/],
  ])('on %s for %j', (version, formats, message) => {
    expect(() => new CommandFixture(version).install({}, { pack: { description: '', ...formats } })).toThrow(message)
  })
})
