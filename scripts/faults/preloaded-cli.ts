// Imports the controller's modules, and then runs the CLI with the arguments that the parent process sends.
import { once } from 'node:events'
import { enableCompileCache, flushCompileCache } from 'node:module'

const importBuilt = (path: string): Promise<unknown> => import(new URL(`../../dist/${path}`, import.meta.url).href)

const message = once(process, 'message')
enableCompileCache()
await Promise.all([importBuilt('controller/controller.js'), import('mineflayer')])
// The cache is otherwise written at exit, which SIGKILL skips.
flushCompileCache()
const [args] = await message
process.disconnect?.()
process.argv.push(...args)
await importBuilt('cli/main.js')
