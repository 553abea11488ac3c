import type { SqlConnection } from './sql-connection.ts'

export interface Profile {
  /** Whether kills drop cards for this player. */
  cardsOn: boolean
  /** Whether new cards go to the album. Undefined until the player chooses. */
  toAlbum: boolean | undefined
  /** Whether the player has chosen to see the menu in chat where dialogs are available. */
  chatMenu: boolean
  /** The pity counters, by rarity. */
  droughts: Record<string, number>
}

export type Preference = 'cardsOn' | 'toAlbum' | 'chatMenu'

const COLUMNS = { cardsOn: 'cards_on', toAlbum: 'to_album', chatMenu: 'chat_menu', droughts: 'droughts' }

/** Stores each player's preferences and pity counters. */
export class ProfileStore {
  readonly #sql: SqlConnection

  constructor(sql: SqlConnection) {
    this.#sql = sql
  }

  get(player: string): Profile {
    const row = this.#sql.get<{ cardsOn: number; toAlbum: number | null; chatMenu: number; droughts: string }>(
      'SELECT cards_on AS cardsOn, to_album AS toAlbum, chat_menu AS chatMenu, droughts FROM profiles WHERE player = ?',
      player,
    )
    if (!row) return { cardsOn: true, toAlbum: undefined, chatMenu: false, droughts: {} }
    return {
      cardsOn: row.cardsOn === 1,
      toAlbum: row.toAlbum === null ? undefined : row.toAlbum === 1,
      chatMenu: row.chatMenu === 1,
      droughts: JSON.parse(row.droughts) as Profile['droughts'],
    }
  }

  setPreference(player: string, name: Preference, on: boolean): void {
    this.#set(player, name, Number(on))
  }

  setMissCounts(player: string, droughts: Profile['droughts']): void {
    this.#set(player, 'droughts', JSON.stringify(droughts))
  }

  #set(player: string, field: keyof Profile, value: string | number): void {
    const column = COLUMNS[field]
    this.#sql.run(
      `INSERT INTO profiles (player, ${column}) VALUES (?, ?)
       ON CONFLICT DO UPDATE SET ${column} = excluded.${column}`,
      player,
      value,
    )
  }
}
