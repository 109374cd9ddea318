/** Migration n takes a database from format n to n + 1. Released entries never change. */
export const releasedMigrations: readonly string[] = [
  `CREATE TABLE checkpoint (sequence INTEGER NOT NULL);
   INSERT INTO checkpoint VALUES (0);

   -- Bytes, because sql.js drops a leading byte-order mark from TEXT. Revisions and drafts count as uses.
   CREATE TABLE contents (hash TEXT NOT NULL UNIQUE, uses INTEGER NOT NULL, bytes BLOB NOT NULL);

   CREATE TABLE configs (
     id INTEGER PRIMARY KEY,
     namespace TEXT NOT NULL,
     group_name TEXT NOT NULL,
     data_id TEXT NOT NULL,
     formal_hash TEXT,
     revision_count INTEGER NOT NULL,
     live_ordinals TEXT NOT NULL,
     json TEXT NOT NULL
   );

   CREATE TABLE revisions (
     id INTEGER PRIMARY KEY,
     config_id INTEGER NOT NULL,
     ordinal INTEGER NOT NULL,
     at INTEGER NOT NULL,
     size INTEGER NOT NULL,
     hash TEXT NOT NULL,
     json TEXT NOT NULL
   );
   CREATE INDEX revisions_by_config ON revisions (config_id);

   CREATE TABLE documents (
     collection TEXT NOT NULL,
     id TEXT NOT NULL,
     json TEXT NOT NULL,
     PRIMARY KEY (collection, id)
   ) WITHOUT ROWID;`,
];
