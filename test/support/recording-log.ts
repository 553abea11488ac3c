import type { Log } from '../../src/common/log.ts'

/** A `Log` that stores each message in `lines` as `<level>: <message>`. */
export class RecordingLog implements Log {
  readonly lines: string[] = []
  readonly debug = this.#createWriter('debug')
  readonly info = this.#createWriter('info')
  readonly warn = this.#createWriter('warn')
  readonly error = this.#createWriter('error')

  get text(): string {
    return this.lines.join('\n')
  }

  /** Returns the lines that were logged at one of `levels`. */
  getLines(...levels: (keyof Log)[]): string[] {
    return this.lines.filter((line) => levels.some((level) => line.startsWith(`${level}: `)))
  }

  #createWriter(level: keyof Log) {
    return (message: string): void => void this.lines.push(`${level}: ${message}`)
  }
}
