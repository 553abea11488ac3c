import { Vec3 } from 'vec3'
import { type Compound, getElements, isCompound, isNumeric, toNumber } from '../nbt/tag.ts'

export function readNumber(tag: Compound, key: string): number | undefined {
  const value = tag.get(key)
  return isNumeric(value) ? toNumber(value) : undefined
}

export function readString(tag: Compound, key: string): string | undefined {
  const value = tag.get(key)
  return typeof value === 'string' ? value : undefined
}

export function readCompound(tag: Compound, key: string): Compound | undefined {
  const value = tag.get(key)
  return isCompound(value) ? value : undefined
}

export function readCompounds(tag: Compound, key: string): Compound[] {
  return (getElements(tag.get(key)) ?? []).filter(isCompound)
}

export function readNumbers(tag: Compound, key: string): number[] {
  return (getElements(tag.get(key)) ?? []).filter(isNumeric).map(toNumber)
}

export function readStrings(tag: Compound, key: string): string[] {
  return (getElements(tag.get(key)) ?? []).filter((element) => typeof element === 'string')
}

export function readVector(tag: Compound, key: string): Vec3 | undefined {
  const [x, y, z] = readNumbers(tag, key)
  return x === undefined || y === undefined || z === undefined ? undefined : new Vec3(x, y, z)
}
