import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type Socket } from 'node:net'

/** A loopback TCP proxy that adds latency, and can stall or drop its connections. */
export class FaultProxy {
  /** The port to which new connections are forwarded. */
  targetPort = 0
  readonly #server = createServer((socket) => this.#accept(socket))
  readonly #sockets = new Set<Socket>()
  readonly #oneWayMs: number

  constructor(roundTripMs: number) {
    this.#oneWayMs = roundTripMs / 2
  }

  async listen(): Promise<number> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening')
    return (this.#server.address() as AddressInfo).port
  }

  /** Destroys every socket, which discards the data in transit. */
  dropConnections(): void {
    for (const socket of this.#sockets) socket.destroy()
  }

  /** Pauses every socket. Returns a function that resumes them. */
  stall(): () => void {
    const stalled = [...this.#sockets]
    for (const socket of stalled) socket.pause()
    return () => stalled.forEach((socket) => socket.resume())
  }

  close(): void {
    this.dropConnections()
    this.#server.close()
  }

  #accept(client: Socket): void {
    const server = connect(this.targetPort, '127.0.0.1')
    this.#forward(client, server)
    this.#forward(server, client)
  }

  #forward(from: Socket, to: Socket): void {
    this.#sockets.add(from.setNoDelay())
    from.on('data', (data) => setTimeout(() => to.write(data), this.#oneWayMs))
    from.on('error', () => {})
    from.on('close', () => {
      this.#sockets.delete(from)
      setTimeout(() => to.end().resume(), this.#oneWayMs)
    })
  }
}
