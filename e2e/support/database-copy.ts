import { randomUUID } from "node:crypto";
import { renameSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";

const quoted = (text) => `'${text.replaceAll("'", "''")}'`;

function withDatabase(dataFolder, work) {
  const db = new Database(join(dataFolder, "corpusgate.db"), { timeout: 30_000 });
  try {
    work(db);
  } finally {
    db.close();
  }
}

/** Copies a running console's database to `file`, which other workers see either whole or not at all. */
export function saveDatabase(dataFolder: string, file: string) {
  const partial = `${file}.${randomUUID()}`;
  withDatabase(dataFolder, (db) => db.exec(`VACUUM INTO ${quoted(partial)}`));
  renameSync(partial, file);
}

/** Gives a running console the rows of `file`, and leaves no byte of the earlier ones in its files. */
export function restoreDatabase(dataFolder: string, file: string) {
  withDatabase(dataFolder, (db) => {
    db.exec(`PRAGMA foreign_keys = OFF; ATTACH ${quoted(file)} AS saved`);
    const schema = db.prepare("SELECT type, name, sql FROM saved.sqlite_schema").all();
    const each = (kind, statement) =>
      schema
        .filter(({ type }) => type === kind)
        .map(statement)
        .join(";");
    db.exec(`
      BEGIN IMMEDIATE;
      ${each("trigger", ({ name }) => `DROP TRIGGER main."${name}"`)};
      ${each("table", ({ name }) => `DELETE FROM main."${name}"; INSERT INTO main."${name}" SELECT * FROM saved."${name}"`)};
      DELETE FROM main.sqlite_sequence;
      INSERT INTO main.sqlite_sequence SELECT * FROM saved.sqlite_sequence;
      ${each("trigger", ({ sql }) => sql)};
      PRAGMA main.user_version = 0;
      COMMIT;
      DETACH saved;
      VACUUM;
      PRAGMA wal_checkpoint(TRUNCATE)`);
  });
}
