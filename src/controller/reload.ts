import { isDeepStrictEqual } from 'node:util'
import { formatCount } from '../common/format.ts'
import type { Log } from '../common/log.ts'
import { CONTROLLER_FILE } from '../config/controller-file.ts'
import { type Config, type Diagnostic, type LoadResult, renderDiagnostics } from '../config/load.ts'
import { formatRemovals, listRemovals, type Removal } from '../config/outline.ts'
import { getCardPath } from '../engine/rewards.ts'
import { isLedgerFailure } from '../ledger/database.ts'
import type { RewardService } from '../rewards/reward-service.ts'
import type { ControllerContext } from './context.ts'

const RESTART_NOTICE = 'Restart to apply controller.yml.'

/** An explicit reload applies any valid config. A watched one follows a save, which may be incomplete. */
export type ReloadTrigger = 'explicit' | 'watched'

export interface ReloadResult {
  /** If false, the previous config still runs. */
  accepted: boolean
  /** What the controller did, in a sentence or two. */
  message: string
  diagnostics: Diagnostic[]
  /** What was removed if `accepted`. Otherwise, what a held reload would remove. */
  removals: Removal[]
}

/** A saved config that is valid, but waits for an explicit reload because it removes something. */
export interface HeldReload {
  /** When it was saved, in milliseconds since 1970. */
  at: number
  removals: Removal[]
}

/** Activates a newly loaded config, unless it is invalid or must be held. Logs the result. */
export function applyConfig(
  context: ControllerContext & { config: Config },
  { config, diagnostics }: LoadResult,
  trigger: ReloadTrigger,
): ReloadResult {
  const { log, rewardService, config: previous } = context
  const reject = (message: string, removals: Removal[] = []): ReloadResult => ({
    accepted: false,
    message,
    diagnostics,
    removals,
  })
  if (!config) {
    const message = 'The config has errors, so the last good one still runs.'
    log.error(`${message}\n${renderDiagnostics(diagnostics.filter(({ severity }) => severity === 'error'))}`)
    return reject(message)
  }
  const removals = listEffectiveRemovals(previous, config)
  if (trigger === 'watched' && removals.length > 0) {
    const message = 'The reload is held, because a file may be only half saved. Run `dropwright reload` to apply it.'
    log.warn(`${message} It would remove:\n${formatRemovals(removals)}`)
    return reject(message, removals)
  }
  try {
    rewardService.setRules(config.rules, { confirmsRemovals: trigger === 'explicit' })
  } catch (error) {
    if (!isLedgerFailure(error)) throw error
    const message = `The ledger cannot store the config (${error.message}), so the last good one still runs.`
    log.error(message)
    return reject(message)
  }
  context.config = { ...config, settings: previous.settings }
  logWarnings(log, config)
  warnOfOrphanedIds(log, rewardService)
  const sentences = ['Reloaded the config.']
  log.info(sentences[0]!)
  if (!isDeepStrictEqual(config.settings, previous.settings)) {
    sentences.push(RESTART_NOTICE)
    log.warn(RESTART_NOTICE)
  }
  return { accepted: true, message: sentences.join(' '), diagnostics, removals }
}

/** Ignores controller.yml, which a reload does not apply, and an edit that changes no rule or message. */
function listEffectiveRemovals(previous: Config, next: Config): Removal[] {
  if (isDeepStrictEqual([previous.rules, previous.messages], [next.rules, next.messages])) return []
  return listRemovals(previous.outlines, next.outlines).filter(({ file }) => file !== CONTROLLER_FILE)
}

export function logWarnings(log: Log, { warnings }: Config): void {
  for (const warning of warnings) log[warning.severity === 'info' ? 'info' : 'warn'](renderDiagnostics([warning]))
}

/** Warns of cards, unopened lucky drops and booster packs whose id is no longer in the config, as after a rename. */
export function warnOfOrphanedIds(log: Log, rewardService: RewardService): void {
  const missingCards = rewardService.completions.listMissingCards()
  if (missingCards[0]) {
    log.warn(
      `The config has lost ${formatCount(missingCards.length, 'card')}, such as ${getCardPath(missingCards[0])}. Players still need them to complete a rarity. Restore them, or run \`dropwright reload\` to confirm the removal.`,
    )
  }
  for (const { kind, id, count } of rewardService.listOrphanedUnopened()) {
    const name = `${kind === 'lucky' ? 'lucky tier' : 'booster pack'} "${id}"`
    log.warn(`The config has no ${name}. Players own ${count} of it, which wait until that id is back.`)
  }
}
