import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach } from "vitest";
import { issueToken } from "../../lib/server/auth/secret-tokens.ts";
import { openSession } from "../../lib/server/auth/sessions.ts";
import { databaseFile } from "../../lib/server/config.ts";
import { closeDatabase, database, transaction } from "../../lib/server/db/client.ts";
import { execute } from "../../lib/server/operation/execute.ts";
import { noteApprovers } from "../../lib/server/people/approvers.ts";
import { openWorkspace } from "../../lib/server/workspace/open-workspace.ts";
import { createDatabase } from "./postgres.ts";

/** Set by `npm run test:postgres`. */
export const ON_POSTGRES = Boolean(process.env.CORPUSGATE_TEST_POSTGRES);

/** Serves all tests of this process, since a new Prisma client compiles every query again. */
let client: ReturnType<typeof database> | undefined;
/** That client keeps its PostgreSQL address, so each test's new database has this name. */
const POSTGRES_NAME = `test_${randomUUID()}`;
let openedFile: Buffer | undefined;

/** Only a process's first SQLite file is migrated and given its workspace. The rest are copies. */
async function openSqliteWorkspace() {
  if (openedFile) {
    writeFileSync(databaseFile(), openedFile, { mode: 0o600 });
    // A copy made by VACUUM has lost this setting.
    await database().$queryRaw`PRAGMA journal_mode = WAL`;
    return;
  }
  await openWorkspace();
  const copy = `${databaseFile()}.copy`;
  await database().$executeRaw`VACUUM INTO ${copy}`;
  openedFile = readFileSync(copy);
  rmSync(copy);
}

/** Gives each test of the file a new workspace in a real database. */
export function useWorkspace() {
  let postgres;
  beforeEach(async () => {
    if (ON_POSTGRES) {
      postgres = await createDatabase(process.env.CORPUSGATE_TEST_POSTGRES, "migrated", POSTGRES_NAME);
      process.env.DATABASE_URL = postgres.url;
    }
    process.env.CORPUSGATE_DATA = mkdtempSync(join(tmpdir(), "corpusgate-test-"));
    globalThis.corpusgateDatabase = client;
    client = database();
    await (ON_POSTGRES ? openWorkspace() : openSqliteWorkspace());
  });
  afterEach(async () => {
    await closeDatabase();
    await postgres?.drop();
    rmSync(process.env.CORPUSGATE_DATA, { recursive: true });
  });
}

const caller = (id, credential) => ({
  id,
  credential,
  run: (operation, input = {}) => execute(operation, credential, input),
});

/** A signed-in person, who runs operations as `await person.run(operation, input)`. */
export function person(name, ...roles) {
  return transaction(async (tx) => {
    const user = await tx.user.create({ data: { name, email: `${name}@example.com`, roles } });
    await noteApprovers(tx);
    return caller(user.id, { session: await openSession(tx, user) });
  });
}

export function pipeline(name, ...scopes) {
  return transaction(async (tx) => {
    const { token, tokenHash } = issueToken();
    const { id } = await tx.apiToken.create({ data: { name, tokenHash, scopes, createdBy: "test" } });
    return caller(id, { bearer: token });
  });
}
