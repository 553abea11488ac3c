import type { PushChannel } from '../../connection/command-channel.ts'
import { failed, ok, BUG_REPORT_HINT, type CheckOutcome, warning } from '../check-runner.ts'
import { NO_PLAYER_SELECTOR, DOCTOR_OBJECTIVE, DOCTOR_STORAGE, type ProbeContext } from '../probe-context.ts'
import { getGameRuleNames } from './server.ts'

export async function checkScoreboard(context: ProbeContext): Promise<CheckOutcome> {
  const { channel } = context
  channel.send(`scoreboard players set #echo ${DOCTOR_OBJECTIVE} 42`)
  const getScore = `run ${channel.qualifyCommand('scoreboard')} players get #echo ${DOCTOR_OBJECTIVE}`
  if ((await context.queryResult(getScore)) === 42) return ok('Scores can be set, stored and read back.')
  return failed(
    'A score that was set could not be read back.',
    'Let the bot use /scoreboard and /execute in any plugin that blocks commands (minecraft.command.*). Folia has no scoreboard: use Paper.',
  )
}

export async function checkScorePushes({ channel }: ProbeContext, pushes: PushChannel): Promise<CheckOutcome> {
  let isPushed = false
  const unsubscribe = pushes.watchScores(DOCTOR_OBJECTIVE, () => (isPushed = true))
  await channel.flush()
  unsubscribe()
  if (isPushed) return ok('The server sends the bot each change of a score.')
  return warning(
    'The server sends the bot no score updates, so the bot must poll. Menu clicks respond more slowly, and the witness misses more rewards when many players are close together.',
    `Exempt ${pushes.recipient} from any sidebar or tab-list plugin, and leave one team colour's sidebar unused.`,
  )
}

/** Vanilla's `give` fails if its selector matches no player, whereas a plugin's command always reports success. */
export async function checkGive(context: ProbeContext): Promise<CheckOutcome> {
  const isVanilla = async (name: string): Promise<boolean> =>
    (await context.queryResult(`run ${name} ${NO_PLAYER_SELECTOR} paper[custom_data={}] 1`)) === 0
  const giveCommand = context.channel.qualifyCommand('give')
  if (!(await isVanilla(giveCommand))) {
    return failed(
      `After "execute run", /${giveCommand} does not reach vanilla's command.`,
      "Disable the plugin, mod or alias in commands.yml that replaces it, or install the data pack, whose functions always run vanilla's commands.",
    )
  }
  const pluginNote =
    giveCommand === 'give' || (await isVanilla('give')) ? '' : ' A plugin has taken over the plain /give.'
  return ok(`Dropwright uses /${giveCommand}, which runs the vanilla command.${pluginNote}`)
}

/** Tests the single-command compare-and-set with which the controller acknowledges the data pack's events. */
export async function checkStorage(context: ProbeContext): Promise<CheckOutcome> {
  const { channel } = context
  const storage = `storage ${DOCTOR_STORAGE}`
  const compareAndSet = (from: number, to: number): void =>
    channel.send(`execute if data ${storage} {n:${from}} store result ${storage} n int ${to} if data ${storage} n`)
  context.addCleanUp(`data remove ${storage} n`)
  channel.send(`data modify ${storage} n set value 41`)
  compareAndSet(41, 42)
  compareAndSet(41, 43)
  const [counter] = await channel.read([{ storage: DOCTOR_STORAGE, path: 'n' }])
  if (counter === '42') return ok('One command can compare a stored number and update it, and a retry has no effect.')
  return failed(`The stored test counter is "${counter}", but 42 was expected.`, BUG_REPORT_HINT)
}

/** Disables command feedback and restores it in the same batch, so it is restored even if no reply arrives. */
export async function checkFeedbackOff(context: ProbeContext): Promise<CheckOutcome> {
  const { channel } = context
  const gameRuleCommand = `gamerule ${getGameRuleNames(channel).feedback}`
  const isFeedbackEnabled = await context.queryResult(`run ${channel.qualifyCommand(gameRuleCommand)}`)
  if (isFeedbackEnabled === undefined) {
    return failed(
      `The server does not accept "${gameRuleCommand}", so it may not be Minecraft ${channel.dialect.version}.`,
      'Set server.minecraft in controller.yml to the Minecraft version that the server runs, and let the bot use /gamerule.',
    )
  }
  if (isFeedbackEnabled) channel.send(`${gameRuleCommand} false`)
  const reply = channel.flush()
  if (isFeedbackEnabled) channel.send(`${gameRuleCommand} true`)
  await reply
  return ok('Replies reach the bot even when command feedback is disabled.')
}
