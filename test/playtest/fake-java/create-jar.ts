import { strToU8, zipSync } from 'fflate'

/** A jar for the fake `java`. `behavior` is `serve`, `exit` or `hang`; a null `version` leaves version.json out. */
export function createJar({ version = '1.21.11', profile = 'vanilla', behavior = 'serve' } = {}) {
  const mainClass = {
    vanilla: 'net.minecraft.bundler.Main',
    paper: 'io.papermc.paperclip.Main',
    fabric: 'net.fabricmc.installer.ServerLauncher',
  }[profile]
  const versionFiles =
    profile === 'fabric'
      ? { 'install.properties': strToU8(`fabric-loader-version=0.18.4\ngame-version=${version}\n`) }
      : { 'version.json': strToU8(JSON.stringify({ id: version })) }
  return zipSync({
    'META-INF/MANIFEST.MF': strToU8(`Manifest-Version: 1.0\r\nMain-Class: ${mainClass}\r\n`),
    'sandbox.json': strToU8(JSON.stringify({ version, profile, behavior })),
    ...(version && versionFiles),
  })
}
