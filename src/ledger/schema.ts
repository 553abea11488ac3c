/** "Drop" in ASCII. It distinguishes a ledger from other SQLite files. */
export const APPLICATION_ID = 0x44726f70

const FORMAT_1 = `
  CREATE TABLE identity (id TEXT NOT NULL, secret TEXT NOT NULL) STRICT;

  CREATE TABLE configs (id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, rules TEXT NOT NULL) STRICT;

  CREATE TABLE players (
    uuid TEXT PRIMARY KEY,
    name TEXT NOT NULL COLLATE NOCASE,
    seen_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX players_by_name ON players (name);

  CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    key TEXT,
    at INTEGER NOT NULL,
    player TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    config_id INTEGER NOT NULL REFERENCES configs,
    event TEXT NOT NULL,
    outcome TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('credited', 'held', 'void'))
  ) STRICT;
  CREATE UNIQUE INDEX events_by_key ON events (key) WHERE key IS NOT NULL;

  CREATE TABLE removals (
    receipt TEXT PRIMARY KEY,
    event_id INTEGER NOT NULL REFERENCES events,
    item TEXT NOT NULL,
    count INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY,
    event_id INTEGER NOT NULL REFERENCES events,
    player TEXT NOT NULL,
    reward TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('pending', 'parked', 'sent', 'delivered', 'uncertain', 'written-off')),
    receipt_kind TEXT CHECK (receipt_kind IN ('score', 'watermark', 'none')),
    receipt TEXT,
    changed_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX deliveries_by_event ON deliveries (event_id);
  CREATE INDEX open_deliveries ON deliveries (player, id) WHERE state IN ('pending', 'sent');
  CREATE INDEX uncertain_deliveries ON deliveries (id) WHERE state = 'uncertain';

  CREATE TABLE spent_receipts (receipt TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

  CREATE TABLE odometer (receipts INTEGER NOT NULL, commands INTEGER NOT NULL, looks INTEGER NOT NULL) STRICT;
  INSERT INTO odometer VALUES (0, 0, 0);

  CREATE TABLE pack_boots (id INTEGER PRIMARY KEY, world INTEGER NOT NULL, alive_at INTEGER NOT NULL) STRICT;

  CREATE TABLE pack_marks (
    player TEXT PRIMARY KEY,
    confirmed INTEGER NOT NULL,
    issued INTEGER NOT NULL,
    saved INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE pack_receipts (
    player TEXT NOT NULL,
    mark INTEGER NOT NULL,
    step TEXT NOT NULL,
    boot INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (player, mark)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE pack_debts (
    player TEXT NOT NULL,
    ticket INTEGER NOT NULL,
    goods TEXT NOT NULL,
    PRIMARY KEY (player, ticket)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE profiles (
    player TEXT PRIMARY KEY,
    cards_on INTEGER NOT NULL DEFAULT 1,
    to_album INTEGER,
    droughts TEXT NOT NULL DEFAULT '{}'
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE album (
    player TEXT NOT NULL,
    rarity TEXT NOT NULL,
    series TEXT NOT NULL,
    card TEXT NOT NULL,
    shiny INTEGER NOT NULL,
    found INTEGER NOT NULL,
    stored INTEGER NOT NULL CHECK (stored >= 0),
    imported INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, rarity, series, card, shiny)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE completions (
    player TEXT NOT NULL,
    rarity TEXT NOT NULL,
    rewarded INTEGER NOT NULL,
    PRIMARY KEY (player, rarity)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE unopened (
    player TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('lucky', 'pack')),
    id TEXT NOT NULL,
    count INTEGER NOT NULL CHECK (count >= 0),
    PRIMARY KEY (player, kind, id)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE drops_in_hand (player TEXT PRIMARY KEY, lucky_drop TEXT NOT NULL) STRICT, WITHOUT ROWID;

  CREATE INDEX parked_deliveries ON deliveries (player, id) WHERE state = 'parked';
`

/** Computes every leaderboard score from `album`. The triggers of format 2 maintain the same values. */
const SELECT_SCORES = `
  SELECT 'collection' AS board, player, count(*) AS score
    FROM (SELECT DISTINCT player, rarity, series, card FROM album WHERE found + stored + bound > 0) GROUP BY player
  UNION ALL SELECT 'rarity/' || rarity, player, sum(found) FROM album GROUP BY player, rarity
  UNION ALL SELECT 'shiny', player, sum(found) FROM album WHERE shiny GROUP BY player`

const FORMAT_2 = `
  CREATE TABLE crashes (
    id INTEGER PRIMARY KEY,
    server_run INTEGER NOT NULL UNIQUE,
    resolution TEXT CHECK (resolution IN ('pending', 'written-off'))
  ) STRICT;

  CREATE TABLE pvp_cooldowns (
    killer TEXT NOT NULL,
    victim TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    PRIMARY KEY (killer, victim)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE new_deliveries (
    id INTEGER PRIMARY KEY,
    event_id INTEGER NOT NULL REFERENCES events,
    player TEXT NOT NULL,
    reward TEXT NOT NULL,
    state TEXT NOT NULL,
    receipt_kind TEXT CHECK (receipt_kind IN ('score', 'watermark', 'none')),
    receipt TEXT,
    changed_at INTEGER NOT NULL,
    reason TEXT,
    crash_id INTEGER REFERENCES crashes
  ) STRICT;
  INSERT INTO new_deliveries SELECT *, NULL, NULL FROM deliveries;
  DROP TABLE deliveries;
  ALTER TABLE new_deliveries RENAME TO deliveries;
  CREATE INDEX deliveries_by_event ON deliveries (event_id);
  CREATE INDEX open_deliveries ON deliveries (player, id) WHERE state IN ('pending', 'sent');
  CREATE INDEX parked_deliveries ON deliveries (player, id) WHERE state = 'parked';
  CREATE INDEX uncertain_deliveries ON deliveries (id) WHERE state = 'uncertain';

  CREATE INDEX rolled_back_deliveries ON deliveries (player) WHERE state = 'rolled-back';
  CREATE INDEX unconfirmed_deliveries ON deliveries (player) WHERE state = 'delivered' AND reason IS NOT NULL;
  CREATE INDEX events_by_player ON events (id >> 11, player, subject);

  CREATE TABLE operator_actions (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    action TEXT NOT NULL,
    origin TEXT NOT NULL,
    event_id INTEGER REFERENCES events
  ) STRICT;
  CREATE INDEX operator_actions_by_event ON operator_actions (event_id);

  ALTER TABLE odometer ADD COLUMN restore_state TEXT NOT NULL DEFAULT 'none';
  ALTER TABLE odometer ADD COLUMN restored_at INTEGER NOT NULL DEFAULT 0;

  ALTER TABLE profiles ADD COLUMN chat_menu INTEGER NOT NULL DEFAULT 0;

  CREATE TABLE coins (player TEXT PRIMARY KEY, balance INTEGER NOT NULL CHECK (balance >= 0)) STRICT, WITHOUT ROWID;

  CREATE TABLE deferred_drops (id INTEGER PRIMARY KEY, player TEXT NOT NULL, lucky_drop TEXT NOT NULL) STRICT;
  CREATE INDEX deferred_drops_by_player ON deferred_drops (player);

  ALTER TABLE album ADD COLUMN bound INTEGER NOT NULL DEFAULT 0;

  CREATE TABLE scores (
    board TEXT NOT NULL,
    player TEXT NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (player, board)
  ) STRICT, WITHOUT ROWID;
  INSERT INTO scores ${SELECT_SCORES};
  CREATE INDEX scores_by_rank ON scores (board, score DESC, player);

  -- An album row is inserted with counts of 0 and never deleted, so triggers on UPDATE see every change.
  CREATE TRIGGER score_finds AFTER UPDATE OF found ON album BEGIN
    INSERT INTO scores VALUES ('rarity/' || new.rarity, new.player, new.found - old.found)
      ON CONFLICT DO UPDATE SET score = score + excluded.score;
    INSERT INTO scores SELECT 'shiny', new.player, new.found - old.found WHERE new.shiny
      ON CONFLICT DO UPDATE SET score = score + excluded.score;
  END;
  CREATE TRIGGER score_collection AFTER UPDATE ON album
  WHEN (new.found + new.stored + new.bound > 0) <> (old.found + old.stored + old.bound > 0) AND NOT EXISTS (
    SELECT 1 FROM album WHERE player = new.player AND rarity = new.rarity AND series = new.series AND card = new.card
      AND shiny <> new.shiny AND found + stored + bound > 0
  ) BEGIN
    INSERT INTO scores VALUES ('collection', new.player, iif(new.found + new.stored + new.bound > 0, 1, -1))
      ON CONFLICT DO UPDATE SET score = score + excluded.score;
  END;

  CREATE TABLE new_completions (
    player TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('rarity', 'series')),
    id TEXT NOT NULL,
    rewarded INTEGER NOT NULL,
    PRIMARY KEY (player, kind, id)
  ) STRICT, WITHOUT ROWID;
  INSERT INTO new_completions SELECT player, 'rarity', rarity, rewarded FROM completions;
  DROP TABLE completions;
  ALTER TABLE new_completions RENAME TO completions;

  CREATE TABLE grants (
    id INTEGER PRIMARY KEY,
    key TEXT UNIQUE,
    received_at INTEGER NOT NULL,
    player TEXT NOT NULL,
    content TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('pending', 'paid', 'cancelled'))
  ) STRICT;
  CREATE INDEX pending_grants ON grants (id) WHERE state = 'pending';

  CREATE TABLE ranks (
    player TEXT NOT NULL,
    rank TEXT NOT NULL,
    expires_at INTEGER,
    PRIMARY KEY (player, rank)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE usable_items (
    serial TEXT PRIMARY KEY,
    state TEXT NOT NULL,
    recipient TEXT NOT NULL,
    event_id INTEGER NOT NULL REFERENCES events
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX unopened_items ON usable_items (recipient, event_id)
    WHERE state NOT IN ('{"kind":"spent"}', '{"kind":"revoked"}');

  CREATE TABLE card_set (
    rarity TEXT NOT NULL,
    series TEXT NOT NULL,
    card TEXT NOT NULL,
    PRIMARY KEY (rarity, series, card)
  ) STRICT, WITHOUT ROWID;
`

interface Migration {
  sql: string
  /** Temporary views with which a read-only connection sees the previous format as this one, without changing it. */
  readOnlyViews?: string
}

/** A ledger at format N has run the first N of these. A released entry never changes: append instead. */
export const MIGRATIONS: readonly Migration[] = [
  { sql: FORMAT_1 },
  {
    sql: FORMAT_2,
    readOnlyViews: `
      CREATE TEMP VIEW usable_items AS SELECT '' AS serial, '{}' AS state, '' AS recipient, 0 AS event_id WHERE false;
      CREATE TEMP VIEW grants AS SELECT 0 AS id, 0 AS received_at, '' AS player, '' AS content, '' AS state WHERE false;
      CREATE TEMP VIEW ranks AS SELECT '' AS player, '' AS rank, 0 AS expires_at WHERE false;
      CREATE TEMP VIEW coins AS SELECT NULL AS player, 0 AS balance WHERE false;
      CREATE TEMP VIEW deferred_drops AS SELECT 0 AS id, NULL AS player, NULL AS lucky_drop WHERE false;
      CREATE TEMP VIEW operator_actions AS SELECT 0 AS id, 0 AS at, '' AS action, '' AS origin, 0 AS event_id WHERE false;
      CREATE TEMP VIEW deliveries AS SELECT *, NULL AS reason, NULL AS crash_id FROM main.deliveries;
      CREATE TEMP VIEW album AS SELECT *, 0 AS bound FROM main.album;
      CREATE TEMP VIEW scores AS ${SELECT_SCORES};
      CREATE TEMP VIEW profiles AS SELECT *, 0 AS chat_menu FROM main.profiles;
    `,
  },
]
