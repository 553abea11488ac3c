import { expect, test } from 'vitest'
import { describePlayer } from '../../src/operations/player-text.ts'
import { getPlayerSummary } from '../../src/operations/players.ts'
import { createContext } from './fixture.ts'

test("a summary lists the player's own unpaid grants, with the reason", () => {
  const { ledger, rewardService } = createContext()
  ledger.players.upsert({ uuid: '00000000-0000-4000-8000-000000000002', name: 'Steve' }, 0)
  for (const player of ['Steve', 'aLEX', 'Newcomer'])
    ledger.grants.add({ player, content: { reward: 'undefined-reward' } })
  expect(describePlayer(getPlayerSummary(ledger, rewardService.engine, 'Alex', { limit: 10 })).Grants).toEqual([
    expect.stringMatching(/^grant 2 of "undefined-reward" is pending \(rules.yml has no reward/),
  ])
})
