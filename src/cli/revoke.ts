import { type Command, Option } from 'commander'
import { requireConfig } from '../config/load.ts'
import { revokeEvent, revokeReward } from '../operations/revoke.ts'
import { describeRevocation } from '../operations/reward-text.ts'
import { RewardService } from '../rewards/reward-service.ts'
import { withLedger } from './ledger-access.ts'
import type { GlobalOptions } from './main.ts'
import { createIntegerParser } from './option-values.ts'
import { addRewardArguments, parseRewardArguments } from './reward-arguments.ts'

export function registerCommand(program: Command): void {
  const command: Command = program
    .command('revoke')
    .description("take back what the ledger still holds of an event's rewards, or of a player's")
    .argument('[player]', 'a name or a UUID')
    .addOption(
      new Option('--event <id>', 'the rewards of this event, without a player')
        .argParser(createIntegerParser(1, Number.MAX_SAFE_INTEGER))
        .conflicts(['coins', 'shiny']),
    )
  addRewardArguments(command).action((name: string | undefined) => {
    const options = command.optsWithGlobals<GlobalOptions & { event?: number }>()
    if ((name === undefined) === (options.event === undefined))
      command.error('error: name either a player and a reward, or --event')
    const { rules, settings } = requireConfig(options.config)
    const revocation = withLedger({ ledger: settings.ledger, ...options }, 'write', (ledger) => {
      const context = { ledger, rewardService: new RewardService(ledger, rules) }
      return name === undefined
        ? revokeEvent(context, options.event!, 'command-line')
        : revokeReward(context, name, parseRewardArguments(command, rules), 'command-line')
    })
    if (options.json) return console.log(JSON.stringify(revocation))
    console.log(describeRevocation(revocation).join('\n'))
  })
}
