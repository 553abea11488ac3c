import { rankSchema } from '../../config/rules/schema.ts'
import { integerSchema } from '../../config/schema/numbers.ts'
import { booleanSchema, enumSchema, commandSchema } from '../../config/schema/scalars.ts'
import { definePlayerStep, type StepSchema } from './step.ts'

const gameModeSchema = enumSchema(['survival', 'creative', 'adventure', 'spectator'])

export const playerStateSteps: Record<string, StepSchema> = {
  gamemode: definePlayerStep({ mode: gameModeSchema }, async (player, { mode }) => {
    await player.setGameMode(mode)
    return `switched to ${mode} mode`
  }),

  rank: definePlayerStep(
    { name: rankSchema, remove: booleanSchema.default(false) },
    async (player, { name, remove }) => {
      await player.setRank(name, !remove)
      return `${remove ? 'lost' : 'got'} the rank ${name}`
    },
  ),

  inventory: definePlayerStep({ free: integerSchema(0, 35) }, async (player, { free }) => {
    await player.setFreeSlotCount(free)
    return `had ${player.bot.inventory.emptySlotCount()} of 36 slots free`
  }),

  leave: definePlayerStep({}, (player) => player.leave().then(() => 'left')),
  rejoin: definePlayerStep({}, (player) => player.join().then(() => 'rejoined')),
  die: definePlayerStep({}, (player) => player.die().then(() => 'died')),
  respawn: definePlayerStep({}, (player) => player.respawn().then(() => 'respawned')),

  say: definePlayerStep({ text: commandSchema }, async (player, { text }) => {
    player.bot.chat(text)
    await player.client.roundTrip()
    return `said "${text}"`
  }),

  type: definePlayerStep({ command: commandSchema }, async (player, values) => {
    player.client.sendCommand(values.command)
    await player.client.roundTrip()
    return `typed /${values.command}`
  }),
}
