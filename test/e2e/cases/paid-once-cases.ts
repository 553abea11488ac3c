import { expect } from 'vitest'
import { collectRewardCounts, type TestCases } from './support.ts'

const EMERALDS = { kind: 'item', item: 'emerald', count: 5 } as const

export const fullInventoryCases: TestCases = {
  async 'cards wait for a free slot, and the player is notified once'(player, environment) {
    await player.setFreeSlotCount(0)
    await player.kill('zombie')
    await environment.waitUntilIdle([player])
    await player.kill('zombie')
    expect(await collectRewardCounts(player, environment)).toEqual({})
    await player.setFreeSlotCount(5)
    expect(await collectRewardCounts(player, environment)).toEqual({ cards: 2 })
    expect(player.findMessages('Your inventory is full')).toHaveLength(1)
  },
}

export const paidOnceCases: TestCases = {
  async 'of five prizes for one free slot, one arrives and four wait'(player, environment) {
    await player.setFreeSlotCount(1)
    environment.controller.give(player.name, [{ kind: 'item', item: 'saddle', count: 5 }])
    expect(await collectRewardCounts(player, environment)).toEqual({ saddle: 1 })
    await player.setFreeSlotCount(10)
    expect(await collectRewardCounts(player, environment)).toEqual({ saddle: 5 })
  },

  async 'a dead player is paid after respawning'(player, environment) {
    await player.die()
    environment.controller.give(player.name, [EMERALDS])
    await environment.waitUntilIdle([player])
    await player.respawn()
    expect(await collectRewardCounts(player, environment)).toEqual({ emerald: 5 })
  },

  async 'an offline player is paid at the next join, and not at the one after'(player, environment) {
    await player.leave()
    environment.controller.give(player.name, [EMERALDS])
    await environment.waitUntilIdle([player])
    await player.join()
    expect(await collectRewardCounts(player, environment)).toEqual({ emerald: 5 })
    await player.join()
    expect(await collectRewardCounts(player, environment)).toEqual({ emerald: 5 })
  },

  async 'disconnecting right after a kill loses no reward'(player, environment) {
    await player.kill('zombie')
    await player.leave()
    await environment.waitUntilIdle([player])
    await player.join()
    expect(await collectRewardCounts(player, environment)).toEqual({ cards: 1 })
  },
}

/** These cases stop the shared controller or server, so they run sequentially. */
export const outageCases: TestCases = {
  async 'while the controller is down blocks drop naturally, and pending rewards arrive after it restarts'(
    player,
    environment,
  ) {
    await player.setFreeSlotCount(0)
    await player.kill('zombie')
    await environment.waitUntilIdle([player])
    await environment.stopController()
    await player.setFreeSlotCount(5)
    await player.mine('diamond_ore')
    await environment.startController()
    expect(await collectRewardCounts(player, environment)).toEqual({ cards: 1, diamond: 1 })
  },

  async 'a server restart repeats no reward, and loses none that is pending'(player, environment) {
    await player.kill('zombie')
    await environment.waitUntilIdle([player])
    await player.setFreeSlotCount(0)
    environment.controller.give(player.name, [EMERALDS])
    await environment.waitUntilIdle([player])
    await environment.restartServer()
    await player.setFreeSlotCount(5)
    expect(await collectRewardCounts(player, environment)).toEqual({ cards: 1, emerald: 5 })
  },
}

export const dataPackOutageCases: TestCases = {
  async 'kills made while the controller is down are paid after it restarts'(player, environment) {
    await environment.stopController()
    await player.kill('zombie')
    await player.kill('zombie')
    await environment.startController()
    expect(await collectRewardCounts(player, environment)).toEqual({ cards: 2 })
  },

  async 'a reward that a server crash reverts is uncertain, and arrives once when it is replayed'(player, environment) {
    await player.kill('zombie')
    await environment.waitUntilIdle([player])
    await environment.requireLifecycle().save()
    await player.kill('zombie')
    expect(await collectRewardCounts(player, environment)).toEqual({ cards: 2 })
    await environment.restartServer('crash')
    expect(await collectRewardCounts(player, environment)).toEqual({ cards: 1 })
    const { players, queries } = environment.controller.ledger
    expect(queries.resolveUncertain('pending', { player: players.require(player.name).uuid }).total).toBe(1)
    expect(await collectRewardCounts(player, environment)).toEqual({ cards: 2 })
  },
}
