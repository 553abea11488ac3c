import { asCommandError, type CommandError } from '../../syntax/command-error.ts'
import { type ParseContext, StringReader } from '../../syntax/string-reader.ts'
import { type Action, type Argument, type Modifier, OPTIONAL, type Syntax } from './grammar.ts'

export class CommandNode {
  readonly literals = new Map<string, CommandNode>()
  readonly arguments = new Map<Argument<unknown>, CommandNode>()
  /** The permission level that the node requires. */
  level = 0
  action: Action | undefined
  modifier: Modifier | undefined

  getOrAddChild(part: string | Argument<unknown>): CommandNode {
    const children: Map<unknown, CommandNode> = typeof part === 'string' ? this.literals : this.arguments
    return children.getOrInsertComputed(part, () => new CommandNode())
  }
}

/** A parsed command line, which can be executed repeatedly. */
export interface ParsedCommand {
  readonly stages: { modifier: Modifier; values: unknown[] }[]
  readonly action: Action
  readonly values: unknown[]
}

/**
 * A command tree, parsed as in Brigadier: a matching literal takes precedence, otherwise each argument is tried in
 * order.
 */
export class Dispatcher {
  readonly root = new CommandNode()

  register(level: number, syntaxes: readonly Syntax[]): void {
    for (const { parts, action, modifier } of syntaxes) {
      let node = this.root
      let optional = false
      for (const part of parts) {
        if (part === OPTIONAL) {
          optional = true
          continue
        }
        if (optional) node.action = action
        for (const step of typeof part === 'string' ? part.split(' ') : [part]) {
          const isCommandName = node === this.root
          node = node.getOrAddChild(step)
          if (isCommandName) node.level = level
        }
      }
      node.action = action ?? node.action
      node.modifier = modifier ?? node.modifier
    }
  }

  parse(input: string, context: ParseContext): ParsedCommand {
    return this.#parseChildren(this.root, new StringReader(input, context), [])
  }

  #parseChildren(node: CommandNode, reader: StringReader, values: unknown[]): ParsedCommand {
    const start = reader.cursor
    const literal = node.literals.get(reader.readUntilSpace())
    if (literal && literal.level <= reader.context.level) return this.#parseAfter(literal, reader, values)
    let furthestError: CommandError | undefined
    for (const [read, child] of node.arguments) {
      reader.cursor = start
      try {
        const value = read(reader)
        if (!reader.isAtEnd && reader.peek() !== ' ') throw reader.createError('command.expected.separator')
        return this.#parseAfter(child, reader, [...values, value])
      } catch (caught) {
        const error = asCommandError(caught)
        error.position ??= { input: reader.input, cursor: reader.cursor }
        if (error.position.cursor > (furthestError?.position?.cursor ?? -1)) furthestError = error
      }
    }
    reader.cursor = start
    throw furthestError ?? reader.createError(start === 0 ? 'command.unknown.command' : 'command.unknown.argument')
  }

  #parseAfter(node: CommandNode, reader: StringReader, values: unknown[]): ParsedCommand {
    const { action, modifier } = node
    if (!reader.accept(' ')) {
      if (!action) throw reader.createError('command.unknown.command')
      return { stages: [], action, values }
    }
    if (!modifier) return this.#parseChildren(node, reader, values)
    const restarts = modifier.kind === 'run' || modifier.kind === 'return'
    const line = this.#parseChildren(restarts ? this.root : this.root.getOrAddChild('execute'), reader, [])
    if (modifier.kind !== 'run') line.stages.unshift({ modifier, values })
    return line
  }
}

const [ROOT, LITERAL, ARGUMENT] = [0, 1, 2]

/**
 * Creates the `declare_commands` fields: all visible literals, with one greedy string node in place of the arguments.
 */
export function createTreePacket(
  root: CommandNode,
  isVisible: (name: string, node: CommandNode) => boolean,
): { nodes: object[]; rootIndex: number } {
  const nodes: object[] = []
  const addNode = (type: number, executable: boolean, children: number[], extraNodeData?: object): number => {
    const unsetFlags = { unused: 0, has_custom_suggestions: 0, has_redirect_node: 0, allows_restricted: 0 }
    const flags = { ...unsetFlags, has_command: +executable, command_node_type: type }
    return nodes.push({ flags, children, extraNodeData }) - 1
  }
  const greedyNode = addNode(ARGUMENT, true, [], {
    name: 'arguments',
    parser: 'brigadier:string',
    properties: 'GREEDY_PHRASE',
  })
  const addChildren = (node: CommandNode): number[] => [
    ...[...node.literals]
      .filter(([name, child]) => isVisible(name, child))
      .map(([name, child]) => addNode(LITERAL, child.action !== undefined, addChildren(child), { name })),
    ...(node.arguments.size > 0 || node.modifier ? [greedyNode] : []),
  ]
  return { nodes, rootIndex: addNode(ROOT, false, addChildren(root)) }
}
