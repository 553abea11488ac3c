import { Engine } from '../../engine/engine.ts'
import type { Outcome, RollEvent } from '../../engine/events.ts'
import type { ConfigStore } from '../../ledger/config-store.ts'
import { type FrequencyTable, mergeFrequencyTables, FrequencyCounter } from '../statistics/frequency-counter.ts'
import { EventTables } from './event-tables.ts'

/** Counts outcomes for each config. Every saved edit creates a config, so only one engine is kept in memory. */
export class RateAccumulator {
  readonly #configs: ConfigStore
  readonly #frequenciesByConfig = new Map<number, FrequencyTable[]>()
  #current: { configId: number; engine: Engine; tables: EventTables; counter: FrequencyCounter } | undefined

  constructor(configs: ConfigStore) {
    this.#configs = configs
  }

  /** Returns the engine of a config. Later calls to `add` are counted under that config. */
  loadEngine(configId: number): Engine {
    if (this.#current?.configId !== configId) {
      const engine = new Engine(this.#configs.get(configId))
      this.#flush()
      this.#current = { configId, engine, tables: new EventTables(engine), counter: new FrequencyCounter() }
    }
    return this.#current.engine
  }

  add(event: RollEvent, outcome: Outcome): void {
    const { tables, counter } = this.#current!
    counter.add(tables.getTables(event, outcome), outcome)
  }

  getFrequencyTables(): FrequencyTable[] {
    this.#flush()
    return [...this.#frequenciesByConfig.values()].flatMap((tables) =>
      tables.sort((a, b) => a.scope.localeCompare(b.scope, 'en')),
    )
  }

  #flush(): void {
    if (!this.#current) return
    const { configId, counter } = this.#current
    const latest = counter.getFrequencyTables().map((table) => ({ config: configId, ...table }))
    const earlier = this.#frequenciesByConfig.get(configId) ?? []
    this.#frequenciesByConfig.set(configId, mergeFrequencyTables([...earlier, ...latest]))
    this.#current = undefined
  }
}
