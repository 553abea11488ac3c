import type { CommandChannel } from '../connection/command-channel.ts'
import { ConnectionError } from '../connection/connection-error.ts'
import { quotePlayerName } from '../minecraft/selectors.ts'
import { CONTROLLER_TAG } from '../minecraft/world-names.ts'

/**
 * Tags this controller's bot, and throws if another online player has that tag: two controllers with separate ledgers
 * would both pay for every kill. Returns the function that removes the tag.
 */
export async function claimServer(channel: CommandChannel): Promise<() => void> {
  const isBot = channel.pushes !== undefined
  const release = (): void => {
    if (isBot) channel.send(`tag @s remove ${CONTROLLER_TAG}`)
  }
  if (isBot) channel.send(`tag @s add ${CONTROLLER_TAG}`)
  const selfFilter = isBot ? `,name=!${quotePlayerName(channel.pushes.recipient)}` : ''
  const [otherBotUuid] = await channel.read([
    { entity: `@a[tag=${CONTROLLER_TAG}${selfFilter},limit=1]`, path: 'UUID' },
  ])
  if (!otherBotUuid) return release

  release()
  await channel.flush()
  const message = `Another controller's bot is on this server. Stop it first. If that account is now a player's, run "tag @a remove ${CONTROLLER_TAG}".`
  throw new ConnectionError('second-controller', message)
}
