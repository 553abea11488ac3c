// A stand-in for `java`, selected by setting JAVA_HOME to this directory. For a jar from create-jar.ts it runs the
// sandbox as a server jar behaves: configured by the files in the working directory, and saving its world there.
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { deserialize, serialize } from 'node:v8'
import { strFromU8, unzipSync } from 'fflate'
import { getOfflineUuid } from '../../../src/sandbox/world/uuid.ts'

const SAVE_FILE = 'world/sandbox.bin'

const log = (line) => console.log(`[00:00:00] [Server thread/INFO]: ${line}`)

function exitWithLog(status, line) {
  log(line)
  process.exit(status)
}

function readProperties(file) {
  const text = existsSync(file) ? readFileSync(file, 'utf8') : ''
  return Object.fromEntries([...text.matchAll(/^([^#=\n]+)=(.*)$/gm)].map(([, key, value]) => [key, value]))
}

function writeSave(save) {
  writeFileSync(`${SAVE_FILE}.new`, serialize(save))
  renameSync(`${SAVE_FILE}.new`, SAVE_FILE)
}

const readSave = () => (existsSync(SAVE_FILE) ? deserialize(readFileSync(SAVE_FILE)) : undefined)

/** Writes everything at `save-all`, and only a player's own file when that player leaves. */
function persistSaves(sandbox) {
  sandbox.on('command', (command) => /^(minecraft:)?save-all/.test(command) && writeSave(sandbox.save()))
  sandbox.on('leave', (name) => {
    const [uuid, save = { players: {} }] = [getOfflineUuid(name), readSave()]
    save.players[uuid] = sandbox.save().players[uuid]
    writeSave(save)
  })
}

async function startServer(version, profile) {
  const { startSandbox } = await import('../../../src/sandbox/sandbox.ts')
  const properties = readProperties('server.properties')
  if (properties['online-mode'] !== 'false' || properties['server-ip'] !== '127.0.0.1')
    exitWithLog(1, 'The sandbox supports only online-mode=false and server-ip=127.0.0.1')
  const pauseSeconds = Number(properties['pause-when-empty-seconds'] ?? 60)
  return startSandbox({
    version,
    profile: profile === 'paper' ? 'paper' : 'vanilla',
    port: Number(properties['server-port']),
    maxPlayers: Number(properties['max-players'] ?? 20),
    pauseWhenEmptySeconds: pauseSeconds > 0 ? pauseSeconds : Infinity,
    // A server matches operators by UUID, not by name.
    operators: JSON.parse(readFileSync('ops.json', 'utf8'))
      .filter(({ name, uuid, level }) => uuid === getOfflineUuid(name) && level === 4)
      .map(({ name }) => name),
    datapacks: readdirSync('world/datapacks').map((name) => readFileSync(`world/datapacks/${name}`)),
    rcon:
      properties['enable-rcon'] === 'true'
        ? { port: Number(properties['rcon.port']), password: properties['rcon.password'] }
        : undefined,
    save: readSave(),
  })
}

async function runConsole(sandbox) {
  for await (const command of createInterface(process.stdin)) {
    if (command === 'stop') {
      writeSave(await sandbox.stop())
      exitWithLog(0, 'Stopped')
    }
    try {
      sandbox.console(command).forEach(log)
    } catch (error) {
      log(error.message)
    }
  }
}

if (process.argv.includes('-version')) {
  console.error(`Property settings:\n    java.home = ${import.meta.dirname}\n`)
  console.error(`openjdk version "${process.env.FAKE_JAVA_VERSION ?? '25.0.3'}" 2026-04-21 LTS`)
  process.exit(0)
}

const jar = unzipSync(readFileSync(process.argv[process.argv.indexOf('-jar') + 1]))
const { version, profile, behavior } = JSON.parse(strFromU8(jar['sandbox.json']))
log(`Starting process ${process.pid} in ${process.cwd()}`)
for (const directory of ['plugins', 'mods', 'world/datapacks'].filter((path) => existsSync(path)))
  log(`Found in ${directory}: ${readdirSync(directory).join(', ')}`)
if (readProperties('eula.txt').eula !== 'true') exitWithLog(0, 'eula.txt does not accept the EULA')
if (behavior === 'exit') exitWithLog(3, '**** FAILED TO BIND TO PORT!')

// Neither line means that the server is ready.
log('Done preparing level "world" (0.100s)')
log('[Geyser] Done (0.100s)! Run /geyser help for help!')
if (behavior === 'hang') {
  setInterval(() => {}, 60_000)
} else {
  const sandbox = await startServer(version, profile)
  sandbox.on('log', log)
  persistSaves(sandbox)
  log(`Done (${process.uptime().toFixed(3)}s)! For help, type "help"`)
  await runConsole(sandbox)
}
