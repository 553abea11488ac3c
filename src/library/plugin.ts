import type { Bot } from 'mineflayer'
import { DropwrightError } from '../common/error.ts'
import { requireConfig } from '../config/load.ts'
import { attachToBot } from '../connection/bot/attach-to-bot.ts'
import type { Connector } from '../controller/connector.ts'
import { Controller, type ControllerOptions } from '../controller/controller.ts'
import { WorldView } from '../witness/observer/world-view.ts'

declare module 'mineflayer' {
  interface Bot {
    /** Set by the Dropwright plugin. */
    dropwright: Controller
  }
}

/** A mineflayer bot. Naming its real type would force `skipLibCheck` on projects that never import mineflayer. */
export interface PluginHost {
  loadPlugin: unknown
}

/**
 * A mineflayer plugin that runs a controller on your own bot, as `bot.dropwright`. Load it before the bot logs in. The
 * controller stops when the bot disconnects, and does not change the bot's position or game mode.
 */
export function dropwright(options: ControllerOptions): (bot: PluginHost) => void {
  // Validate now: mineflayer runs plugins later, where the caller cannot catch a config error.
  requireConfig(options.configDir, options.overrides)
  return (host) => {
    const bot = host as Bot
    if (bot.entity) {
      const message = 'Load the Dropwright plugin right after createBot, before the bot logs in.'
      throw new DropwrightError('loaded-late', message)
    }
    const connect: Connector = async ({ server, account }, log, abortController) => {
      if (account.login)
        log.warn('The plugin does not send account.login. Log your bot in to the login plugin yourself.')
      const view = new WorldView(bot._client)
      const connection = await attachToBot(bot, {
        minecraftVersion: server.minecraft,
        commandLimit: server.commandLimit,
        commandsPerSecond: server.commandsPerSecond,
        abortController,
      })
      return { connection, botContext: { bot, view, isOwnBot: false } }
    }
    try {
      bot.dropwright = new Controller(options, { connect })
    } catch (error) {
      // This runs inside mineflayer's plugin loader, where the caller cannot catch an exception.
      bot.emit('error', error as Error)
    }
  }
}
