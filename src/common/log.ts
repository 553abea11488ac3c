/** A logger. Both pino and `console` implement it. */
export type Log = Record<'debug' | 'info' | 'warn' | 'error', (message: string) => void>
