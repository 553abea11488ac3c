export * from './library/engine.ts'

export type { ControllerEvents } from './controller/context.ts'
export { startController, type Controller, type ControllerOptions } from './controller/controller.ts'
export { dropwright } from './library/plugin.ts'
export type { BreakEvent, GameEvent, KillEvent, Player } from './engine/events.ts'
export type { Delivery } from './ledger/delivery-store.ts'
export type { Roll } from './ledger/event-store.ts'
export { runScenario, type Failure, type RunOptions, type ScenarioResult } from './playtest/runner.ts'
