import type { Config } from '../../config/load.ts'
import type { CommandChannel } from '../../connection/command-channel.ts'
import { describeFailedFunctions, SYNTAX_CHANGE_HINT } from '../../datapack/faults.ts'
import {
  findPackMismatches,
  lacksRequiredSelfTest,
  OLD_REVISION_MISMATCH,
} from '../../datapack/observer/find-pack-mismatches.ts'
import type { DataPackClient } from '../../datapack/protocol/data-pack-client.ts'
import { formatReinstallHint } from '../../datapack/protocol/lease.ts'
import { STORAGE_ID } from '../../minecraft/world-names.ts'
import { createEventFilter } from '../../rewards/observer.ts'
import { getWitnessWarning } from '../../witness/observer/witness-observer.ts'
import { failed, note, ok, warning, BUG_REPORT_HINT, type CheckOutcome } from '../check-runner.ts'
import { NO_PLAYER_SELECTOR } from '../probe-context.ts'

export async function checkDataPack(
  channel: CommandChannel,
  client: DataPackClient | undefined,
  { rules, settings }: Config,
): Promise<CheckOutcome> {
  const reinstallHint = formatReinstallHint(channel)
  const filter = createEventFilter(rules)
  const witnessWarning = getWitnessWarning(filter)
  if (settings.observer === 'witness') {
    const fix = 'To use a data pack, set observer to auto.'
    return witnessWarning
      ? warning(witnessWarning, fix)
      : note('The witness is the observer, and sees only what is near the bot.', fix)
  }
  if (!client) {
    if (settings.observer === 'auto' && !settings.rcon) return checkWitnessFallback(channel, witnessWarning)
    const requiredBy = settings.rcon ? 'RCON' : '"observer: datapack"'
    return failed(`There is no data pack, which ${requiredBy} needs.`, reinstallHint)
  }
  if (client.lease.failed.size > 0) return failed(describeFailedFunctions(client.lease.failed), SYNTAX_CHANGE_HINT)
  const mismatches = findPackMismatches(client.lease, filter, channel.dialect)
  const outOfDateMessage = `The data pack is out of date. ${mismatches.join(' ')}`
  if (
    mismatches.some((mismatch) => mismatch !== OLD_REVISION_MISMATCH) ||
    lacksRequiredSelfTest(client.lease, channel.dialect)
  )
    return failed(outOfDateMessage, reinstallHint)

  const [response] = await client.request('look', [[client.strings.intern(NO_PLAYER_SELECTOR)]])
  if (response?.status !== 'away')
    return failed('The data pack returned an incorrect response to a test request.', BUG_REPORT_HINT)
  if (mismatches.length > 0) return warning(outOfDateMessage, reinstallHint)
  return ok(`The data pack, for Minecraft ${client.lease.minecraft}, covers the config and answers requests.`)
}

/** The world's id stays in storage after a data pack is deleted, and shows that a controller has used one. */
async function checkWitnessFallback(channel: CommandChannel, witnessWarning?: string): Promise<CheckOutcome> {
  const reinstallHint = formatReinstallHint(channel)
  const effect = `so the witness will see only what is near the bot.${witnessWarning ? ` ${witnessWarning}` : ''}`
  const [worldId] = await channel.read([{ storage: STORAGE_ID, path: 'server.world' }])
  if (!worldId) return (witnessWarning ? warning : note)(`There is no data pack, ${effect}`, reinstallHint)
  return failed(
    `The data pack that was in use is missing, ${effect}`,
    `${reinstallHint} To run without the pack, set "observer: witness" in controller.yml.`,
  )
}
