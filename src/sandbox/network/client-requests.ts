import { randomInt, randomUUID } from 'node:crypto'
import type { Client } from 'minecraft-protocol'
import type { SandboxOptions } from '../types.ts'

export type ProtocolPhase = 'login' | 'configuration' | 'play'

/** Sends a request to the client, and calls `onResponse` once a valid response has arrived. */
type ClientRequest = (client: Client, onResponse: () => void) => void

/** The resource pack results "accepted" and "downloaded", after which the server keeps waiting. */
const INTERMEDIATE_PACK_RESULTS = new Set([3, 4])
const COOKIE = { key: 'sandbox:session', value: Buffer.from('token') }

/** Sends the requests that `options` enables for `phase`, each after the response to the previous one. */
export function sendClientRequests(
  client: Client,
  phase: ProtocolPhase,
  options: SandboxOptions,
  onComplete: () => void,
): void {
  const requests = listRequests(phase, options)
  const sendNext = (): void => {
    const request = requests.shift()
    if (request) request(client, sendNext)
    else onComplete()
  }
  sendNext()
}

function listRequests(phase: ProtocolPhase, { profile, quirks = {} }: SandboxOptions): ClientRequest[] {
  const requests: ClientRequest[] = []
  if (quirks.clientChallenges && phase === 'login') requests.push(requestPluginResponse, requestMissingCookie)
  if (quirks.clientChallenges && phase !== 'login') requests.push(requestPong, requestStoredCookie)
  if (quirks.codeOfConduct && phase === 'configuration') requests.push(requestCodeOfConductAcceptance)
  if (quirks.resourcePack === phase) requests.push(createResourcePackRequest(profile === 'paper' || phase === 'play'))
  return requests
}

function waitForPacket<Fields>(
  client: Client,
  name: string,
  isValid: (fields: Fields) => boolean,
  onValid: () => void,
): void {
  client.on(name, function checkPacket(fields: Fields) {
    if (!isValid(fields)) return
    client.off(name, checkPacket)
    onValid()
  })
}

/** Paper and plugins match the response by the pack's id. Vanilla's configuration phase ignores the id. */
function createResourcePackRequest(requiresPackId: boolean): ClientRequest {
  return (client, onResponse) => {
    const packId = randomUUID()
    const isFinal = ({ uuid, result }: { uuid: string; result: number }): boolean =>
      !INTERMEDIATE_PACK_RESULTS.has(result) && (uuid === packId || !requiresPackId)
    waitForPacket(client, 'resource_pack_receive', isFinal, onResponse)
    const url = 'https://sandbox.invalid/pack.zip'
    client.write('add_resource_pack', { uuid: packId, url, hash: '', forced: true })
  }
}

function requestPluginResponse(client: Client, onResponse: () => void): void {
  const messageId = randomInt(2 ** 31)
  const isValid = (response: { messageId: number }): boolean => response.messageId === messageId
  waitForPacket(client, 'login_plugin_response', isValid, onResponse)
  client.write('login_plugin_request', { messageId, channel: 'sandbox:handshake', data: Buffer.alloc(0) })
}

function requestPong(client: Client, onResponse: () => void): void {
  const id = randomInt(2 ** 31)
  waitForPacket(client, 'pong', (response: { id: number }) => response.id === id, onResponse)
  client.write('ping', { id })
}

function requestCookie(client: Client, expectedValue: Buffer | undefined, onResponse: () => void): void {
  const isValid = ({ key, value }: { key: string; value?: Buffer }): boolean =>
    key === COOKIE.key && value?.toString() === expectedValue?.toString()
  waitForPacket(client, 'cookie_response', isValid, onResponse)
  client.write('cookie_request', { cookie: COOKIE.key })
}

function requestMissingCookie(client: Client, onResponse: () => void): void {
  requestCookie(client, undefined, onResponse)
}

function requestStoredCookie(client: Client, onResponse: () => void): void {
  client.write('store_cookie', COOKIE)
  requestCookie(client, COOKIE.value, onResponse)
}

function requestCodeOfConductAcceptance(client: Client, onResponse: () => void): void {
  client.once('accept_code_of_conduct', onResponse)
  client.write('code_of_conduct', { contents: 'Do not grief.' })
}
