/** A command that is valid from version `since` (inclusive) to version `until` (exclusive). */
export interface CommandSample {
  command: string
  since?: string
  until?: string
  /** Whether Spyglass needs the vanilla-mcdoc schemas to validate the command. */
  needsSchemas?: boolean
}

const UNREACHABLE_VERSION = '99'
const createInvalidSample = (command: string): CommandSample => ({ command, since: UNREACHABLE_VERSION })
const requireSchemas = (sample: CommandSample): CommandSample => ({ ...sample, needsSchemas: true })

export const COMMAND_SAMPLES: CommandSample[] = [
  {
    command:
      'execute as @e[type=player,name=Steve,limit=1] unless score #d n matches 1 store result score #d n run give @s paper 1',
  },
  {
    command:
      'execute if items entity @s weapon.mainhand *[enchantments~[{enchantments:"minecraft:fortune",levels:{min:2}}]]',
  },
  { command: 'data modify storage a:b list[{id:1}].text set string storage a:b text 1 -1' },
  { command: 'scoreboard objectives add m minecraft.mined:minecraft.stone' },
  { command: 'setblock ~ ~ ~ wheat[age=7] destroy' },
  { command: 'tellraw @s ["",{"score":{"name":"#d","objective":"n"}},{"nbt":"a[]","storage":"a:b"}]' },
  { command: 'tellraw @s {text:"a"}', since: '1.21.5' },

  { command: 'give @s paper[item_model="minecraft:stone"]', since: '1.21.2' },
  { command: 'dialog show @s {type:"notice",title:"a"}', since: '1.21.6' },
  { command: 'give @s pale_oak_log', since: '1.21.4' },
  ...[
    'giev @s paper',
    'give @s papre',
    'give @e paper',
    'give @s paper 0',
    'give @s paper[no_such_component=1]',
    'kill @e[type=dodo]',
    'kill @e[colour=red]',
    'kill @s[limit=1]',
    'data get entity @e',
    'data merge storage a:b {a:1',
    'data modify storage a:b x set {}',
    'execute as @a',
    'execute if score #a n matches 5..1',
    'execute store result storage a:b x int run say hi',
    'execute if items entity @s pocket.0 *',
    'scoreboard players add #a n -1',
    'scoreboard objectives add m minecraft.mined:minecraft.dodo',
    'scoreboard objectives setdisplay sidebar.team.orange n',

    'tp @s 1 2',
    'particle sparkle',
    'function a:Upper',
  ].map(createInvalidSample),
  ...[
    { command: 'give @s paper[custom_name={text:"Card",italic:false}]', since: '1.21.5' },
    { command: 'give @s paper[custom_model_data=7]', until: '1.21.4' },
    { command: 'give @s paper[custom_model_data={floats:[7f]}]', since: '1.21.4' },
    { command: 'give @s bow[enchantments={levels:{"minecraft:power":2}}]', until: '1.21.5' },
    {
      command: 'tellraw @s {"text":"a","clickEvent":{"action":"run_command","value":"/list"}}',
      until: '1.21.5',
    },
    {
      command: 'tellraw @s {"text":"a","click_event":{"action":"run_command","command":"list"}}',
      since: '1.21.5',
    },
    { command: 'tellraw @s {"nbt":"a","storage":"a:b","plain":true}', since: '26.1' },
    createInvalidSample('tellraw @s {"text":"a","color":"orange"}'),
    createInvalidSample('tellraw @s {"score":{"name":"#a"}}'),
    createInvalidSample('dialog show @s {type:"multi_action",title:"a",actions:[]}'),
    createInvalidSample('dialog show @s {type:"notice",title:"a",after_action:"none"}'),
    createInvalidSample('dialog show @s {type:"notice",title:"a",action:{label:"b",width:2000}}'),
    createInvalidSample('dialog show @s {type:"notice",title:"a",body:{type:"item",item:{id:"papre"}}}'),
    createInvalidSample('give @s paper[rarity="mythic"]'),
    createInvalidSample('give @s paper[max_stack_size=100]'),
    createInvalidSample('clear @s *[enchantments~[{enchantment:"minecraft:fortune"}]]'),
  ].map(requireSchemas),
]

/** Data pack files that are invalid in every version. */
export const INVALID_FILES: { file: string; text: string; needsSchemas?: boolean }[] = [
  { file: 'data/bad/function/macro.mcfunction', text: '$say no variable' },
  { file: 'data/bad/function/level.mcfunction', text: 'save-all' },
  { file: 'data/bad/function/slash.mcfunction', text: '/say hi' },
  { file: 'data/bad/predicate/words.json', text: 'no JSON' },
  { file: 'data/bad/tags/function/missing.json', text: '{"values":["bad:none"]}', needsSchemas: true },
  {
    file: 'data/bad/advancement/trigger.json',
    text: '{"criteria":{"a":{"trigger":"minecraft:mined"}}}',
    needsSchemas: true,
  },
  {
    file: 'data/bad/advancement/type.json',
    text: '{"criteria":{"a":{"trigger":"minecraft:player_killed_entity","conditions":{"entity":{"type":"minecraft:dodo"}}}}}',
    needsSchemas: true,
  },
]
