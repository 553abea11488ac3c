/**
 * Maps player names to the keys of the operator list and the whitelist. An offline-mode server keys both by a
 * UUID that it derives from the name, so names that differ in letter case are different accounts.
 */
export class UserCache {
  /** By lower-case name. */
  readonly #names = new Map<string, string>()
  readonly #isCaseSensitive: boolean
  readonly #lowerCasesUnknownNames: boolean

  /** Without `isCaseSensitive`, every spelling of a name has the same key. */
  constructor(profile: 'vanilla' | 'paper', isCaseSensitive: boolean) {
    this.#isCaseSensitive = isCaseSensitive
    this.#lowerCasesUnknownNames = profile === 'vanilla'
  }

  /** Returns the key of the account that logs in as `name`. */
  getAccountKey(name: string): string {
    return this.#isCaseSensitive ? name : name.toLowerCase()
  }

  /** Returns the account name that a command such as `op` resolves `input` to, and caches it. */
  resolveName(input: string): string {
    if (!this.#isCaseSensitive) return input
    const lowerCase = input.toLowerCase()
    return this.#names.getOrInsert(lowerCase, this.#lowerCasesUnknownNames ? lowerCase : input)
  }

  recordJoin(name: string): void {
    this.#names.set(name.toLowerCase(), name)
  }
}
