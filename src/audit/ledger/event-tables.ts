import type { Engine } from '../../engine/engine.ts'
import type { BreakEvent, GameEvent, Outcome, PackEvent, RollEvent, UpgradeEvent } from '../../engine/events.ts'
import { listYieldItems } from '../../engine/fortune/yields.ts'
import type { Loot } from '../../engine/loot.ts'
import { createBatchTables, getPityTables } from '../../engine/odds/card-tables.ts'
import { createOpeningTables, createTapTables } from '../../engine/odds/lucky-tables.ts'
import { getKillTables } from '../../engine/odds/odds-model.ts'
import { createItemTables, createSourceTables, type OddsTable } from '../../engine/odds/odds-table.ts'
import { formatSubject } from '../../engine/odds/subject.ts'

/** Provides the odds tables that applied to each recorded event under one config. */
export class EventTables {
  readonly #engine: Engine
  readonly #tables = new Map<Loot | OddsTable[] | string, OddsTable[]>()
  readonly #tablesByActiveSet = new Map<unknown, Map<string, OddsTable[]>>()

  constructor(engine: Engine) {
    this.#engine = engine
  }

  getTables(event: RollEvent, outcome: Outcome): OddsTable[] {
    const engine = this.#engine
    switch (event.kind) {
      case 'kill': {
        const {
          direct: [pool],
          sources,
          pities,
          multipliers,
        } = engine.getLoot(event)
        return [
          ...(pool ? this.#labelMultiplier(getKillTables(engine.catalog!, event, pool), multipliers.cards) : []),
          ...getPityTables(pities, event.droughts, outcome),
          ...this.#getSourceTables(event.kind, sources, multipliers.sources),
        ]
      }
      case 'break': {
        const { direct, sources, multipliers } = engine.getLoot(event)
        return [
          ...this.#getYieldTables(event, direct),
          ...this.#getSourceTables(event.kind, sources, multipliers.sources),
        ]
      }
      case 'fish':
      case 'chest': {
        const { sources, multipliers } = engine.getLoot(event)
        return this.#getSourceTables(event.kind, sources, multipliers.sources)
      }
      case 'tap':
        return this.#tables.getOrInsertComputed(`tap ${JSON.stringify(event.drop)}`, () =>
          createTapTables(engine.requireProgression(), event.drop),
        )
      case 'open': {
        const progression = engine.requireProgression()
        const scope = `open ${progression.getTier(event.drop).id}`
        return this.#getActiveSetTables(scope, event.at, () =>
          createOpeningTables(scope, progression, event.drop, event.at).slice(1),
        )
      }
      case 'pack':
        return this.#getBatchTables(`pack ${event.pack}`, event)
      case 'upgrade':
        return this.#getBatchTables(`upgrade ${event.upgrade}`, event)
      case 'sale':
      case 'purchase':
      case 'grant':
      case 'revocation':
        return []
    }
  }

  #getYieldTables({ block, fortune }: BreakEvent, loot: Loot): OddsTable[] {
    if (loot.length === 0) return []
    return this.#tables.getOrInsertComputed(loot, () =>
      createItemTables(
        formatSubject({ kind: 'break', block, fortune }),
        listYieldItems(this.#engine.findYield(block)!),
        loot,
      ),
    )
  }

  /** Sources rarely pay out, so all events of one kind share a scope. */
  #getSourceTables(kind: GameEvent['kind'], loot: Loot, multiplier: number): OddsTable[] {
    const tables = this.#tables.getOrInsertComputed(loot, () => createSourceTables(`any ${kind}`, loot))
    return this.#labelMultiplier(tables, multiplier)
  }

  /** Gives each multiplier its own scope, so that a rate which is wrong only under a modifier is not averaged away. */
  #labelMultiplier(tables: OddsTable[], multiplier: number): OddsTable[] {
    if (multiplier === 1) return tables
    return this.#tables.getOrInsertComputed(tables, () =>
      tables.map((table) => ({ ...table, scope: `${table.scope} ×${Number(multiplier.toPrecision(6))}` })),
    )
  }

  #getBatchTables(scope: string, event: PackEvent | UpgradeEvent): OddsTable[] {
    return this.#getActiveSetTables(scope, event.at, () => createBatchTables(scope, this.#engine.getLoot(event).pools))
  }

  /** Caches tables that depend on the series that are active at `at`. */
  #getActiveSetTables(scope: string, at: number, createTables: () => OddsTable[]): OddsTable[] {
    return this.#tablesByActiveSet
      .getOrInsertComputed(this.#engine.catalog?.getActiveSet(at), () => new Map())
      .getOrInsertComputed(scope, createTables)
  }
}
