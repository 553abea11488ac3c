// Runs a controller without reconnect back-off and serves IPC requests. Its argument is the config directory.
import { setTimeout as delay } from 'node:timers/promises'
import { getHeapCodeStatistics, setFlagsFromString } from 'node:v8'
import { createConnector } from '../../../src/controller/connector.ts'
import { Controller } from '../../../src/controller/controller.ts'
import { measureLiveMegabytes } from './measure-live-megabytes.ts'

export type Request = 'waitUntilIdle' | 'reload' | 'measureHeap'

/** `codeMegabytes` is the part of `totalMegabytes` that holds bytecode and machine code. */
export interface HeapUsage {
  totalMegabytes: number
  codeMegabytes: number
}

// Matches the flag that `dropwright run` sets.
setFlagsFromString('--optimize-for-size')
const controller = new Controller(
  { configDir: process.argv[2]! },
  { connect: createConnector(), backOff: { next: () => 0 } },
)

const handlers = {
  waitUntilIdle: () => controller.settled(),
  reload() {
    if (!controller.reload()) throw new Error('reload() rejected the config')
    return controller.settled()
  },
  async measureHeap(): Promise<HeapUsage> {
    // Buffers and closed sockets are freed some time after the collection that finds them.
    for (let pass = 0; pass < 3; pass++) await delay(30, measureLiveMegabytes())
    const totalMegabytes = measureLiveMegabytes()
    const { code_and_metadata_size: machineCode, bytecode_and_metadata_size: bytecode } = getHeapCodeStatistics()
    return { totalMegabytes, codeMegabytes: (machineCode + bytecode) / 2 ** 20 }
  },
} satisfies Record<Request, unknown>

for (const event of ['ready', 'disconnected'] as const) controller.on(event, () => process.send!([event]))
const handleRequest = async (request: Request) => process.send!([request, await handlers[request]()])
process.on('message', (request: Request) => void handleRequest(request))
process.on('disconnect', () => process.exit())
await controller.done
