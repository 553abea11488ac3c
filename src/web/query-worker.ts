// The entry point of the console's worker threads. Whatever grows with the ledger or the config is read here.
import { diffRules } from '../audit/baseline/diff-rules.ts'
import { createRulesSnapshot } from '../audit/baseline/rules-snapshot.ts'
import { formatRuleChange } from '../audit/text/comparison-text.ts'
import { DropwrightError } from '../common/error.ts'
import { type ConfigOverrides, type Diagnostic, loadConfig } from '../config/load.ts'
import { Engine } from '../engine/engine.ts'
import type { Player } from '../engine/events.ts'
import { type CardKey, getCardPath } from '../engine/rewards.ts'
import type { DeliveryList, QueryFilter } from '../ledger/ledger-queries.ts'
import { Ledger } from '../ledger/ledger.ts'
import { parseColorCodes } from '../minecraft/color-codes.ts'
import { toPlainText } from '../minecraft/spans.ts'
import { listPendingGrants, type PendingGrant } from '../operations/grants.ts'
import {
  type ExplainedEvent,
  explainHistory,
  type HistoryOptions,
  listUnfinishedDeliveries,
} from '../operations/history.ts'
import { getPlayerSummary, type PlayerSummary, searchPlayers } from '../operations/players.ts'
import { groupUncertainDeliveries, type UncertainGroup } from '../operations/uncertain-deliveries.ts'
import { findCardArt } from '../resource-pack/card-art.ts'
import { renderCardPicture } from '../resource-pack/card-picture.ts'
import { Collection } from '../rewards/collection.ts'

interface QuerySource {
  ledgerFile: string
  /** The ledger's id of the active rules, which is cheaper to send than the rules. */
  configId: number
  configDir: string
  overrides?: ConfigOverrides
}

export interface QueryRequest {
  source: QuerySource
  name: keyof Queries
  parameters: unknown[]
}

/** A thrown `DropwrightError` would lose its class between threads. */
export type QueryResponse = { result: unknown } | { error: { code: string; message: string } }

export interface AlbumCard extends CardKey {
  name: string
  foundCount: number
  shinyCount: number
  storedCount: number
}

export interface Queries {
  searchPlayers(text: string, limit: number): Player[]
  getPlayerSummary(nameOrUuid: string, options: HistoryOptions): PlayerSummary
  /** Lists the collected cards first. */
  listAlbumCards(uuid: string, range: { rarity?: string; offset: number; limit: number }): AlbumCard[]
  explainHistory(filter: QueryFilter, options: HistoryOptions): ExplainedEvent[]
  listDeliveries(options: HistoryOptions): { uncertain: UncertainGroup[]; pending: DeliveryList }
  /** Reads the saved config. `ruleChanges` has a line for each rule that differs from the running config. */
  inspectConfig(): { diagnostics: Diagnostic[]; ruleChanges: string[] }
  listPendingGrants(): PendingGrant[]
  renderCardPicture(cardPath: string, shiny: boolean): Uint8Array | undefined
  renderOddsReport(): Promise<string>
}

let cachedEngine: { configId: number; engine: Engine } | undefined

function createQueries(ledger: Ledger, { configId, configDir, overrides }: QuerySource): Queries {
  if (cachedEngine?.configId !== configId) cachedEngine = { configId, engine: new Engine(ledger.configs.get(configId)) }
  const { engine } = cachedEngine
  const { rules } = engine
  return {
    searchPlayers: (text, limit) => searchPlayers(ledger, text, limit),
    getPlayerSummary(nameOrUuid, options) {
      const summary = getPlayerSummary(ledger, engine, nameOrUuid, options)
      // The cards are paginated by `listAlbumCards`.
      return { ...summary, album: { ...summary.album, cards: [] } }
    },
    listAlbumCards: (uuid, { rarity, offset, limit }) =>
      new Collection(engine, ledger.album.listEntries(uuid), Date.now())
        .listSlots({ rarity })
        .toSorted((left, right) => Math.sign(right.entries.length) - Math.sign(left.entries.length))
        .slice(offset, offset + limit)
        .map(({ card, entries }) => ({
          rarity: card.rarity,
          series: card.series,
          id: card.id,
          name: toPlainText(parseColorCodes(card.name)),
          foundCount: entries.reduce((sum, { found }) => sum + found, 0),
          shinyCount: entries.find(({ shiny }) => shiny)?.found ?? 0,
          storedCount: entries.reduce((sum, { stored, bound }) => sum + stored + bound, 0),
        })),
    explainHistory: (filter, options) => ledger.audit.withSnapshot(() => explainHistory(ledger, filter, options)),
    listDeliveries: (options) =>
      ledger.audit.withSnapshot(() => ({
        uncertain: groupUncertainDeliveries(ledger, options.limit),
        pending: listUnfinishedDeliveries(ledger, {}, options).pending,
      })),
    inspectConfig() {
      const { config, diagnostics } = loadConfig(configDir, overrides)
      const changes = config ? diffRules(createRulesSnapshot(rules), createRulesSnapshot(config.rules), 0) : []
      return { diagnostics, ruleChanges: changes.map(formatRuleChange) }
    },
    listPendingGrants: () => listPendingGrants(ledger, rules),
    renderCardPicture(cardPath, shiny) {
      const card = rules.cards?.cards.find((candidate) => getCardPath(candidate) === cardPath)
      return card && renderCardPicture(card, shiny, rules.cards!, findCardArt(configDir))
    },
    async renderOddsReport() {
      const { renderReport } = await import('../audit/report/report.ts')
      return renderReport(rules, Date.now(), undefined, findCardArt(configDir))
    },
  }
}

export default async function runQuery({ source, name, parameters }: QueryRequest): Promise<QueryResponse> {
  try {
    using ledger = Ledger.open(source.ledgerFile, { access: 'read' })
    const queries = createQueries(ledger, source)
    return { result: await Reflect.apply(queries[name].bind(queries), undefined, parameters) }
  } catch (error) {
    if (!(error instanceof DropwrightError)) throw error
    return { error: { code: error.code, message: error.message } }
  }
}
