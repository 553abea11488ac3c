import { describe, expect, test } from 'vitest'
import { TESTED_VERSIONS } from '../../src/minecraft/versions.ts'
import { ItemEntity } from '../../src/sandbox/world/item-entity.ts'
import { CommandFixture } from './command-fixture.ts'

const DELIVERY =
  'execute as @e[type=player,name=Steve,limit=1] unless score #d n matches 1 store result score #d n run give @s minecraft:paper 1'

describe('execute', () => {
  test.each(TESTED_VERSIONS)('a guarded give delivers once on %s', (version) => {
    const fixture = new CommandFixture(version)
    fixture.run(DELIVERY, DELIVERY)
    expect([fixture.steve.inventory.held?.count, fixture.getScore('#d')]).toEqual([1, 1])
  })

  test('@e excludes a dead player, but a name and @a match it', () => {
    const fixture = new CommandFixture()
    fixture.run('kill Steve', DELIVERY)
    expect(fixture.getScore('#d')).toBeUndefined()
    expect([fixture.getResult('give Steve paper'), fixture.getResult('give @a paper')]).toEqual([1, 1])
  })

  test('store writes 0 for a failed command, and nothing for a dropped branch or a failed modifier', () => {
    const fixture = new CommandFixture()
    expect(fixture.getResult('give Nobody paper')).toBe(0)
    expect(fixture.getResult('execute if entity Nobody run say hi')).toBeUndefined()
    expect(fixture.getResult('execute store result score #x missing run say hi')).toBeUndefined()
  })

  test('a give over the item limit succeeds with the result 0', () => {
    const fixture = new CommandFixture()
    expect(
      fixture.getFeedback('execute store success score #s n store result score #r n run give Steve paper 6401'),
    ).toMatch(/6400/)
    expect([fixture.getScore('#s'), fixture.getScore('#r'), fixture.steve.inventory.held]).toEqual([1, 0, undefined])
  })

  test('errors are suppressed after a fork, but not after a redirect', () => {
    const fixture = new CommandFixture()
    expect(fixture.getFeedback('execute positioned 0 0 0 run give Nobody paper')).toBe('No player was found')
    expect(fixture.getFeedback('execute as Steve run give Nobody paper')).toBe('')
  })

  test('conditions are evaluated for all branches before any branch runs', () => {
    const fixture = new CommandFixture()
    fixture.join('Alex')
    fixture.run('execute as @a unless score #once n matches 1.. run scoreboard players add #once n 1')
    expect(fixture.getScore('#once')).toBe(2)
  })

  test('a store into storage is scaled, and one into a player does nothing', () => {
    const fixture = new CommandFixture()
    fixture.run(
      'execute store result storage a:b x byte 42 store result entity Steve Health float 3 run give Steve paper',
    )
    expect(fixture.run('data get storage a:b x')).toMatch(/ 42b$/)
    expect(fixture.steve.health).toBe(20)
  })

  test('changing dimension to the Nether scales the position', () => {
    const fixture = new CommandFixture()
    fixture.run('execute positioned 80.0 70 -16.0 in the_nether run tp Steve ~ ~ ~')
    expect([fixture.steve.level.id, ...fixture.steve.position.toArray()]).toEqual(['minecraft:the_nether', 10, 70, -2])
  })
})

describe('selectors', () => {
  const fixture = new CommandFixture()
  fixture.run(
    'summon zombie 3 64 0 {Tags:["a"],UUID:[I;0,0,0,1]}',
    'summon cow 9 64 0 {CustomName:"Big Bess"}',
    'execute in the_end run summon cow 0 64 0',
    'scoreboard players set @e[type=zombie] n 4',
  )

  test.each([
    ['@e', 4],
    ['@e[x=0]', 3],
    ['@e[type=!player,distance=..5]', 1],
    ['@e[x=3,y=64,z=0,dx=0]', 1],
    ['@e[name="Big Bess"]', 1],
    ['@e[tag=]', 3],
    ['@e[tag=!a, type = cow, limit=1]', 1],
    ['@e[scores={n=..4}]', 1],
    ['@e[nbt={Tags:["a"]}]', 1],
    ['@e[gamemode=!creative]', 1],
    ['00000000-0000-0000-0000-000000000001', 1],
    ['steve', 1],
    ['@s', 0],
  ])('%s finds %i', (selector, count) => {
    expect(fixture.getResult(`execute if entity ${selector}`)).toBe(count)
  })

  test('sorting is by distance from the source', () => {
    expect(fixture.run('execute positioned 20 64 0 run data get entity @n CustomName')).toMatch(/"Big Bess"$/)
  })

  test.each([
    ['data get entity @e', /Only one entity/],
    ['give @e paper', /Only players/],
    ['give 00000000-0000-0000-0000-000000000001 paper', /Only players/],
    ['kill @s[limit=1]', /isn't applicable/],
    ['kill @a[type=player]', /isn't applicable/],
    ['kill @e[type=dodo]', /unknown entity type/],
    ['kill @e[colour=red]', /Unknown option/],
    ['kill @e[predicate=a:b]', /does not simulate/],
    ['clear Steve #pickaxes', /does not simulate/],
    ['setblock ^ ^ ^1 stone', /does not simulate/],
    ['scoreboard objectives add j custom:jump', /does not simulate/],
    ['kill AVeryLongPlayerName', /Invalid name/],
    ['kill Steve ', /Incorrect argument/],
    ['setblock 5000 64 0 stone', /not loaded/],
    ['setblock 0 64 0 wheat[age=8]', /does not accept/],
  ])('%s is rejected', (command, message) => {
    expect(() => fixture.run(command)).toThrow(message)
  })
})

describe('items and text by version', () => {
  const fixtures = TESTED_VERSIONS.map((version) => new CommandFixture(version))

  test.each([
    [`give Steve paper[custom_name='{"text":"Card","italic":false}',lore=['"Rare"']]`, [true, true, true, true]],
    ['give Steve paper[custom_name={text:"Card",italic:false}]', [false, false, true, true]],
    ['give Steve paper[custom_model_data=7]', [true, false, false, false]],
    ['give Steve paper[custom_model_data={floats:[7f]},item_model="a:b"]', [false, true, true, true]],
    ['give Steve bow[enchantments={levels:{power:2}}]', [true, true, false, false]],
    ['give Steve bow[enchantments={power:2}]', [true, true, true, true]],
    ['give Steve bow[enchantments={luck:2}]', [false, false, false, false]],
    ['give Steve bow[max_stack_size=2]', [false, false, false, false]],
    ['give Steve paper[rarity=epic,rarity=rare]', [false, false, false, false]],
    ['tellraw Steve {text:"a"}', [false, false, true, true]],
    ['tellraw Steve {"text":"a","clickEvent":{"action":"run_command","value":"/a"}}', [true, true, false, false]],
    ['tellraw Steve {"text":"a","click_event":{"action":"run_command","command":"a"}}', [false, false, true, true]],
    ['tellraw Steve {"nbt":"a","storage":"a:b","plain":true}', [false, false, false, true]],
    ['tellraw Steve {"text":"a","color":"orange"}', [false, false, false, false]],
    ['tellraw Steve []', [false, false, false, false]],
    ['gamerule keepInventory true', [true, true, false, false]],
    ['gamerule keep_inventory true', [false, false, true, true]],
  ])('%s', (command, accepted) => {
    expect(fixtures.map(({ engine }) => engine.runAsServer('console', command).succeeded)).toEqual(accepted)
  })

  test('nbt text is flat until 26.1, and pretty-printed from then', () => {
    const shown = fixtures.map((fixture) => {
      fixture.run('data modify storage a:b v set value [{b:1b,a:"x"},{}]', 'scoreboard players set Steve n 3')
      fixture.takePackets()
      fixture.run(
        'tellraw Steve [{"nbt":"v[]","storage":"a:b"}," ",{"nbt":"v[0].a","storage":"a:b"}," ",{"score":{"name":"*","objective":"n"}},{"score":{"name":"#no","objective":"n"}}]',
      )
      return fixture.takeChatLines()[0]
    })
    expect(shown).toEqual([...Array(3).fill('{a:"x",b:1b}, {} x 3'), '{a: "x", b: 1b}, {} "x" 3'])
  })

  test.each(TESTED_VERSIONS)('item predicates count items on %s', (version) => {
    const fixture = new CommandFixture(version)
    fixture.run(
      'give Steve diamond_pickaxe',
      'enchant Steve fortune 2',
      'give Steve paper[custom_data={app:{id:1,x:2}}] 70',
      'give Steve paper 5',
    )
    const count = (predicate: string): number | undefined =>
      fixture.getResult(`execute if items entity Steve container.* ${predicate}`)
    expect(count('*')).toBe(76)
    expect(count('diamond_pickaxe[enchantments~[{enchantments:"minecraft:fortune",levels:{min:2}}]]')).toBe(1)
    expect(count('*[enchantments~[{enchantments:"fortune",levels:3}]]')).toBe(0)
    expect(count('paper[!custom_data|count~{min:64}]')).toBe(69)
    expect(count('*[custom_data={app:{id:1}}]')).toBe(0)
    expect(fixture.getResult('clear Steve *[custom_data~{app:{id:1}}] 66')).toBe(66)
    expect(fixture.getResult('clear Steve paper 0')).toBe(9)
  })

  test('give drops the overflow as an item that only the recipient can pick up', () => {
    const fixture = new CommandFixture()
    fixture.run('give Steve stone 2304', 'give Steve paper 3')
    const reserved = [...fixture.world.entities.values()].filter(
      (entity) => entity instanceof ItemEntity && entity.owner,
    )
    expect(reserved).toMatchObject([{ owner: fixture.steve.uuid, stack: { id: 'paper', count: 3 } }])
  })
})

describe('data and scores', () => {
  test('data modify applies each operation', () => {
    const fixture = new CommandFixture()
    fixture.run(
      'data merge storage a:b {text:"abcdef",list:[2]}',
      'data modify storage a:b list prepend value 1',
      'data modify storage a:b list append from storage a:b list[]',
      'data modify storage a:b text set string storage a:b text 1 -1',
      'data modify storage a:b z merge value {k:1}',
    )
    expect(fixture.run('data get storage a:b')).toMatch(/{z: {k: 1}, text: "bcde", list: \[1, 2, 1, 2]}$/)
    expect(fixture.getResult('data get storage a:b list')).toBe(4)
    expect(fixture.getFeedback('data modify storage a:b text set value "bcde"')).toMatch(/^Nothing changed/)
    expect(fixture.getFeedback('data get storage a:b list[]')).toMatch(/single NBT value/)
    expect(fixture.getFeedback('data merge entity Steve {Health:1f}')).toBe('Unable to modify player data')
  })

  test('a written tag does not alias its source or other copies', () => {
    const fixture = new CommandFixture()
    fixture.install({ 'a/function/add.mcfunction': 'data modify storage a:b list append value {}' })
    fixture.run(
      'function a:add',
      'function a:add',
      'data modify storage a:b list[0].k set value 1',
      'data modify storage a:b list[].v set value [0]',
      'data modify storage a:b copy set from storage a:b list',
      'data modify storage a:b list[1].v[0] set value 5',
    )
    expect(fixture.run('data get storage a:b list')).toMatch(/: \[{v: \[0], k: 1}, {v: \[5]}]$/)
    expect(fixture.getResult('data get storage a:b copy[1].v[0]')).toBe(0)
  })

  test.each([
    [-7, '/=', 2, -4],
    [-7, '%=', 2, 1],
    [2_147_483_647, '+=', 1, -2_147_483_648],
    [3, '<', 2, 2],
    [3, '/=', 0, 3],
  ])('%i %s %i is %i', (left, sign, right, expected) => {
    const fixture = new CommandFixture()
    fixture.run(`scoreboard players set #a n ${left}`, `scoreboard players set #b n ${right}`)
    fixture.getFeedback(`scoreboard players operation #a n ${sign} #b n`)
    expect(fixture.getScore('#a')).toBe(expected)
  })

  test('statistics increment scores, which are sent only for a displayed objective', () => {
    const fixture = new CommandFixture()
    const sent: string[] = []
    fixture.world.on('scoreboardPacket', ({ name }) => sent.push(name))
    fixture.run(
      'scoreboard objectives add k killed:zombie',
      'summon zombie',
      'damage @n[type=zombie] 99 player_attack by Steve',
    )
    expect([fixture.getScore('Steve', 'k'), sent]).toEqual([1, []])
    fixture.run('scoreboard objectives setdisplay sidebar.team.red k', 'scoreboard players reset Steve')
    expect(sent).toEqual(['scoreboard_objective', 'scoreboard_display_objective', 'scoreboard_score', 'reset_score'])
  })

  test('a save is a snapshot of scores and storage', () => {
    const fixture = new CommandFixture()
    fixture.run('scoreboard players set #a n 1', 'data merge storage a:b {v:1}')
    const saved = fixture.engine.save()
    fixture.run('scoreboard players set #a n 2', 'data merge storage a:b {v:2}')
    const restored = new CommandFixture('26.1', { saved })
    expect([restored.getScore('#a'), restored.getResult('data get storage a:b v')]).toEqual([1, 1])
  })
})
