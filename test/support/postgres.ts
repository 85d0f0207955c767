import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pRetry from "p-retry";
import pg from "pg";

const VERSIONS = "/usr/lib/postgresql";

/** The folder of the newest PostgreSQL that is installed the Debian way, if any. */
export function postgresPrograms(): string | undefined {
  return (existsSync(VERSIONS) ? readdirSync(VERSIONS) : [])
    .sort((a, b) => Number(b) - Number(a))
    .map((version) => join(VERSIONS, version, "bin"))
    .find((folder) => existsSync(join(folder, "initdb")));
}

/** PostgreSQL refuses to run as root. */
function serverUser(): { uid: number; gid: number } | undefined {
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
}

export async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function run(url: string, sql: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** Starts a throwaway server on a free loopback port. Only a `durable` one waits for the disk, as a real one does. */
export async function startPostgres({ durable = false } = {}): Promise<{ url: string; stop(): Promise<void> }> {
  const programs = postgresPrograms();
  if (!programs) throw new Error(`no PostgreSQL in ${VERSIONS}; install Debian's postgresql package`);
  const folder = mkdtempSync(join(tmpdir(), "corpusgate-postgres-"));
  const user = serverUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, stdio: "ignore" } as const;
  const init = ["-D", folder, "-U", "postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"];
  execFileSync(join(programs, "initdb"), init, { ...options, stdio: "pipe" });

  const port = await freePort();
  const settings = ["-D", folder, "-h", "127.0.0.1", "-p", String(port), "-k", "", ...(durable ? [] : ["-F"])];
  const server = spawn(join(programs, "postgres"), settings, options);
  const closed = once(server, "close");
  const url = `postgresql://postgres@127.0.0.1:${port}/postgres`;
  const stop = async (): Promise<void> => {
    server.kill("SIGINT");
    await closed;
    rmSync(folder, { recursive: true });
  };
  try {
    await pRetry(() => run(url, "SELECT 1"), { retries: 300, minTimeout: 100, factor: 1 });
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, stop };
}

/** A new database on that server: an empty one, or a copy of `template`. */
export async function createDatabase(
  serverUrl: string,
  template = "template0",
  name = `test_${randomUUID()}`,
): Promise<{ url: string; drop(): Promise<void> }> {
  await run(serverUrl, `CREATE DATABASE "${name}" TEMPLATE "${template}"`);
  return { url: new URL(name, serverUrl).href, drop: () => run(serverUrl, `DROP DATABASE "${name}" WITH (FORCE)`) };
}
