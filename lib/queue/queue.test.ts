import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { pipeline, policyText, record, TODAY } from "../../test/support/check.ts";
import { CLI } from "../../test/support/cli-process.ts";
import { githubToken } from "../../test/support/credentials.ts";
import { contentsOf } from "../../test/support/files.ts";
import { createDatabase } from "../../test/support/postgres.ts";
import { connectToQueue, QUEUE } from "./connect.ts";
import { retryWhenSilent, withHeartbeat } from "./heartbeat.ts";
import { queuePool } from "./queue-pool.ts";

const server = process.env.CORPUSGATE_TEST_POSTGRES;
const rows = { help: { hygiene: { near_duplicates: {} } } };
const words = (seed) =>
  Array.from({ length: 30 }, (_, index) => `step${(seed * 31 + index * index) % 99_991}`).join(" ");
/** The last hundred repeat the first, several batches later. */
const pages = Array.from({ length: 12_100 }, (_, id) =>
  record(`d${id}`, { text: `Walrus \ud800 ${words(id % 12_000)}`, source_space: id % 50 === 49 ? "other" : "help" }),
);
const until = (check) => vi.waitFor(check, { timeout: 40_000, interval: 10 });

describe.skipIf(!server)("check --queue", { timeout: 120_000 }, () => {
  let database;
  let client;
  beforeAll(async () => {
    database = await createDatabase(server);
    client = new pg.Client(database.url);
    await client.connect();
  });
  afterAll(async () => {
    await client.end();
    await database.drop();
  });

  const jobs = async () => (await client.query("SELECT * FROM corpusgate_queue.job WHERE name = $1", [QUEUE])).rows;
  const queued = (waitSeconds = 60) => ({
    rows,
    queue: (workArea) => queuePool({ url: database.url, waitSeconds }, workArea),
  });

  function start(args, env = {}) {
    const child = spawn(process.execPath, [...CLI, ...args], {
      env: { ...process.env, DATABASE_URL: database.url, CORPUSGATE_KEY: "test", ...env },
    });
    const started = { child, output: "", status: once(child, "close").then(([status]) => status) };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (started.output += data));
    onTestFinished(async () => {
      child.kill("SIGKILL");
      await started.status;
    });
    return started;
  }

  async function startWorker(env) {
    const worker = start(["worker"], env);
    await until(() => expect(worker.output).toContain("Waiting for jobs"));
    return worker;
  }

  async function freezeInAJob({ child }) {
    await until(async () => {
      child.kill("SIGSTOP");
      await sleep(50);
      if ((await jobs()).some(({ state }) => state === "active")) return;
      child.kill("SIGCONT");
      throw new Error("it holds no job yet");
    });
  }

  it("gives one process's bytes, run after run, and its workers stop on SIGTERM", async () => {
    const workers = await Promise.all([startWorker(), startWorker()]);
    const [alone, spread] = [pipeline(), pipeline()];
    for (const records of [pages, pages.slice(200), [...pages, record("leak", { text: githubToken() })]]) {
      const expected = await alone.check(records, { rows });
      expect(await spread.check([], { ...queued(), inputs: [alone.input] })).toEqual(expected);
      expect(contentsOf(spread.out)).toEqual(contentsOf(alone.out));
    }
    expect(spread.lines("quarantine").map(({ reason }) => reason)).toContain("near_duplicate");
    expect(spread.purges()).not.toEqual([]);
    expect(await jobs()).toEqual([]);

    for (const { child } of workers) child.kill("SIGTERM");
    expect(await Promise.all(workers.map(({ status }) => status))).toEqual([0, 0]);
  });

  it("gives the same when one worker is killed in a job, and another wakes to finish a job that was redone", async () => {
    const [alone, spread] = [pipeline(), pipeline()];
    await alone.check(pages, { rows });
    const [killed, slow] = await Promise.all([startWorker(), startWorker()]);
    slow.child.kill("SIGSTOP");
    const run = spread.check([], { ...queued(), inputs: [alone.input] });
    await freezeInAJob(killed);
    killed.child.kill("SIGKILL");

    const active = async () => (await jobs()).filter(({ state }) => state === "active");
    await until(async () => {
      slow.child.kill("SIGCONT");
      await sleep(10);
      slow.child.kill("SIGSTOP");
      await sleep(50);
      expect(await active()).toHaveLength(2);
    });
    await startWorker();
    await until(async () => expect((await jobs()).some((job) => job.retry_count > 0)).toBe(true));
    slow.child.kill("SIGCONT");
    await run;
    expect(contentsOf(spread.out)).toEqual(contentsOf(alone.out));
  });

  it("keeps text out of jobs and files, and changes nothing when no worker comes", async () => {
    const { check, out } = pipeline();
    await check(pages.slice(0, 5), { rows });
    const before = contentsOf(out);
    const outcome = check(pages.slice(0, 9), queued(3)).catch((error) => error);
    await until(async () => expect(await jobs()).toHaveLength(1));

    const [{ data }] = await jobs();
    expect(Object.keys(data).sort()).toEqual(["batch", "folder", "keyId", "release"]);
    expect(statSync(data.folder).mode & 0o777).toBe(0o700);
    expect(readdirSync(data.folder).sort()).toEqual(["0.items", "setup"]);
    expect(readFileSync(join(data.folder, "0.items"), "latin1")).not.toContain("published");

    expect((await outcome).message).toContain("no worker took a job in 3 s");
    expect(contentsOf(out)).toEqual(before);
    expect(await jobs()).toEqual([]);
  });

  it("exits 2 when a worker has another key", async () => {
    await startWorker({ CORPUSGATE_KEY: "another" });
    const { root, input, out } = pipeline();
    const policy = join(root, "policy.json");
    writeFileSync(policy, policyText(rows));
    writeFileSync(input, JSON.stringify(record("a")));
    const run = start(["check", input, "--policy", policy, "--out", out, "--today", TODAY, "--queue"]);
    expect(await run.status).toBe(2);
    expect(run.output).toMatch(/its key has the id \w{12} and the run's \w{12}/);
    expect(existsSync(out)).toBe(false);
  });

  it("exits 2 when a worker has another release, or not the same input", async () => {
    const { check, input, out } = pipeline();
    for (const [spoil, message] of [
      [() => client.query(`UPDATE corpusgate_queue.job SET data = data || '{"release":"0.0.1"}'`), "install the same"],
      [() => rmSync(input), "a worker does not have it at the same path"],
    ]) {
      const outcome = check(pages.slice(0, 2000), queued()).catch((error) => error);
      await until(async () => expect(await jobs()).toHaveLength(1));
      await spoil();
      const worker = await startWorker();
      expect((await outcome).message).toContain(message);
      expect(existsSync(out)).toBe(false);
      worker.child.kill();
      await worker.status;
    }
  });

  it("changes nothing when the database goes away in a run, and its workers go on once it is back", async () => {
    const { check, out } = pipeline();
    const worker = await startWorker();
    worker.child.kill("SIGSTOP");
    const outcome = check(pages.slice(0, 9), queued()).catch((error) => error);
    await until(async () => expect(await jobs()).toHaveLength(1));
    const admin = new pg.Client(server);
    await admin.connect();
    onTestFinished(() => admin.end());
    const allow = (isAllowed) => admin.query(`ALTER DATABASE "${client.database}" ALLOW_CONNECTIONS ${isAllowed}`);
    await allow(false);
    await client.query(
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()",
    );
    worker.child.kill("SIGCONT");
    expect((await outcome).message).toContain("the queue's database cannot be used");
    expect(existsSync(out)).toBe(false);

    await allow(true);
    expect((await check(pages.slice(0, 9), queued())).counts.admitted).toBe(9);
    await client.query("DELETE FROM corpusgate_queue.job");
  });

  it("leaves a slow job with its worker, and gives up on one whose workers all go silent", async () => {
    const { boss, close } = await connectToQueue(database.url, { supervise: false });
    onTestFinished(close);
    const send = () => boss.send(QUEUE, {}, { retryLimit: 2 });
    const [slow, abandoned] = [await send(), await send()];
    await boss.fetch(QUEUE, { batchSize: 2 });
    const watch = (id) => retryWhenSilent(boss, id, new AbortController().signal, 50);
    const watching = [watch(slow), watch(abandoned)];
    async function outlastThreeAttempts() {
      for (let retry = 0; retry < 2; retry++)
        await until(async () => expect(await boss.fetch(QUEUE)).toMatchObject([{ id: abandoned }]));
      await watching[1];
    }
    await withHeartbeat(boss, slow, outlastThreeAttempts, 20);
    await boss.complete(QUEUE, slow);
    await watching[0];
    expect(await boss.getJobById(QUEUE, slow)).toMatchObject({ state: "completed", retryCount: 0 });
    expect(await boss.getJobById(QUEUE, abandoned)).toMatchObject({ state: "failed", retryCount: 2 });
    await boss.deleteJob(QUEUE, [slow, abandoned]);
  });

  it("makes the queue once for processes that start together", async () => {
    const { url, drop } = await createDatabase(server);
    onTestFinished(drop);
    const connections = await Promise.all(Array.from({ length: 8 }, () => connectToQueue(url, { supervise: true })));
    for (const { boss, close } of connections) {
      expect(await boss.getQueue(QUEUE)).toMatchObject({ name: QUEUE });
      await close();
    }
  });

  it("prints no part of a connection string that fails", async () => {
    const url = Object.assign(new URL(database.url), { username: "narwhal", password: "narwhal" }).href;
    const worker = start(["worker"], { DATABASE_URL: url });
    expect(await worker.status).toBe(2);
    expect(worker.output).toContain("check DATABASE_URL");
    expect(worker.output).not.toContain("narwhal");
  });
});
