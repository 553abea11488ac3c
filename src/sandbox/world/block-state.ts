import type { Block, IndexedData } from 'minecraft-data'

export interface BlockState {
  readonly stateId: number
  /** Without the namespace. */
  readonly name: string
  readonly properties: Readonly<Record<string, string>>
  readonly block: Block
}

/** The block states of one version, created lazily. */
export class BlockStates {
  readonly #data: IndexedData
  readonly #cache = new Map<number, BlockState>()

  constructor(data: IndexedData) {
    this.#data = data
  }

  getById(stateId: number): BlockState {
    return this.#cache.getOrInsertComputed(stateId, () => {
      const block = this.#data.blocksByStateId[stateId]
      if (!block) throw new Error(`Unknown block state: ${stateId}`)
      const properties: Record<string, string> = {}
      let rest = stateId - block.minStateId
      for (const { name, values = ['true', 'false'] } of (block.states ?? []).toReversed()) {
        properties[name] = String(values[rest % values.length])
        rest = Math.floor(rest / values.length)
      }
      return { stateId, name: block.name, properties, block }
    })
  }

  /** The default state with some properties changed, or `undefined` if the block, a property or a value is unknown. */
  find(name: string, properties: Readonly<Record<string, string>> = {}): BlockState | undefined {
    const block = Object.hasOwn(this.#data.blocksByName, name) ? this.#data.blocksByName[name] : undefined
    if (!block) return undefined
    const expected = Object.entries({ ...this.getById(block.defaultState).properties, ...properties })
    for (let stateId = block.minStateId; stateId <= block.maxStateId; stateId++) {
      const state = this.getById(stateId)
      if (expected.every(([key, value]) => state.properties[key] === value)) return state
    }
    return undefined
  }

  get(name: string, properties?: Readonly<Record<string, string>>): BlockState {
    const state = this.find(name, properties)
    if (!state) throw new Error(`Unknown block: ${name}`)
    return state
  }
}
