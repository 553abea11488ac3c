import { extname } from 'node:path'
import { Piscina } from 'piscina'
import { DropwrightError } from '../common/error.ts'
import type { Controller } from '../controller/controller.ts'
import type { Roll } from '../ledger/event-store.ts'
import type { Queries, QueryRequest, QueryResponse } from './query-worker.ts'

const MAX_FINDS = 20
/** The second thread keeps the pages responsive while the first builds the odds report. */
const POOL_OPTIONS = { minThreads: 1, maxThreads: 2, idleTimeout: 60_000 }

/** What the pages read: the controller, its latest finds, and queries that run outside its event loop. */
export class ConsoleServices implements AsyncDisposable {
  readonly controller: Controller
  /** The latest finds since the console started, newest first. */
  finds: readonly Roll[] = []
  readonly #ledgerFile: string
  readonly #pool: Piscina<QueryRequest, QueryResponse>

  constructor(controller: Controller) {
    const { file } = controller.ledger
    if (!file) throw new DropwrightError('web-ledger', 'The web console needs a ledger file, not an in-memory ledger.')
    this.controller = controller
    this.#ledgerFile = file
    const filename = new URL(`query-worker${extname(import.meta.url)}`, import.meta.url).href
    this.#pool = new Piscina({ filename, ...POOL_OPTIONS })
    this.#pool.on('error', (error) => controller.context.log.error(`A thread of the web console failed: ${error}`))
    controller.on('rolled', this.#recordFind)
  }

  /** Runs a query in a worker thread, so that it cannot delay a delivery. */
  async runQuery<Name extends keyof Queries>(
    name: Name,
    ...parameters: Parameters<Queries[Name]>
  ): Promise<Awaited<ReturnType<Queries[Name]>>> {
    const { context, options } = this.controller
    const source = {
      ledgerFile: this.#ledgerFile,
      configId: context.rewardService.configId,
      configDir: options.configDir,
      overrides: options.overrides,
    }
    const response = await this.#pool.run({ source, name, parameters })
    if ('error' in response) throw new DropwrightError(response.error.code, response.error.message)
    return response.result as Awaited<ReturnType<Queries[Name]>>
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.controller.off('rolled', this.#recordFind)
    await this.#pool.destroy()
  }

  readonly #recordFind = (roll: Roll): void => {
    if (isFind(roll)) this.finds = [roll, ...this.finds].slice(0, MAX_FINDS)
  }
}

/** Excludes Fortune yields, which would fill the feed, and grants that only move what a player already has. */
function isFind({ event, outcome: { rewards } }: Roll): boolean {
  if (event.kind === 'grant') return event.reason === 'gift'
  return rewards.some(({ kind }) => event.kind !== 'break' || kind !== 'item')
}
