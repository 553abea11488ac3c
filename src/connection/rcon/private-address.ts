import type { LookupAddress } from 'node:dns'
import { BlockList } from 'node:net'
import { DropwrightError } from '../../common/error.ts'

const PRIVATE_RANGES = new BlockList()
PRIVATE_RANGES.addSubnet('127.0.0.0', 8)
PRIVATE_RANGES.addSubnet('10.0.0.0', 8)
PRIVATE_RANGES.addSubnet('172.16.0.0', 12)
PRIVATE_RANGES.addSubnet('192.168.0.0', 16)
// The shared address space, which VPNs such as Tailscale use.
PRIVATE_RANGES.addSubnet('100.64.0.0', 10)
PRIVATE_RANGES.addAddress('::1', 'ipv6')
PRIVATE_RANGES.addSubnet('fc00::', 7, 'ipv6')

/** Returns a private address, unless `allowPublic` is set, because RCON sends its password unencrypted. */
export function chooseAddress(host: string, addresses: readonly LookupAddress[], allowPublic: boolean): string {
  // Prefer IPv4: `localhost` may resolve to ::1 first, where a server bound to 127.0.0.1 does not listen.
  const chosen = addresses
    .toSorted((left, right) => left.family - right.family)
    .find(({ address, family }) => allowPublic || PRIVATE_RANGES.check(address, family === 6 ? 'ipv6' : 'ipv4'))
  if (chosen) return chosen.address
  throw new DropwrightError(
    'public-rcon',
    `${host} is a public address, and RCON is not encrypted: anyone on the network path could read the password and take over the server. Use an SSH tunnel or a VPN, or set rcon.allow-public-address in controller.yml.`,
  )
}
