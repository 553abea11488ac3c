import { once } from 'node:events'
import { type AddressInfo, createServer, type Socket } from 'node:net'

const LOOPBACK = '127.0.0.1'

export interface Listener {
  port: number
  /** Stops listening, and destroys the sockets that are still open after `graceMs`. */
  close(graceMs?: number): Promise<void>
}

export async function listen(port: number, onConnection: (socket: Socket) => void): Promise<Listener> {
  const sockets = new Set<Socket>()
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket)
    socket.on('close', () => sockets.delete(socket))
    socket.on('error', () => socket.destroy())
    onConnection(socket)
  })
  await once(server.listen(port, LOOPBACK), 'listening')
  return {
    port: (server.address() as AddressInfo).port,
    async close(graceMs = 0) {
      const destroySockets = (): void => sockets.forEach((socket) => socket.destroy())
      const timer = setTimeout(destroySockets, graceMs)
      if (graceMs === 0) destroySockets()
      await new Promise((resolve) => server.close(resolve))
      clearTimeout(timer)
    },
  }
}
