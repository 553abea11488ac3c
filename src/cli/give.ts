import type { Command } from 'commander'
import { requireConfig } from '../config/load.ts'
import { sendControlRequest } from '../controller/control-channel.ts'
import { ALL_ONLINE_PLAYERS, giveOrDeferRewards, requireOnlineUuids } from '../operations/give.ts'
import { describeGift } from '../operations/reward-text.ts'
import { RewardService } from '../rewards/reward-service.ts'
import { withLedger } from './ledger-access.ts'
import type { GlobalOptions } from './main.ts'
import { addRewardArguments, parseRewardArguments } from './reward-arguments.ts'

export function registerCommand(program: Command): void {
  const command = program
    .command('give')
    .description('give a player a reward, which the controller delivers now or when they next join')
    .argument('<player>', `a name, a UUID, or ${ALL_ONLINE_PLAYERS} for everyone who is online`)
  addRewardArguments(command).action(async (name: string) => {
    const options = command.optsWithGlobals<GlobalOptions>()
    const { rules, settings } = requireConfig(options.config)
    const reward = parseRewardArguments(command, rules)
    const { ledger: file = settings.ledger } = options
    const recipients =
      name === ALL_ONLINE_PLAYERS ? requireOnlineUuids(await sendControlRequest(file, 'getDeliveryStatus')) : [name]
    const gifts = withLedger({ ...options, ledger: file }, 'write', (ledger) => {
      const context = { ledger, rewardService: new RewardService(ledger, rules) }
      return ledger.transaction(() =>
        recipients.map((recipient) => giveOrDeferRewards(context, recipient, [reward], 'command-line')),
      )
    })
    const entries = gifts.map((gift) => ({ ...gift, rewards: undefined, reward }))
    if (options.json) return console.log(JSON.stringify(name === ALL_ONLINE_PLAYERS ? { gifts: entries } : entries[0]))
    for (const gift of gifts) console.log(describeGift(gift, (grant) => `run "dropwright grants --cancel ${grant}"`))
  })
}
