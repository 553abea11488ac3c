import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { CARD_ART_DIRECTORY, CARDS_DIRECTORY, SHIPPED_CONFIGS } from '../../src/config/paths.ts'

/** Encodes a picture of one RGBA `color`. */
export function createPng(width: number, height: number, color = [200, 30, 60, 255]): Buffer {
  return PNG.sync.write({ width, height, data: Buffer.alloc(width * height * 4, Buffer.from(color)) } as PNG)
}

/** Copies the default cards to a new directory under `parent`, with `files` in its art directory. */
export function createArtConfig(parent: string, files: Record<string, Uint8Array | string>): string {
  const path = mkdtempSync(join(parent, 'config-'))
  cpSync(join(SHIPPED_CONFIGS, CARDS_DIRECTORY), join(path, CARDS_DIRECTORY), { recursive: true })
  mkdirSync(join(path, CARD_ART_DIRECTORY))
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(path, CARD_ART_DIRECTORY, name), bytes)
  return path
}
