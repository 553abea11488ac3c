import { setTimeout as delay } from 'node:timers/promises'
import type { Bot } from 'mineflayer'
import { ConnectionError } from '../connection/connection-error.ts'
import { openDataPackBackend } from '../datapack/open-backend.ts'
import {
  describeDataPack,
  disableRecording,
  formatReinstallHint,
  hasQueuedTakenDrops,
} from '../datapack/protocol/lease.ts'
import type { Backend } from '../delivery/backend.ts'
import { openWitnessBackend, type WitnessContext } from '../witness/open-backend.ts'
import type { ConnectResult } from './connector.ts'
import type { ControllerContext } from './context.ts'

/** The pack needs the server's next tick to load after a `/reload`. */
const RELOAD_DELAY_MS = 500

export interface SessionContext extends WitnessContext, ConnectResult {
  scheduleDelivery: (uuid: string) => void
  onPaymentRetaken: (uuid: string, rollId: number) => void
}

/** Opens the back end that controller.yml asks for. `observer: auto` prefers the data pack. */
export async function selectBackend(controller: ControllerContext, session: SessionContext): Promise<Backend> {
  const { connection, botContext, ledger, log, rewardService, recorder, tasks } = session
  const { channel } = connection
  const { dataPackHealth } = controller
  const { observer, witness } = controller.config.settings
  const dataPack =
    observer === 'witness'
      ? undefined
      : await openDataPackBackend({
          ...session,
          dataPackHealth,
          report: (observations) => recorder.record(observations),
          getRules: () => rewardService.engine.rules,
          onError: (error) => tasks.start(() => Promise.reject(error)),
        })
  // The plugin cannot reconnect the caller's bot, so it stops for a removed pack and ignores an added one.
  if (botContext && (dataPack || (botContext.isOwnBot && observer !== 'witness')))
    reconnectOnPackChange(session, botContext.bot, dataPack !== undefined)

  if (dataPack) {
    if (dataPackHealth.clearProblem('missing')) log.info('The data pack is back.')
    botContext?.view.close()
    // A spectator cannot be hurt, and does not count toward the players who must sleep.
    if (botContext?.isOwnBot) channel.send('gamemode spectator @s')
    return dataPack
  }
  if (observer === 'auto' && ledger.serverRuns.getLatest('datapack')) {
    const effect = botContext ? "kills and breaks out of the bot's sight earn nothing" : 'nothing is observed'
    const alternative = botContext ? ' To run without the pack, set "observer: witness" in controller.yml.' : ''
    const problem = `The data pack that was in use is missing, so ${effect}. ${formatReinstallHint(channel)}${alternative}`
    dataPackHealth.reportProblem('missing', problem)
  }
  if (!botContext || observer === 'datapack')
    throw new ConnectionError('no-pack', `The server does not have the data pack. ${formatReinstallHint(channel)}`)

  await disableRecording(channel)
  if (await hasQueuedTakenDrops(channel))
    log.warn(
      'The data pack took drops that are yet to be replaced. Run once with the pack and "observer: auto" to pay them.',
    )
  return openWitnessBackend(session, botContext, botContext.isOwnBot ? witness : undefined)
}

/** A server sends its tags again after each `/reload`, which may have installed or removed the pack. */
function reconnectOnPackChange({ connection, tasks }: SessionContext, bot: Bot, hadPack: boolean): void {
  bot._client.on('tags', () =>
    tasks.start(async () => {
      await delay(RELOAD_DELAY_MS)
      const hasPack = (await describeDataPack(connection.channel)) !== undefined
      if (hasPack === hadPack) return
      throw new ConnectionError('pack-changed', `The data pack was ${hadPack ? 'removed' : 'installed'}.`)
    }),
  )
}
