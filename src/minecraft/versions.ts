/** The Minecraft versions that the end-to-end tests run on: one for each change of item, text or data pack syntax. */
export const TESTED_VERSIONS = ['1.21.1', '1.21.4', '1.21.11', '26.1'] as const

/** The newest Minecraft version whose protocol mineflayer supports. */
export const NEWEST_PROTOCOL_VERSION = '26.1'
