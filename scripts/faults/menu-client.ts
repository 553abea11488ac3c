import { type NBT, simplify } from 'prismarine-nbt'
import { TRIGGER_OBJECTIVE } from '../../src/minecraft/trigger.ts'
import type { Player } from '../../src/sandbox/world/player.ts'

/** Longer than the controller's click rate limit delays a page. */
const PAGE_TIMEOUT_TICKS = 30

interface TextNode {
  /** NBT wraps each element of a list of mixed types in a compound with an empty key. */
  ''?: string | TextNode
  text?: string
  extra?: (string | TextNode)[]
  click_event?: { command?: string }
  clickEvent?: { value?: string }
}

interface DialogNode {
  actions?: { label: string | TextNode; action: { command: string } }[]
}

/** Clicks through the `/trigger` menu for a simulated player, using the buttons that arrive in chat or in a dialog. */
export class MenuClient {
  readonly #player: Player
  readonly #choosePath: () => readonly RegExp[]
  /** The label of each button that has arrived since the last command, by its command. */
  readonly #labels = new Map<string, string>()
  #remainingPath: RegExp[] = []
  #idleTicks = 0

  /** `choosePath` returns the labels to click in order, starting at the main menu. */
  constructor(player: Player, choosePath: () => readonly RegExp[]) {
    this.#player = player
    this.#choosePath = choosePath
    player.connection = {
      write: (name, params) => {
        if (name === 'system_chat') this.#readButtons(simplify((params as { content: NBT }).content))
        if (name !== 'show_dialog') return
        const { actions = [] } = simplify((params as { dialog: { data: NBT } }).dialog.data) as DialogNode
        for (const { label, action } of actions) this.#readButtons(label, action.command)
      },
      kick() {},
    }
  }

  tick(): void {
    const [nextLabel] = this.#remainingPath
    const button = nextLabel && this.#labels.entries().find(([, label]) => nextLabel.test(label))
    if (button) {
      this.#remainingPath.shift()
      this.#runCommand(button[0])
    } else if (++this.#idleTicks >= (nextLabel ? PAGE_TIMEOUT_TICKS : PAGE_TIMEOUT_TICKS / 3)) {
      this.openMenu()
    }
  }

  openMenu(): void {
    this.#remainingPath = [...this.#choosePath()]
    this.#runCommand(`trigger ${TRIGGER_OBJECTIVE}`)
  }

  #runCommand(command: string): void {
    this.#labels.clear()
    this.#idleTicks = 0
    this.#player.world.scripting.runAsPlayer(this.#player, command.replace(/^\//, ''))
  }

  #readButtons(text: string | TextNode, inheritedCommand?: string): void {
    const node = typeof text === 'string' ? { text } : text
    if (node[''] !== undefined) return this.#readButtons(node[''], inheritedCommand)
    const command = node.click_event?.command ?? node.clickEvent?.value ?? inheritedCommand
    if (command) this.#labels.set(command, (this.#labels.get(command) ?? '') + (node.text ?? ''))
    for (const child of node.extra ?? []) this.#readButtons(child, command)
  }
}
