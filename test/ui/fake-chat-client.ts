import { setImmediate as nextTurn } from 'node:timers/promises'
import nbt from 'prismarine-nbt'
import type { Player } from '../../src/engine/events.ts'
import type { CommandFixture } from '../sandbox/command-fixture.ts'

/** A span of received text, with its inherited style applied. */
export interface ReceivedSpan {
  text: string
  color?: string
  command?: string
  hover?: string
}

interface Component {
  ''?: Component | string
  text?: string
  translate?: string
  color?: string
  extra?: (Component | string)[]
  clickEvent?: { value: string }
  click_event?: { command: string }
  hoverEvent?: { contents: Component | string }
  hover_event?: { value: Component | string }
}

const joinSpans = (spans: readonly ReceivedSpan[]): string => spans.map(({ text }) => text).join('')

/** Flattens `component` into spans. Children inherit their parent's style, as in the client. */
function flattenComponent(component: Component | string, inherited: Omit<ReceivedSpan, 'text'> = {}): ReceivedSpan[] {
  if (typeof component === 'string') return component ? [{ ...inherited, text: component }] : []
  if (component[''] !== undefined) return flattenComponent(component[''], inherited)
  const hover = component.hoverEvent?.contents ?? component.hover_event?.value
  const style = {
    color: component.color?.toLowerCase() ?? inherited.color,
    command: component.clickEvent?.value ?? component.click_event?.command ?? inherited.command,
    hover: hover === undefined ? inherited.hover : joinSpans(flattenComponent(hover)),
  }
  return [component.text ?? component.translate ?? '', ...(component.extra ?? [])].flatMap((part) =>
    flattenComponent(part, style),
  )
}

export type FakeChatClient = ReturnType<typeof createFakeChatClient>

/** Joins `server` as a player without permissions, who records chat and can click its buttons. */
export function createFakeChatClient(
  server: CommandFixture,
  name: string,
  advanceClock: (milliseconds: number) => void,
) {
  const entity = server.join(name)
  const player: Player = { uuid: entity.uuid, name }
  const spans: ReceivedSpan[] = []
  const packetNames: string[] = []
  let onChat: (() => void) | undefined
  entity.connection = {
    kick() {},
    write(packet, params) {
      packetNames.push(packet)
      if (packet !== 'system_chat') return
      spans.push(...flattenComponent(nbt.simplify((params as { content: nbt.NBT }).content)), { text: '\n' })
      onChat?.()
    },
  }

  const client = {
    player,
    spans,
    packetNames,
    get chat(): string {
      return joinSpans(spans)
    },
    async waitForMessage(text: string): Promise<void> {
      while (!client.chat.includes(text)) await new Promise<void>((resolve) => (onChat = resolve))
    },
    /** Returns the command of the newest button whose label contains `label` and whose line contains `lineText`. */
    findButton(label: string, lineText = ''): string | undefined {
      let line: ReceivedSpan[] = []
      const lines = [line]
      for (const span of spans) {
        for (const [index, text] of span.text.split('\n').entries()) {
          if (index > 0) lines.push((line = []))
          line.push({ ...span, text })
        }
      }
      const isMatch = ({ command }: ReceivedSpan, _: number, lineSpans: ReceivedSpan[]): boolean =>
        command !== undefined && joinSpans(lineSpans.filter((span) => span.command === command)).includes(label)
      return lines
        .findLast((candidate) => joinSpans(candidate).includes(lineText) && candidate.some(isMatch))
        ?.find(isMatch)?.command
    },
    /** Advances the clock by `delayMs`, runs `command`, and returns the chat text that it produced. */
    async sendCommand(command: string | undefined, delayMs = 2000): Promise<string> {
      if (command === undefined) throw new Error(`Button not found in chat:\n${client.chat}`)
      const previousCount = spans.length
      advanceClock(delayMs)
      server.engine.runAsPlayer(entity, command.replace(/^\//, ''))
      await nextTurn()
      return joinSpans(spans.slice(previousCount)).replace(/^commands\.trigger\.\w+\.success\n/, '')
    },
    /** Opens the menu, clicks each of `labels` in order, and returns the last reply. */
    async openMenu(...labels: string[]): Promise<string> {
      let reply = await client.sendCommand('trigger dropwright')
      for (const label of labels) reply = await client.click(label)
      return reply
    },
    click(label: string, lineText?: string): Promise<string> {
      return client.sendCommand(client.findButton(label, lineText))
    },
  }
  return client
}
