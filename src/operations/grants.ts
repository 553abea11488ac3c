import { DropwrightError } from '../common/error.ts'
import { validateReward } from '../config/find-reward.ts'
import { formatSuggestion } from '../config/suggest.ts'
import type { GrantDefinition } from '../engine/grants.ts'
import type { Rules } from '../engine/rules.ts'
import type { StoredGrant } from '../ledger/grant-store.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { Origin } from '../ledger/operator-action-store.ts'
import type { RewardContext } from '../rewards/reward-service.ts'

export interface PendingGrant extends StoredGrant {
  /** Why it has not been paid. */
  reason: string
}

type GrantContents = Omit<GrantDefinition, 'id'>

/** Offline-mode servers accept 16 printable ASCII characters, and Floodgate adds a prefix. */
const PLAYER_NAME_PATTERN = /^(?!@)[!-~]{1,17}$/
const UUID_PATTERN = /^([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})$/i

/** Returns `input` as a player name or as a UUID with dashes, or undefined if it is neither. */
export function parseRecipient(input: string): string | undefined {
  const text = input.trim()
  return PLAYER_NAME_PATTERN.test(text) ? text : UUID_PATTERN.exec(text)?.slice(1).join('-').toLowerCase()
}

/** Pays, oldest first, each pending grant whose player the ledger knows and whose rewards the rules define. */
export function payPendingGrants({ ledger, rewardService }: RewardContext): void {
  for (const { id, player: recipient, content } of ledger.grants.listPending({ knownPlayersOnly: true })) {
    const contents = resolveContents(rewardService.engine.rules, content)
    if ('problem' in contents) continue
    ledger.transaction(() => {
      // Another process may have cancelled it since it was listed.
      if (!ledger.grants.finalize(id, 'paid')) return
      const { rewards, rankChanges } = contents
      const player = ledger.players.require(recipient)
      const at = Date.now()
      for (const change of rankChanges) ledger.ranks.applyChange(player.uuid, change, at)
      const details = 'reward' in content && { grant: { ...content, rankChanges } }
      const roll = rewardService.rollEvent({ kind: 'grant', player, at, reason: 'gift', rewards, ...details })
      if ('origin' in content) ledger.operatorActions.record('give', content.origin, [roll.id])
    })
  }
}

/** Lists the grants that have not been paid, oldest first, of all players or of the one with `uuid`. */
export function listPendingGrants(ledger: Ledger, rules: Rules, uuid?: string): PendingGrant[] {
  const grants = ledger.grants
    .listPending({ knownPlayersOnly: uuid !== undefined })
    .filter(({ player }) => uuid === undefined || ledger.players.find(player)?.uuid === uuid)
  return grants.map((grant) => {
    const playerReason = ledger.players.find(grant.player)
      ? 'It waits for the controller to connect with this config.'
      : 'The player has not joined yet.'
    return { ...grant, reason: findGrantProblem(rules, grant) ?? playerReason }
  })
}

/** Returns why `rules` cannot pay `grant`, or undefined if they can. */
export function findGrantProblem(rules: Rules, { content }: StoredGrant): string | undefined {
  const contents = resolveContents(rules, content)
  return 'problem' in contents ? contents.problem : undefined
}

/** Cancels a pending grant. Its transaction id stays used. */
export function cancelGrant(ledger: Ledger, grantId: number, origin: Origin): void {
  ledger.transaction(() => {
    if (!ledger.grants.finalize(grantId, 'cancelled'))
      throw new DropwrightError('bad-argument', `No pending grant has the number ${grantId}.`)
    ledger.operatorActions.recordWithoutEvent('cancel-grant', origin)
  })
}

function resolveContents(rules: Rules, content: StoredGrant['content']): GrantContents | { problem: string } {
  if ('reward' in content) {
    const { grants = [] } = rules
    const definition = grants.find(({ id }) => id === content.reward)
    if (definition) return definition
    const definedIds = grants.map(({ id }) => id)
    const suggestion = formatSuggestion(content.reward, definedIds)
    return { problem: `rules.yml has no reward ${JSON.stringify(content.reward)} under "grants".${suggestion}` }
  }
  try {
    return { rewards: content.rewards.map((reward) => validateReward(rules, reward)), rankChanges: [] }
  } catch (error) {
    if (!(error instanceof DropwrightError)) throw error
    return { problem: error.message }
  }
}
