import type { Entity } from '../../src/sandbox/world/entity.ts'

/** An append-only history for each entity. An entity tag points to its newest entry, so it rolls back with the file. */
export class Journal<Entry> {
  readonly #nodes: { entry: Entry; parentIndex: number }[] = []
  readonly #tagPrefix: string

  constructor(tagPrefix = 'journal.') {
    this.#tagPrefix = tagPrefix
  }

  append(entity: Entity, entry: Entry): void {
    const parentIndex = this.#getHeadIndex(entity)
    entity.tags.delete(this.#tagPrefix + parentIndex)
    entity.tags.add(this.#tagPrefix + (this.#nodes.push({ entry, parentIndex }) - 1))
  }

  getNewest(entity: Entity): Entry | undefined {
    return this.#nodes[this.#getHeadIndex(entity)]?.entry
  }

  /** Lists the entries of `entity` that no rollback has undone, newest first. */
  list(entity: Entity): Entry[] {
    const entries: Entry[] = []
    for (let node = this.#nodes[this.#getHeadIndex(entity)]; node; node = this.#nodes[node.parentIndex])
      entries.push(node.entry)
    return entries
  }

  #getHeadIndex({ tags }: Entity): number {
    const tag = tags.values().find((candidate) => candidate.startsWith(this.#tagPrefix))
    return tag ? Number(tag.slice(this.#tagPrefix.length)) : -1
  }
}
