import type { Compound } from '../../nbt/tag.ts'
import { createError, createUnsupportedError } from '../../syntax/command-error.ts'
import type { Text } from '../../syntax/text.ts'
import { getDisplayName } from '../../world/display-names.ts'
import type { Entity } from '../../world/entity.ts'
import { Player } from '../../world/player.ts'
import type { Argument, Resolver } from '../tree/grammar.ts'
import { entity } from './entity.ts'

/** A command storage or an entity, whose NBT `data` and `execute store` read and write. */
export interface DataTarget {
  readonly kind: 'storage' | 'entity'
  getDisplayName(): Text
  read(): Compound
  write(data: Compound): void
}

class StorageTarget implements DataTarget {
  readonly kind = 'storage'
  readonly #storage: Map<string, Compound>
  readonly #id: string

  constructor(storage: Map<string, Compound>, id: string) {
    this.#storage = storage
    this.#id = id
  }

  getDisplayName(): Text {
    return this.#id
  }

  read(): Compound {
    return this.#storage.get(this.#id) ?? new Map()
  }

  write(data: Compound): void {
    this.#storage.set(this.#id, data)
  }
}

class EntityTarget implements DataTarget {
  readonly kind = 'entity'
  readonly #entity: Entity

  constructor(target: Entity) {
    this.#entity = target
  }

  getDisplayName(): Text {
    return getDisplayName(this.#entity)
  }

  read(): Compound {
    return this.#entity.toNbt()
  }

  write(data: Compound): void {
    if (this.#entity instanceof Player) throw createError('commands.data.entity.invalid')
    this.#entity.load(data)
  }
}

/** `storage <id>` or `entity <target>`. */
export const dataTarget: Argument<Resolver<DataTarget>> = (reader) => {
  if (reader.accept('storage ')) {
    const id = reader.readId()
    return ({ context }) => new StorageTarget(context.data.storage, id)
  }
  if (reader.accept('block ')) throw createUnsupportedError('block entity data')
  if (!reader.accept('entity ')) throw reader.createError('command.unknown.argument')
  const resolve = entity(reader)
  return (source) => new EntityTarget(resolve(source))
}
