import type { Command } from 'commander'
import { formatNumber } from '../common/format.ts'
import { formatRemovals } from '../config/outline.ts'
import { sendControlRequest } from '../controller/control-channel.ts'
import type { Status } from '../controller/health.ts'
import { formatTime } from '../operations/reward-text.ts'
import { getLedgerFile } from './ledger-access.ts'
import type { GlobalOptions } from './main.ts'

export function registerCommand(program: Command): void {
  program
    .command('status')
    .description('report on the running controller; the exit status is 1 unless it is healthy')
    .action(async (_options, command: Command) => {
      const options = command.optsWithGlobals<GlobalOptions>()
      const status = await sendControlRequest(getLedgerFile(options), 'getStatus')
      if (!status.healthy) process.exitCode = 1
      console.log(options.json ? JSON.stringify(status) : formatStatus(status))
    })
}

function formatStatus(status: Status): string {
  const { problem, connected, observer, minecraftVersion, uncertain, heldReload } = status
  const observerName = observer === 'witness' ? 'witness' : 'data pack'
  const rows = {
    Started: formatTime(status.startedAt),
    Server: connected ? `Minecraft ${minecraftVersion}, observed with the ${observerName}` : 'not connected',
    Online: formatNumber(status.onlinePlayerCount),
    Events: formatNumber(status.eventCount),
    Pending: formatNumber(status.backlog),
    Uncertain: `${formatNumber(uncertain)}${uncertain > 0 ? '; "dropwright ledger" lists them' : ''}`,
  }
  const lines = [
    problem === undefined ? 'The controller is healthy.' : `The controller has a problem: ${problem}`,
    ...Object.entries(rows).map(([label, value]) => `  ${label.padEnd(10)} ${value}`),
  ]
  if (heldReload)
    lines.push(`A saved config waits for "dropwright reload", because it removes:`, formatRemovals(heldReload.removals))
  return lines.join('\n')
}
