import { onTestFinished } from 'vitest'
import { RecordingLog } from './recording-log.ts'

/** The log capture and the cleanup stack that every fixture has. */
export class BaseFixture implements AsyncDisposable {
  readonly log = new RecordingLog()
  protected readonly resources = new AsyncDisposableStack()

  /** Disposes of the fixture after the current test. A concurrent test must use `await using` instead. */
  disposeAfterTest(): this {
    onTestFinished(() => this.resources.disposeAsync())
    return this
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.resources.disposeAsync()
  }
}
