import { onTestFinished } from 'vitest'
import { createApp } from '../../src/web/app.ts'
import { ConsoleServices } from '../../src/web/console-services.ts'

export const SECRET = 'a secret for this test only'

/** Sends requests to a console as a browser would, without a socket. */
export class ConsoleClient {
  cookie = ''
  readonly #app: ReturnType<typeof createApp>

  constructor(services, allowedHosts: string[] = []) {
    this.#app = createApp(services, { secret: SECRET, allowedHosts })
  }

  get routes() {
    return this.#app.routes
  }

  async request(url: string, { headers = {}, address = '127.0.0.1', ...init } = {}) {
    const bindings = { incoming: { socket: { remoteAddress: address } } }
    return await this.#app.request(url, { ...init, headers: { Cookie: this.cookie, ...headers } }, bindings)
  }

  post(url: string, fields = {}, { headers = { Origin: 'http://localhost' }, address = '127.0.0.1' } = {}) {
    return this.request(url, { method: 'POST', body: new URLSearchParams(fields), headers, address })
  }

  async signIn() {
    const response = await this.post('/sign-in', { secret: SECRET })
    this.cookie = response.headers.get('Set-Cookie')!.split(';')[0]!
    return response
  }

  async getText(url: string) {
    return (await this.request(url)).text()
  }

  /** Submits a form, and returns the page that it redirects to. */
  async submit(url: string, fields) {
    return this.getText((await this.post(url, fields)).headers.get('Location')!)
  }
}

/** Returns a client that is signed in to a console of `controller`. It is disposed of after the current test. */
export async function createSignedInClient(controller) {
  const services = new ConsoleServices(controller)
  onTestFinished(() => services[Symbol.asyncDispose]())
  const client = new ConsoleClient(services)
  await client.signIn()
  return client
}
