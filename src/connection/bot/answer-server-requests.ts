import type { Client } from 'minecraft-protocol'

/** "Accepted", "downloaded" and "successfully loaded", in the order in which the vanilla client sends them. */
const RESOURCE_PACK_RESULTS = [3, 4, 0]

/**
 * Answers the requests that a server can wait for and that the libraries do not answer correctly, in every
 * protocol phase. The libraries answer keep-alives, pings, login plugin requests, known packs and the code of
 * conduct. Disable mineflayer's `resource_pack` plugin: it answers with a zero UUID, which Paper ignores.
 */
export function answerServerRequests(client: Client): void {
  client.on('add_resource_pack', ({ uuid }: { uuid: string }) => {
    for (const result of RESOURCE_PACK_RESULTS) client.write('resource_pack_receive', { uuid, result })
  })

  const cookies = new Map<string, Buffer>()
  client.on('store_cookie', ({ key, value }: { key: string; value: Buffer }) => void cookies.set(key, value))
  client.on('cookie_request', ({ cookie: key }: { cookie: string }) =>
    client.write('cookie_response', { key, value: cookies.get(key) }),
  )
}
