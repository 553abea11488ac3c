import type { Bot } from 'mineflayer'
import type { NBT } from 'prismarine-nbt'
import { isTriggerEcho, readLine, type ChatLine, type ChatLink } from '../client/chat.ts'
import { Client, type Address } from '../client/client.ts'
import { readDialog } from '../client/dialog.ts'
import {
  getFixtureItemKind,
  getUsableData,
  readStack,
  sumCounts,
  type Stack,
  type UsableData,
} from '../client/stacks.ts'
import { StepFailure } from '../failure.ts'

/** A player's chat and inventory as their own client received them. The state is kept across reconnections. */
export class ClientState {
  readonly name: string
  /** Every message received so far, including action bar messages and dialogs. */
  readonly chat: ChatLine[] = []
  /** Stacks that were cleared to free slots during a long step. They still count as owned. */
  protected readonly clearedStacks: Stack[] = []
  /** Usable items that were cleared in the same way. A step that needs one gives it back. */
  readonly clearedUsableItems: UsableData[] = []
  readonly #onLine: (line: ChatLine) => void
  readonly #clickedLinks = new WeakSet<ChatLink>()
  #responseStartIndex = 0
  #client: Client | undefined

  constructor(name: string, onLine: (line: ChatLine) => void) {
    this.name = name
    this.#onLine = onLine
  }

  get client(): Client {
    if (!this.#client) throw new StepFailure(`${this.name} to have joined`, 'no connection')
    return this.#client
  }

  get bot(): Bot {
    return this.client.bot
  }

  get isOnline(): boolean {
    return this.#client !== undefined && this.#client.endReason === undefined
  }

  /** The stacks that the player owns, without fixture items and usable items. */
  get stacks(): Stack[] {
    const items = this.bot.inventory.items().filter((item) => !getFixtureItemKind(item) && !getUsableData(item))
    return [...this.clearedStacks, ...items.map((item) => readStack(this.bot, item))]
  }

  /** The lucky drops, booster packs and album books that the player owns as items. */
  get usableItems(): UsableData[] {
    return [...this.bot.inventory.items().flatMap((item) => getUsableData(item) ?? []), ...this.clearedUsableItems]
  }

  get cards(): Stack[] {
    return this.stacks.filter(({ card }) => card)
  }

  /** Whether the inventory has been filled with filler items. */
  get hasFiller(): boolean {
    return this.bot.inventory.items().some((item) => getFixtureItemKind(item) === 'filler')
  }

  /** Returns how many of `item` the player owns. A card does not count as the item that it is made of. */
  countItem(item: string): number {
    return sumCounts(this.stacks.filter((stack) => stack.item === item && !stack.card))
  }

  /** Returns the messages that contain or match `text`. */
  findMessages(text: string | RegExp): ChatLine[] {
    return this.chat.filter((line) => (typeof text === 'string' ? line.text.includes(text) : text.test(line.text)))
  }

  /** The links that have arrived since the last call of `sendCommandAndWait`. */
  get newLinks(): ChatLink[] {
    return this.chat.slice(this.#responseStartIndex).flatMap((line) => line.links)
  }

  /** Sends `command`, given without its slash, and waits for the first line of the response. */
  async sendCommandAndWait(command: string): Promise<void> {
    const startIndex = (this.#responseStartIndex = this.chat.length)
    this.client.sendCommand(command)
    await this.client.waitUntil(`a response to /${command}`, () => !this.chat.slice(startIndex).every(isTriggerEcho))
  }

  /** Clicks the newest unclicked link whose label contains `label`. Waits for such a link if there is none yet. */
  async click(label: string): Promise<void> {
    const isMatch = (link: ChatLink) => link.label.includes(label) && !this.#clickedLinks.has(link)
    const findNewestLink = () => this.chat.findLast(({ links }) => links.some(isMatch))?.links.find(isMatch)
    const link = await this.client.waitUntil(`a link "${label}" in ${this.name}'s chat`, findNewestLink)
    this.#clickedLinks.add(link)
    await this.sendCommandAndWait(link.command)
  }

  async leave(): Promise<void> {
    await this.#client?.quit()
  }

  protected async connect(address: Address): Promise<void> {
    await this.leave()
    const client = new Client(address, this.name)
    this.#client = client
    this.#responseStartIndex = this.chat.length
    const recordLine = (line: ChatLine): void => {
      this.chat.push(line)
      this.#onLine(line)
    }
    client.bot.on('message', (message) => recordLine(readLine(message)))
    // A dialog that is shown by id has no `data`. The controller shows none.
    client.bot._client.on('show_dialog', ({ dialog }: { dialog: { data?: NBT } }) => {
      if (dialog.data) recordLine(readDialog(client.bot, dialog.data))
    })
    await client.waitUntil(`${this.name} to join`, () => client.bot.health !== undefined)
    await client.roundTrip()
  }
}
