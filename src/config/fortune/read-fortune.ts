import { JAVA_EDITION_YIELDS } from '../../engine/fortune/java-edition.ts'
import { NATURAL_DROPS } from '../../engine/fortune/natural-drops.ts'
import { POCKETMINE_YIELDS } from '../../engine/fortune/pocketmine.ts'
import type { Amount, Chance, Drop, FortuneRules } from '../../engine/fortune/rules.ts'
import type { ConfigDirectory } from '../config-directory.ts'
import { hasErrors } from '../diagnostics.ts'
import { checkIdInVersion } from '../minecraft-ids.ts'
import type { YamlCursor } from '../yaml/yaml-cursor.ts'
import { findItemLoop } from './find-item-loop.ts'
import { reportLowYields } from './report-low-yields.ts'
import { AMOUNT_KEYS, CHANCE_KEYS, type DropFields, fortuneSchema } from './schema.ts'

export const FORTUNE_FILE = 'fortune.yml'

const PRESETS = {
  none: [],
  // The data pack cannot replace a berry bush's drop, and logs that if it has a yield. Its natural drop is the same.
  'java-edition': JAVA_EDITION_YIELDS.filter(({ block }) => block !== 'sweet_berry_bush'),
  pocketmine: POCKETMINE_YIELDS,
}

export function readFortune(directory: ConfigDirectory, minecraftVersion?: string): FortuneRules | undefined {
  if (!directory.has(FORTUNE_FILE)) return undefined
  const { value, cursor } = directory.readFile(FORTUNE_FILE, fortuneSchema)
  const configured = value.blocks.map(([block, drops]) => ({
    block,
    drops: drops.map((fields, index) => readDrop(fields, cursor.at('blocks', block, index), minecraftVersion)),
  }))
  const preset = PRESETS[value.preset]
  const yields = [...new Map([...preset, ...configured].map((entry) => [entry.block, entry])).values()]

  for (const entry of configured) {
    const { key } = cursor.at('blocks', entry.block)
    const loopMessage = key.isValid && findItemLoop(entry, yields)
    if (loopMessage) key.error('item-loop', loopMessage)
    else if (!NATURAL_DROPS.has(entry.block)) {
      const message = `Only blocks that Fortune affects can have their drop replaced, so in game ${entry.block} drops as usual. Remove it.`
      key.warn('drops-naturally', message)
    }
  }
  if (cursor.isValid && !hasErrors(directory.diagnostics))
    reportLowYields(yields, cursor.at(value.preset === 'pocketmine' ? 'preset' : 'blocks').key)
  return { yields }
}

function readDrop(fields: DropFields, cursor: YamlCursor, minecraftVersion?: string): Drop {
  checkIdInVersion('item', fields.item, cursor.at('item'), minecraftVersion)
  for (const keys of [AMOUNT_KEYS, CHANCE_KEYS]) {
    const [first, second] = Object.keys(keys).filter((key) => key in fields)
    if (second)
      cursor.at(second).key.error('conflicting-keys', `A drop cannot have both "${first}" and "${second}". Keep one.`)
  }
  if (fields.otherwise && cursor.isValid && !readChance(fields)) {
    const message =
      'This drop has no chance, so it always happens and "otherwise" is never used. Give the drop a chance.'
    cursor.at('otherwise').warn('conflicting-keys', message)
  }
  return {
    item: fields.item,
    amount: validateRange(readAmount(fields), cursor),
    cap: fields.cap,
    chance: readChance(fields),
    otherwise: fields.otherwise && readDrop(fields.otherwise, cursor.at('otherwise'), minecraftVersion),
  }
}

function readAmount({ amount = 1, uniform, weighted, binomial, discrete, oreDrops, uniformBonus }: DropFields): Amount {
  if (weighted) return { formula: 'weighted', ...weighted }
  if (binomial) return { formula: 'binomial', ...binomial }
  if (discrete) return { formula: 'discrete', ...discrete }
  if (oreDrops) return { formula: 'oreDrops', ...oreDrops }
  if (uniformBonus) return { formula: 'uniformBonus', ...uniformBonus }
  return { formula: 'uniform', ...(uniform ?? { min: amount, max: amount }) }
}

function validateRange(amount: Amount, cursor: YamlCursor): Amount {
  if (amount.formula === 'binomial') return amount
  const [name, max] = 'maxBase' in amount ? ['maxBase', amount.maxBase] : ['max', amount.max]
  if (amount.min <= max) return amount
  cursor
    .at(amount.formula, 'min')
    .error('out-of-range', `"min" is ${amount.min}, above "${name}", which is ${max}. Swap or correct them.`)
  return { ...amount, min: max }
}

function readChance({ chance, bonusChanceDivisor, bonusChanceFixed }: DropFields): Chance | undefined {
  if (bonusChanceDivisor) return { formula: 'bonusChanceDivisor', ...bonusChanceDivisor }
  if (bonusChanceFixed) return { formula: 'bonusChanceFixed', ...bonusChanceFixed }
  return chance && { formula: 'table', chances: chance }
}
