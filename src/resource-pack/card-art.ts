import { basename, join } from 'node:path'
import { ConfigDirectory } from '../config/config-directory.ts'
import type { Diagnostic } from '../config/diagnostics.ts'
import { CARD_ART_DIRECTORY } from '../config/paths.ts'
import { formatDidYouMean } from '../config/suggest.ts'
import type { Rules } from '../engine/rules.ts'
import { hasOwnModelData } from '../minecraft/generated-model-data.ts'
import { PictureError, readPng } from './png.ts'

/** The path of each picture file, by card id. */
export type CardArt = ReadonlyMap<string, string>

/** Matches an image that was probably meant as a picture. Editors' project files, such as `.psd`, do not match. */
const OTHER_IMAGE_NAME = /\.(jpe?g|gif|webp|bmp|avif|heic|tiff?)$/i
const PNG_NAME = /\.png$/i

/** Lists the pictures of the config directory at `configPath`, without opening them. */
export function findCardArt(configPath: string): CardArt {
  return listPictures(new ConfigDirectory(configPath))
}

/**
 * Decodes every picture and reports those that cannot be used. This is no part of loading a config, so a picture never
 * stops or delays the controller. Without `rules`, the file names are not compared with the cards.
 */
export function validateCardArt(configPath: string, rules: Rules | undefined): Diagnostic[] {
  const directory = new ConfigDirectory(configPath)
  const pictures = listPictures(directory)
  if (pictures.size === 0) return directory.diagnostics
  const cardsById = Map.groupBy(rules?.cards?.cards ?? [], ({ id }) => normalizeCardId(id))
  for (const [id, path] of pictures) {
    const file = `${CARD_ART_DIRECTORY}/${basename(path)}`
    const cards = cardsById.get(id)
    if (rules && !cards) {
      const message = `No card has the id "${id}", so this picture is not used.${formatDidYouMean(id, [...cardsById.keys()])}`
      directory.report(file, 'warning', 'unknown-card', message)
      continue
    }
    if (cards?.every(hasOwnModelData)) {
      const message = `The card "${id}" has its own custom-model-data, so the resource pack leaves it out. Remove that key to use this picture in game.`
      directory.report(file, 'warning', 'conflicting-keys', message)
    }
    try {
      readPng(path)
    } catch (error) {
      if (!(error instanceof PictureError)) throw error
      directory.report(file, 'error', error.code, error.message)
    }
  }
  return directory.diagnostics
}

/** Returns the key of `id` in `CardArt`. macOS stores file names with their accents decomposed. */
export function normalizeCardId(id: string): string {
  return id.normalize('NFKC').trim().toLowerCase()
}

function listPictures(directory: ConfigDirectory): CardArt {
  const pictures = new Map<string, string>()
  if (!directory.has(CARD_ART_DIRECTORY)) return pictures
  for (const entry of directory.listEntries(CARD_ART_DIRECTORY).toSorted()) {
    const file = `${CARD_ART_DIRECTORY}/${entry}`
    if (OTHER_IMAGE_NAME.test(entry)) {
      directory.report(file, 'warning', 'stray-file', 'This file is not read. Export it as CARD_ID.png.')
    }
    if (!PNG_NAME.test(entry)) continue
    const id = normalizeCardId(entry.replace(PNG_NAME, ''))
    const duplicate = pictures.get(id)
    if (duplicate) {
      directory.report(
        file,
        'error',
        'ambiguous-file',
        `Both this file and ${basename(duplicate)} exist. Keep one of them.`,
      )
    } else pictures.set(id, join(directory.path, file))
  }
  return pictures
}
