const ENCODED_PAIR = /\xed[\xa0-\xaf][\x80-\xbf]\xed[\xb0-\xbf][\x80-\xbf]/g
const REPLACEMENT_CHARACTERS = /\ufffd{6}/g

/**
 * Java writes an emoji in NBT as two three-byte surrogates, which prismarine-nbt decodes as six U+FFFD characters.
 * Restores each emoji in `decoded`, in place, from the raw bytes of `packet`.
 */
export function restoreEmoji(decoded: object, packet: Buffer): void {
  if (!packet.includes(0xed)) return
  const pairs = packet.toString('latin1').match(ENCODED_PAIR) ?? []
  const takeNextEmoji = (replacement: string): string => decodeSurrogatePair(pairs.shift()) ?? replacement
  const restoreStrings = (node: object): void => {
    for (const [key, value] of Object.entries(node)) {
      if (pairs.length === 0) return
      if (typeof value === 'string') Reflect.set(node, key, value.replace(REPLACEMENT_CHARACTERS, takeNextEmoji))
      else if (value instanceof Object && !ArrayBuffer.isView(value)) restoreStrings(value)
    }
  }
  if (pairs.length > 0) restoreStrings(decoded)
}

function decodeSurrogatePair(bytes: string | undefined): string | undefined {
  return bytes?.replace(/.../gs, (unit) =>
    String.fromCharCode(0xd000 | ((unit.charCodeAt(1) & 0x3f) << 6) | (unit.charCodeAt(2) & 0x3f)),
  )
}
