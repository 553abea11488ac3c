const SURROGATE = /[\ud800-\udfff]/
const STRING_CONTAINER_TYPES = new Set<unknown>(['string', 'list', 'compound'])

/**
 * Java encodes each surrogate in an NBT string as three bytes (modified UTF-8), which prismarine-nbt does not support.
 * Such a string is encoded as a placeholder of the same byte length, which is then overwritten.
 */
export function encodeWithModifiedUtf8(params: object, encode: (params: object) => Buffer): Buffer {
  if (!hasSurrogate(params)) return encode(params)
  const originals = new Map<string, Buffer>()
  const insertPlaceholders = (value: unknown, isInNbt: boolean): unknown => {
    if (typeof value === 'string' && isInNbt && SURROGATE.test(value)) {
      const bytes = toModifiedUtf8(value)
      const placeholder = `\u0007${originals.size}`.padEnd(bytes.length, '\u0007')
      originals.set(placeholder, bytes)
      return placeholder
    }
    if (!isContainer(value)) return value
    if (Array.isArray(value)) return value.map((element) => insertPlaceholders(element, isInNbt))
    const isNbt = isInNbt || ('value' in value && STRING_CONTAINER_TYPES.has(value['type']))
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, insertPlaceholders(field, isNbt)]))
  }
  const packet = encode(insertPlaceholders(params, false) as object)
  for (const [placeholder, bytes] of originals) {
    const start = packet.indexOf(placeholder)
    if (start >= 0) bytes.copy(packet, start)
  }
  return packet
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Buffer.isBuffer(value)
}

function hasSurrogate(value: unknown): boolean {
  if (typeof value === 'string') return SURROGATE.test(value)
  return isContainer(value) && Object.values(value).some(hasSurrogate)
}

function toModifiedUtf8(text: string): Buffer {
  return Buffer.concat(
    text.split('').map((codeUnit) => {
      const code = codeUnit.charCodeAt(0)
      return Buffer.from(
        SURROGATE.test(codeUnit) ? [0xed, 0x80 | ((code >> 6) & 0x3f), 0x80 | (code & 0x3f)] : Buffer.from(codeUnit),
      )
    }),
  )
}
