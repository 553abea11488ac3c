import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { requireSettings } from '../../src/config/controller-file.ts'

const { services } = parse(readFileSync('deploy/compose/compose.yaml', 'utf8'))

test("the Compose example's controller.yml is valid and matches its services", () => {
  const { server, rcon, health } = requireSettings('deploy/compose/data/configs')
  const { environment, ports } = services.dropwright
  expect(environment[rcon.passwordVariable]).toBe(services[server.host].environment.RCON_PASSWORD)
  expect(ports).toEqual([`127.0.0.1:${health.port}:${health.port}`])
})

test('the Compose example requires the user to accept the EULA', () => {
  expect(services.minecraft.environment.EULA).toMatch(/^\$\{EULA:\?/)
})
