import { describe, expect, test } from 'vitest'
import { audit, type AuditOptions } from '../../src/audit/audit.ts'
import { formatEventCsv, formatRatesCsv } from '../../src/audit/csv.ts'
import { formatAudit } from '../../src/audit/text/verdict-text.ts'
import { ALEX, createBreakEvent, CARDS, createKillEvent, createRules } from '../engine/fixtures.ts'
import { recordRounds, createPopulatedLedger, SAM } from './ledger-fixture.ts'

const BREAK_ID = 3

describe('an unmodified ledger', () => {
  test('passes, with each config tested separately and pity accounted for', () => {
    const { ledger, rewardService } = createPopulatedLedger(150)
    const pity = [{ rarity: 'legendary', soft: { after: 2, step: 0.1 } }]
    rewardService.setRules(createRules({ chances: { ...CARDS.chances, hostile: 90_000 }, pity }))
    recordRounds({ ledger, rewardService }, 150)
    const { passed, events, rates } = audit(ledger)
    expect([passed, events]).toEqual([true, 3000])
    expect(rates.map(({ config, scope, name, trials }) => `${config} ${scope}: ${name} ${trials}`)).toEqual(
      expect.arrayContaining([
        '1 kill hostile: rarity 150',
        '2 kill hostile: rarity 150',
        '1 break diamond_ore --fortune 3: diamond 150',
        '1 any break: pack starter 150',
        '1 lucky wood: rarity 150',
        '1 pack starter: card 750',
        expect.stringMatching(/^1 open gold: prize/),
        expect.stringMatching(/^2 pity: pity legendary/),
      ]),
    )
  })

  test('tests each rate under its own modifiers', () => {
    const modifiers = [{ ranks: ['vip'], multiplier: 3, appliesTo: ['cards', 'sources'] }]
    const { ledger, rewardService } = createPopulatedLedger(0, ':memory:', { ...createRules(), modifiers })
    for (let index = 0; index < 600; index++)
      rewardService.rollEvent(createKillEvent('zombie', index % 3 === 0 ? { ranks: ['vip'] } : {}))
    const { passed, rates } = audit(ledger)
    expect(passed).toBe(true)
    expect(rates.map(({ scope, name, trials }) => `${scope}: ${name} ${trials}`)).toEqual(
      expect.arrayContaining([
        'kill hostile: rarity 400',
        'kill hostile ×3: rarity 200',
        'any kill ×3: lucky wood 200',
      ]),
    )
  })

  test('merges the counts of a config that was active twice', () => {
    const fixture = createPopulatedLedger(2)
    for (const rules of [createRules({ shinyChance: 1 }), createRules()]) {
      fixture.rewardService.setRules(rules)
      recordRounds(fixture, 3)
    }
    const bossTables = audit(fixture.ledger).rates.filter(
      ({ scope, name }) => `${scope} ${name}` === 'kill boss rarity',
    )
    expect(bossTables).toMatchObject([
      { config: 1, trials: 5 },
      { config: 2, trials: 3 },
    ])
  })

  test('has balanced delivery totals, which exclude held and void rolls', () => {
    const { ledger, rewardService } = createPopulatedLedger(0)
    for (const count of [1, 2, 4, 100])
      rewardService.grantRewards(ALEX, 'gift', [{ kind: 'item', item: 'stone', count }])
    for (const [index, state] of (['delivered', 'uncertain', 'written-off'] as const).entries()) {
      ledger.deliveries.setState(index + 1, state)
    }
    rewardService.holdRoll(createBreakEvent('diamond_ore'))
    rewardService.finalizeRoll(rewardService.holdRoll(createBreakEvent('diamond_ore')).id, false)
    rewardService.setRules(createRules({ albumByDefault: true }))
    rewardService.rollEvent(createKillEvent('wither'))
    expect(audit(ledger)).toMatchObject({
      passed: true,
      books: { owed: 108, delivered: 1, uncertain: 2, writtenOff: 4, pending: 100, inAlbums: 1 },
      unpaid: { held: 1, void: 1 },
    })
  })

  test('reports too little data, and the number of trials needed', () => {
    const result = audit(createPopulatedLedger(2).ledger)
    expect([result.passed, result.enoughData]).toEqual([true, false])
    expect(formatAudit(result)).toMatch(/kill hostile +rarity +2 +too little data: needs [\d,]+/)
    expect(audit(createPopulatedLedger(0).ledger)).toMatchObject({
      passed: true,
      events: 0,
      enoughData: false,
    })
  })

  test.each<[AuditOptions, number]>([
    [{ player: SAM.uuid }, 10],
    [{ kinds: ['kill'], since: 2, until: 5 }, 6],
    [{ kinds: ['kill'], subject: 'wither' }, 10],
    [{ mobGroup: 'boss' }, 10],
    [{ kinds: ['tap', 'open'], subject: 'wood' }, 40],
  ])('is filtered by %j', (filter, events) => {
    expect(audit(createPopulatedLedger(10).ledger, filter).events).toBe(events)
  })
})

describe('an altered ledger', () => {
  function auditAfter(statement: string) {
    const { ledger } = createPopulatedLedger(3)
    ledger.sql.run('PRAGMA foreign_keys = OFF')
    ledger.sql.run(statement)
    const result = audit(ledger)
    expect(result.passed).toBe(false)
    return result
  }

  test.each([
    ["outcome = json_set(outcome, '$.rewards[0].count', 64)", 'its seed gives'],
    ["outcome = '{'", 'cannot be replayed'],
    ["event = 'null'", 'cannot be replayed'],
    ["player = 'hidden'", 'indexed as'],
    ['at = 99', 'indexed as'],
  ])('reports the event after setting %s', (assignment, problem) => {
    expect(auditAfter(`UPDATE events SET ${assignment} WHERE id = ${BREAK_ID}`).replayFaults).toEqual({
      count: 1,
      rows: [{ id: BREAK_ID, problem: expect.stringContaining(problem) }],
    })
  })

  test.each([
    `DELETE FROM deliveries WHERE event_id = ${BREAK_ID}`,
    `INSERT INTO deliveries (event_id, player, reward, state, changed_at)
     SELECT event_id, player, reward, state, 0 FROM deliveries WHERE event_id = ${BREAK_ID}`,
    `UPDATE events SET status = 'void' WHERE id = ${BREAK_ID}`,
    `UPDATE deliveries SET reward = json_set(reward, '$.enchantments.mending', 1) WHERE event_id = ${BREAK_ID}`,
  ])('reports the event whose deliveries are lost, duplicated, altered or not owed (%#)', (statement) => {
    expect(auditAfter(statement).deliveryFaults.rows).toEqual([
      { id: BREAK_ID, problem: expect.stringContaining('diamond') },
    ])
  })

  test('does not mistake a deleted card delivery for an album deposit', () => {
    expect(auditAfter('DELETE FROM deliveries WHERE event_id = 1').deliveryFaults.rows).toMatchObject([{ id: 1 }])
  })

  test('reports a delivery that is addressed to another player', () => {
    expect(auditAfter(`UPDATE deliveries SET player = '${SAM.uuid}' WHERE event_id = 1`).deliveryFaults.rows).toEqual([
      { id: 1, problem: `it belongs to Alex, but one of its deliveries is addressed to ${SAM.uuid}` },
    ])
  })

  test.each([
    ['DELETE FROM events WHERE id = 1', { id: 1, problem: 'it is missing from the ledger' }],
    ['DELETE FROM events WHERE id IN (7, 8, 9)', { id: 7, problem: expect.stringContaining('up to 9') }],
    [
      'INSERT INTO deliveries SELECT NULL, 99, player, reward, state, NULL, NULL, 0, NULL, NULL FROM deliveries',
      { id: 99 },
    ],
    ["UPDATE configs SET rules = replace(rules, 'paper', 'elytra')", { problem: expect.stringContaining('config 1') }],
  ])('detects %s', (statement, discrepancy) => {
    expect(auditAfter(statement).recordFaults.rows).toMatchObject([discrepancy])
  })

  test('fails the rate test when rolls without a drop were voided, although every event replays', () => {
    const { ledger, rewardService } = createPopulatedLedger(0)
    for (let index = 0; index < 500; index++) rewardService.rollEvent(createKillEvent('husk'))
    ledger.sql.run(`UPDATE events SET status = 'void' WHERE outcome = '{"rewards":[]}' AND id % 2`)
    const result = audit(ledger)
    expect([result.passed, result.replayFaults.count, result.deliveryFaults.count]).toEqual([false, 0, 0])
    expect(formatAudit(result)).toMatch(/none .* FAILS \(p = /)
  })
})

test('CSV output escapes formulas, quotes and commas', () => {
  const lines: string[] = []
  const { rates } = audit(createPopulatedLedger(1).ledger, {
    onRoll: (...roll) => lines.push(formatEventCsv(...roll)),
  })
  expect(lines[1]).toMatch(/^2,1970-01-01T00:00:00.000Z,'=Sam,[\d-]+,kill,zombie,1,credited,.*,true\r\n$/)
  const csv = formatRatesCsv([{ ...rates[0]!, scope: 'a "b", c', name: '@d' }])
  expect(csv.split('\r\n')[1]).toMatch(/^1,"a ""b"", c",'@d,/)
})
