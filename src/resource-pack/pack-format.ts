import { compareVersions, type Dialect } from '../minecraft/dialect.ts'

/** Each major resource pack format, with the first Minecraft version that uses it. Newest first. */
const PACK_FORMATS: [since: string, format: number][] = [
  ['26.3', 97],
  ['26.2', 88],
  ['26.1', 84],
  ['1.21.11', 75],
  ['1.21.9', 69],
  ['1.21.7', 64],
  ['1.21.6', 63],
  ['1.21.5', 55],
  ['1.21.4', 46],
  ['1.21.2', 42],
  ['1.21', 34],
]

/** Whether a resource pack can select an item's model by the value of any component. */
export function canSelectByComponent({ version }: Dialect): boolean {
  return compareVersions(version, '1.21.5') >= 0
}

/** Returns the contents of `pack.mcmeta`. */
export function createMetadata({ version, packFormatRange }: Dialect): object {
  const [, format] = PACK_FORMATS.find(([since]) => compareVersions(version, since) >= 0)!
  const formats = packFormatRange ? { min_format: format, max_format: format } : { pack_format: format }
  return { pack: { description: `Dropwright cards, for Minecraft ${version}`, ...formats } }
}
