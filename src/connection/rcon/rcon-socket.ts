import { connect, type Socket } from 'node:net'
import { ConnectionError, createConnectionLostError } from '../connection-error.ts'

const PACKET_TYPES = { probe: 0, command: 2, login: 3 }
const LOGIN_REJECTED_ID = -1
const HEADER_BYTES = 12
/** The server splits a reply into fragments of this many characters, and does not mark the last one. */
const MAX_FRAGMENT_LENGTH = 4096
const REPLY_TIMEOUT_MS = 30_000

interface Packet {
  id: number
  body: Buffer
}

/**
 * A client for Minecraft's RCON protocol. The server closes the connection unless each socket read contains exactly one
 * request, so a caller must await each call before making the next.
 */
export class RconSocket {
  readonly #socket: Socket
  readonly #abortController: AbortController
  readonly #packets: AsyncGenerator<Packet>
  readonly #endpoint: string
  #lastId = 0
  #hasAnswered = false

  /** Aborting `abortController` closes the socket. When the socket closes, it is aborted with the cause. */
  constructor(address: string, port: number, abortController: AbortController) {
    this.#abortController = abortController
    this.#endpoint = `${address}:${port}`
    this.#socket = connect({ host: address, port, noDelay: true, signal: abortController.signal })
    this.#packets = readPackets(this.#socket)
    this.#socket.on('error', (error) => abortController.abort(this.#createError(error)))
    this.#socket.on('close', () => abortController.abort(this.#createError()))
  }

  /** Resolves with whether the password was accepted. */
  async logIn(password: string): Promise<boolean> {
    this.#writePacket(PACKET_TYPES.login, password)
    return (await this.#readPacket()).id !== LOGIN_REJECTED_ID
  }

  async run(command: string): Promise<string> {
    const id = this.#writePacket(PACKET_TYPES.command, command)
    const { body } = await this.#readPacket()
    if (body.length < MAX_FRAGMENT_LENGTH) return body.toString()

    // The server answers a request of an unknown type after the last fragment, which marks the end of the reply.
    this.#writePacket(PACKET_TYPES.probe, '')
    const fragments = [body]
    for (let fragment; (fragment = await this.#readPacket()).id === id;) fragments.push(fragment.body)
    return Buffer.concat(fragments).toString()
  }

  #writePacket(type: number, body: string): number {
    const id = (this.#lastId = (this.#lastId + 1) % 2 ** 31)
    const packet = Buffer.concat([Buffer.alloc(HEADER_BYTES), Buffer.from(body), Buffer.alloc(2)])
    packet.writeInt32LE(packet.length - 4, 0)
    packet.writeInt32LE(id, 4)
    packet.writeInt32LE(type, 8)
    this.#socket.write(packet)
    return id
  }

  async #readPacket(): Promise<Packet> {
    const abortController = this.#abortController
    const replyTimer = setTimeout(() => {
      const message = `RCON has not answered for ${REPLY_TIMEOUT_MS / 1000} s. Check that rcon.port is the server's RCON port.`
      abortController.abort(new ConnectionError('no-reply', message))
    }, REPLY_TIMEOUT_MS)
    const next = await this.#packets.next().catch(() => undefined)
    clearTimeout(replyTimer)
    if (!next || next.done) {
      abortController.abort(this.#createError())
      throw abortController.signal.reason
    }
    this.#hasAnswered = true
    return next.value
  }

  /** The game port, or a tunnel to a stopped server, accepts and then closes the socket. That is `unreachable`. */
  #createError(cause?: NodeJS.ErrnoException): ConnectionError {
    if (this.#hasAnswered) return createConnectionLostError(cause)
    const problem = `No answer from RCON at ${this.#endpoint} (${cause?.code ?? 'the connection was closed'}).`
    const fix =
      'Check that the server is running, and that server.properties has enable-rcon=true and the same rcon.port.'
    return new ConnectionError('unreachable', `${problem} ${fix}`, { cause })
  }
}

async function* readPackets(socket: AsyncIterable<Buffer>): AsyncGenerator<Packet> {
  let buffer = Buffer.alloc(0)
  for await (const chunk of socket) {
    buffer = Buffer.concat([buffer, chunk])
    for (let end; buffer.length >= HEADER_BYTES && (end = buffer.readUInt32LE(0) + 4) <= buffer.length;) {
      yield { id: buffer.readInt32LE(4), body: buffer.subarray(HEADER_BYTES, end - 2) }
      buffer = buffer.subarray(end)
    }
  }
}
