import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect as dial, createServer } from "node:net";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { workspaceKey } from "../../lib/core/key.ts";
import * as queue from "../../lib/queue/connect.ts";
import { queuePool } from "../../lib/queue/queue-pool.ts";
import { connectPostgres } from "../../lib/stores/postgres.ts";
import { openLocks } from "../../lib/sync/shared/locks.ts";
import { record } from "../support/check.ts";
import { command } from "../support/command.ts";
import { tempFolder, toJsonLines } from "../support/files.ts";
import { workspace } from "../support/mcp.ts";
import { postgresPrograms, startPostgres } from "../support/postgres.ts";
import { endsAfter, fakeTimers, spy } from "./clock.ts";
import { stated } from "./stated.ts";

const { connectToQueue, QUEUE } = queue;
const [WORKER_MS, QUEUE_MS, STORE_MS] = stated("Waiting for a queue's worker; for its database; for a store's");

async function listen(onSocket) {
  const server = createServer((socket) => {
    sockets.push(socket.on("error", () => undefined));
    onSocket?.(socket);
  });
  const sockets = [];
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

test.each([
  [
    "a queue's",
    QUEUE_MS,
    (url) => connectToQueue(url, { supervise: false }),
    "the queue's database cannot be used (no answer)",
  ],
  ["a store's", STORE_MS, connectPostgres, "cannot connect to PostgreSQL"],
])("%s database that does not answer is given up", async (_, wait, open, message) => {
  const silent = await listen();
  fakeTimers();
  const opening = open(`postgres://test@127.0.0.1:${silent.address().port}/test`);
  await once(silent, "connection");
  await expect(endsAfter(wait, opening)).rejects.toThrow(message);
});

describe.skipIf(!postgresPrograms())("with PostgreSQL", () => {
  let postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres.stop());

  test("check --queue stops when no worker comes", async () => {
    const { input, file, out } = workspace();
    writeFileSync(input, toJsonLines([record("a")]));
    vi.useFakeTimers({ toFake: ["performance"] });
    onTestFinished(() => void vi.useRealTimers());
    const start = performance.now();
    // Each look at the job takes a fifth of the wait.
    spy(queue, "connectToQueue").mockImplementation(async (...args) => {
      const connection = await connectToQueue(...args);
      const { getJobById } = connection.boss;
      connection.boss.getJobById = (...job) => (vi.advanceTimersByTime(WORKER_MS / 5), getJobById(...job));
      return connection;
    });
    vi.stubEnv("DATABASE_URL", postgres.url);
    const { code, output } = await command("check", input, "--policy", file, "--out", out, "--queue");
    expect([code, output]).toEqual([2, expect.stringContaining(`no worker took a job in ${WORKER_MS / 1000} s`)]);
    expect(performance.now() - start).toBeGreaterThan(WORKER_MS);
    expect(performance.now() - start).toBeLessThan(2 * WORKER_MS);
  });

  test("a batch that keeps failing is given up", async () => {
    const [attempts] = stated("Attempts at a queued batch");
    const pool = await queuePool({ url: postgres.url, waitSeconds: 600 }, tempFolder())({ key: workspaceKey("k") });
    const { boss, close } = await connectToQueue(postgres.url, { supervise: false });
    onTestFinished(() => Promise.all([pool.close(), close()]));
    let [failures, error] = [0, undefined];
    pool.run([]).catch((cause) => (error = cause));
    while (!error && failures <= attempts) {
      for (const { id } of await boss.fetch(QUEUE)) await boss.fail(QUEUE, id).then(() => failures++);
    }
    expect([failures, error?.message]).toEqual([attempts, expect.stringContaining(`in ${attempts} attempts`)]);
  });

  test("a shared runner gives up its locks when its database falls silent", async () => {
    const [wait] = stated("A shared runner's database being silent");
    const url = new URL(postgres.url);
    const [port, host] = [Number(url.port), url.hostname];
    let fallSilent;
    const proxy = await listen((socket) => {
      const server = dial(port, host).on("error", () => undefined);
      socket
        .on("close", () => server.destroy())
        .pipe(server)
        .pipe(socket);
      fallSilent = () => server.unpipe();
    });
    url.host = `127.0.0.1:${proxy.address().port}`;
    fakeTimers("setInterval", "clearInterval");
    let onLost;
    const lost = new Promise((resolve) => (onLost = resolve));
    const locks = await openLocks(url.href, 1, onLost);
    fallSilent();
    expect((await endsAfter(wait, lost)).message).toContain("cannot be used (no answer)");
    await locks.close();
  });
});
