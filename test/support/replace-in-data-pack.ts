import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'

/** Returns a copy of the `dataPack` zip with `pattern` replaced in every file. Throws if no file changes. */
export function replaceInDataPack(dataPack, pattern, replacement) {
  const files = Object.entries(unzipSync(dataPack)).map(([path, bytes]) => [path, strFromU8(bytes)])
  const editedFiles = files.map(([path, text]) => [path, text.replaceAll(pattern, replacement)])
  if (editedFiles.every(([, text], index) => text === files[index][1])) throw new Error(`No match for ${pattern}`)
  return zipSync(Object.fromEntries(editedFiles.map(([path, text]) => [path, strToU8(text)])))
}
