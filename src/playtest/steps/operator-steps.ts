import { formatCount } from '../../common/format.ts'
import { findReward, REWARD_REQUEST_KINDS, type RewardRequest } from '../../config/find-reward.ts'
import { LIMITS } from '../../config/limits.ts'
import { objectSchema } from '../../config/schema/collections.ts'
import { integerSchema } from '../../config/schema/numbers.ts'
import {
  booleanSchema,
  enumSchema,
  commandSchema,
  idSchema,
  itemIdSchema,
  patternSchema,
  textSchema,
} from '../../config/schema/scalars.ts'
import type { Reward } from '../../engine/rewards.ts'
import type { Rules } from '../../engine/rules.ts'
import { requireExactlyOne, definePlayerStep, defineEnvironmentStep, type StepSchema } from './step.ts'

const configPathSchema = patternSchema(
  /^(\w[\w-]*\/)*\w[\w-]*\.ya?ml$/,
  'Expected the path of a file in the config directory, such as fortune.yml.',
)

function findGivenReward(
  rules: Rules,
  values: Partial<Record<RewardRequest['kind'], string>> & { coins?: number; count: number },
): Reward {
  if (values.coins !== undefined) return { kind: 'coins', count: values.coins * values.count }
  const kind = REWARD_REQUEST_KINDS.find((candidate) => values[candidate] !== undefined) ?? 'item'
  return findReward(rules, { kind, id: values[kind] ?? '', count: values.count })
}

/** Steps that an operator performs: giving rewards, running commands, restarting and editing the config. */
export const operatorSteps: Record<string, StepSchema> = {
  give: definePlayerStep(
    {
      item: itemIdSchema.optional(),
      card: idSchema.optional(),
      lucky: idSchema.optional(),
      pack: idSchema.optional(),
      coins: integerSchema(1, LIMITS.coins).optional(),
      count: integerSchema(1, 100_000).default(1),
    },
    async (player, values, { environment, trials }) => {
      const { item, card, lucky, pack, coins, count } = values
      await environment.waitUntilIdle([player])
      if (lucky) trials.set(player, { subject: { kind: 'lucky', tier: lucky }, count, before: player.stacks })
      environment.controller.give(player.name, [findGivenReward(environment.config.rules, values)])
      await environment.waitUntilIdle([player])
      if (coins) return `was given ${formatCount(coins * count, 'coin')}`
      return `was given ${count} × ${item ?? card ?? (lucky ? `${lucky} lucky drop` : `${pack} pack`)}`
    },
    {
      check: (values, context) => requireExactlyOne([...REWARD_REQUEST_KINDS, 'coins'], values, context),
      verify: (values, rules) => findGivenReward(rules, values),
    },
  ),

  run: definePlayerStep({ command: commandSchema }, async (player, values, { environment }) => {
    await player.runCommand(values.command.replaceAll('<player>', player.name))
    await environment.waitUntilIdle([player])
    return `was the target of /${values.command}`
  }),

  wait: defineEnvironmentStep(objectSchema({ ticks: integerSchema(1, 72_000) }), async (environment, { ticks }) => {
    await environment.commandRunner.waitForTicks(ticks)
    return `${formatCount(ticks, 'tick')} passed`
  }),

  controller: defineEnvironmentStep(enumSchema(['stop', 'start', 'restart', 'reload']), async (environment, action) => {
    if (action === 'reload') return `The config was reloaded, and ${environment.reloadConfig('explicit')}`
    await (action === 'stop' ? environment.stopController() : environment.startController())
    return `The controller ${action === 'stop' ? 'stopped' : `${action}ed`}`
  }),

  server: defineEnvironmentStep(enumSchema(['save', 'restart', 'crash']), async (environment, action) => {
    if (action === 'save') await environment.requireLifecycle().save()
    else await environment.restartServer(action === 'crash' ? 'crash' : 'stop')
    return `The server ${{ save: 'saved', restart: 'restarted', crash: 'crashed and restarted' }[action]}`
  }),

  edit: defineEnvironmentStep(
    objectSchema({ file: configPathSchema, text: textSchema, reload: booleanSchema.default(true) }),
    async (environment, values) => {
      const outcome = environment.editConfig(values.file, values.text, values.reload ? 'explicit' : 'watched')
      return `${values.file} was rewritten, and ${outcome}`
    },
  ),
}
