import type { Socket } from 'node:net'

const MAX_REQUEST_BYTES = 1460
const MAX_REPLY_LENGTH = 4096
const PACKET_TYPES = { reply: 0, command: 2, loginReply: 2, login: 3 }
const AUTH_FAILURE_ID = -1

/** Serves RCON on `socket`. Like vanilla, disconnects unless each read contains exactly one request. */
export function serveRcon(socket: Socket, password: string, runCommand: (command: string) => string): void {
  let isLoggedIn = false
  const send = (id: number, type: number, body = ''): void => {
    const packet = Buffer.concat([Buffer.alloc(12), Buffer.from(body), Buffer.alloc(2)])
    for (const [index, field] of [packet.length - 4, id, type].entries()) packet.writeInt32LE(field, index * 4)
    socket.write(packet)
  }

  socket.on('data', (request: Buffer) => {
    if (request.length < 14 || request.length > MAX_REQUEST_BYTES || request.readInt32LE(0) !== request.length - 4) {
      socket.destroy()
      return
    }
    const [id, type] = [request.readInt32LE(4), request.readInt32LE(8)]
    const [body = ''] = request.toString('utf8', 12).split('\0')
    if (type === PACKET_TYPES.login) {
      isLoggedIn = body !== '' && body === password
      return send(isLoggedIn ? id : AUTH_FAILURE_ID, PACKET_TYPES.loginReply)
    }
    if (type !== PACKET_TYPES.command)
      return send(id, PACKET_TYPES.reply, `Unknown request ${(type >>> 0).toString(16)}`)
    if (!isLoggedIn) return send(AUTH_FAILURE_ID, PACKET_TYPES.loginReply)
    const reply = runCommand(body)
    for (let start = 0; start === 0 || start < reply.length; start += MAX_REPLY_LENGTH) {
      send(id, PACKET_TYPES.reply, reply.slice(start, start + MAX_REPLY_LENGTH))
    }
  })
}
