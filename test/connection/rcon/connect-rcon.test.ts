import { once } from 'node:events'
import { createServer, isIP, type AddressInfo } from 'node:net'
import { expect, test, vi } from 'vitest'
import { connectRcon } from '../../../src/connection/rcon/connect-rcon.ts'
import { chooseAddress } from '../../../src/connection/rcon/private-address.ts'
import { DataPackClient } from '../../../src/datapack/protocol/data-pack-client.ts'
import { startSandbox } from '../../../src/sandbox/sandbox.ts'
import { buildDefaultDataPack } from '../../support/build-default-data-pack.ts'

vi.stubEnv('RCON_TEST_CORRECT', 'correct')
vi.stubEnv('RCON_TEST_WRONG', 'wrong')

test('a public address is refused unless the operator allows it', () => {
  const selectAddress = (addresses: string[], allowPublic = false) =>
    chooseAddress(
      'host',
      addresses.map((address) => ({ address, family: isIP(address) })),
      allowPublic,
    )
  for (const address of ['127.0.0.1', '10.1.2.3', '172.31.0.1', '192.168.0.9', '100.64.0.1', '::1', 'fd00::1'])
    expect(selectAddress([address])).toBe(address)
  for (const address of ['203.0.113.5', '172.32.0.1', '2001:db8::1', '::ffff:203.0.113.5']) {
    expect(() => selectAddress([address])).toThrow('RCON is not encrypted')
    expect(selectAddress([address], true)).toBe(address)
  }
  expect(selectAddress(['203.0.113.5', '10.0.0.1'])).toBe('10.0.0.1')
})

test('authenticates, detects the version, and reads replies of any length', async () => {
  const sandbox = await startSandbox({ version: '1.21.4', profile: 'paper', rcon: { password: 'correct' } })
  const connect = (passwordVariable: string) =>
    connectRcon({
      server: { host: '127.0.0.1', port: sandbox.port },
      rcon: { port: sandbox.rconPort!, passwordVariable, allowPublicAddress: false },
    })
  try {
    await expect(connect('RCON_TEST_UNSET')).rejects.toMatchObject({ code: 'no-rcon-password' })
    await expect(connect('RCON_TEST_WRONG')).rejects.toMatchObject({ code: 'wrong-rcon-password' })
    const { channel, onlinePlayers } = await connect('RCON_TEST_CORRECT')
    expect([channel.dialect.version, channel.qualifyCommand('give')]).toEqual(['1.21.4', 'minecraft:give'])

    const replyOverhead = 'Storage a:b has the following contents: ""'.length
    for (const length of [4095, 4096, 4097, 8192, 9000]) {
      const text = '蜘'.repeat(length - replyOverhead)
      sandbox.console(`data modify storage a:b text set value "${text}"`)
      const paths = ['text', 'absent'].map((path) => ({ storage: 'a:b', path }))
      expect(await channel.read(paths)).toEqual([`"${text}"`, ''])
    }
    const longestCommand = `say ${'x'.repeat(1194 - 'minecraft:say '.length)}`
    expect(
      [longestCommand, `${longestCommand}x`, `say ${'蜘'.repeat(400)}`].map((command) => channel.canSend(command)),
    ).toEqual([true, false, false])
    channel.send(longestCommand)

    const [alex] = ['.Alex', 'Sam'].map((name) => sandbox.simulatePlayer(name))
    for (const slot of [3, 7]) sandbox.console(`item replace entity Sam container.${slot} with apple`)
    expect(await channel.read([{ entity: 'Sam', path: 'Inventory[].Slot' }])).toEqual(['3b, 7b'])
    await channel.flush()
    expect(onlinePlayers.getByName('.Alex')?.uuid).toBe(alex?.player.uuid)
    alex?.leave()
    expect(await new Promise((resolve) => onlinePlayers.once('leave', resolve))).toMatchObject({ name: '.Alex' })

    await sandbox.crash()
    await expect(channel.flush()).rejects.toMatchObject({ code: 'connection-lost' })
  } finally {
    await sandbox.stop()
  }
})

test('waits until a newly started server has loaded its data pack', async ({ onTestFinished }) => {
  const datapacks = [buildDefaultDataPack('1.21.4')]
  const sandbox = await startSandbox({ version: '1.21.4', datapacks, rcon: { password: 'correct' } })
  onTestFinished(() => sandbox.stop().then(() => {}))
  await connectRcon({
    server: { host: '127.0.0.1', port: sandbox.port, minecraft: '1.21.4' },
    rcon: { port: sandbox.rconPort!, passwordVariable: 'RCON_TEST_CORRECT', allowPublicAddress: false },
  })
  expect(sandbox.console('scoreboard objectives list').join()).toContain('dw.p.var')
})

test('acquires the lease of a data pack that was installed on a paused server', async () => {
  const sandbox = await startSandbox({ pauseWhenEmptySeconds: 0.1, rcon: { password: 'correct' } })
  try {
    await sandbox.ticks(2)
    sandbox.setDatapacks([buildDefaultDataPack(sandbox.version)])
    sandbox.console('reload')
    await sandbox.ticks(2)
    expect(sandbox.console('scoreboard objectives list')).toEqual(['There are no objectives'])

    const { channel } = await connectRcon({
      server: { host: '127.0.0.1', port: sandbox.port },
      rcon: { port: sandbox.rconPort!, passwordVariable: 'RCON_TEST_CORRECT', allowPublicAddress: false },
    })
    expect((await DataPackClient.open(channel, { id: 'ledger', instanceId: 'one' }))?.lease.isNewWorld).toBe(true)
  } finally {
    await sandbox.stop()
  }
})

test('the error names the address if the server closes the connection during the login', async () => {
  const otherServer = createServer((socket) => socket.resume().end()).listen(0, '127.0.0.1')
  await once(otherServer, 'listening')
  const { port } = otherServer.address() as AddressInfo
  const connecting = connectRcon({
    server: { host: '127.0.0.1', port, minecraft: '26.3' },
    rcon: { port, passwordVariable: 'RCON_TEST_CORRECT', allowPublicAddress: false },
  })
  await expect(connecting.finally(() => otherServer.close())).rejects.toThrow(`RCON at 127.0.0.1:${port}`)
})
