import { rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import Database from "libsql";
import { policyText, record } from "../test/support/check.ts";
import { readJsonLines, toJsonLines } from "../test/support/files.ts";
import { visibleOutput } from "../test/support/output.ts";
import { join as joinConsole } from "./support/api.ts";
import { allow, call, expect, test, withOwnConsole } from "./support/fixtures.ts";
import { spawnCli } from "./support/processes.ts";

const moments = (count, max) => fc.sample(fc.noBias(fc.integer({ min: 0, max })), { seed: 41, numRuns: count });

const DOCUMENTS = 1200;

/** Each round replaces one document with one of its own. */
function writeRound(folder, round) {
  const lasting = Array.from({ length: DOCUMENTS - 1 }, (_, index) => record(`page-${index}`));
  writeFileSync(join(folder, `${round}.jsonl`), toJsonLines([record(`round-${round}`), ...lasting]));
  return `${round}.jsonl`;
}

test("a killed gate leaves one run's whole output, and loses no purge", async ({ folder, home, cli, warmCli }) => {
  test.slow();
  const out = join(folder, "out");
  writeFileSync(join(folder, "policy.json"), policyText({ help: {} }));
  const args = (round) => ["check", writeRound(folder, round), "--policy", "policy.json", "--out", "out"];
  const purged = () => readJsonLines(join(out, "purge.jsonl")).map((entry) => entry.doc_id);
  const shownRound = () => /round-\d+/.exec(visibleOutput(out)["admitted.jsonl"])[0];
  expect((await warmCli(args(0), { cwd: folder })).status).toBe(0);
  const replaced = [];

  for (const [index, moment] of moments(6, 16).entries()) {
    const [earlier, earlierRound] = [visibleOutput(out), shownRound()];
    const { child, closed } = spawnCli(args(index + 1), { home, cwd: folder });
    // Counting changes to the folder, not time, puts the moments where they matter on a machine of any speed.
    let changes = 0;
    const watcher = watch(out, () => changes++ === moment && child.kill("SIGKILL"));
    await closed;
    watcher.close();
    // It would lapse by itself, after ten seconds.
    rmSync(join(out, ".corpusgate.lock"), { recursive: true, force: true });

    if (shownRound() === earlierRound) expect(visibleOutput(out)).toEqual(earlier);
    else {
      replaced.push(earlierRound);
      expect(readJsonLines(join(out, "admitted.jsonl"))).toHaveLength(DOCUMENTS);
      expect(visibleOutput(out)["history.jsonl"]).toContain(shownRound());
      expect(visibleOutput(out)["report.json"]).not.toBe(earlier["report.json"]);
    }
    expect(purged().sort()).toEqual(replaced);
  }

  replaced.push(shownRound());
  const both = await Promise.all([8, 9].map((round) => cli(args(round), { cwd: folder })));
  expect(both.map(({ status }) => status)).toEqual([0, 0]);
  expect(purged().sort()).toEqual([...replaced, shownRound() === "round-8" ? "round-9" : "round-8"]);
});

/** Returns what kills it. */
function serveAgain(home, { url, dataFolder }) {
  const { child, closed } = spawnCli(["serve", "--port", new URL(url).port, "--data", dataFolder], { home });
  return async () => {
    child.kill("SIGKILL");
    await closed;
  };
}

const decisionsOf = (run) =>
  `Decision JOIN Run USING (pipelineId) WHERE number = ${run} AND fromRun <= number AND coalesce(untilRun > number, 1)`;

withOwnConsole(
  "a killed console keeps what it acknowledged, and shows no half of a run",
  async ({ playwright, server, folder, home, cli }) => {
    test.slow();
    const admin = { request: await playwright.request.newContext({ baseURL: server.url }) };
    await joinConsole(admin, server.setupLink, "Admin", "admin@example.com");
    const approved = [];
    async function approve(name) {
      const { id, revision } = await allow(admin, name);
      approved.push({ changeId: id, number: revision });
    }
    await approve("help");
    const { token } = await call(admin, "createToken", { name: "nightly", scopes: ["policy:read", "runs:write"] });
    const db = new Database(join(server.dataFolder, "corpusgate.db"));
    const count = (rows) => db.prepare(`SELECT count(*) FROM ${rows}`).raw().get()[0];

    let kill = server.stop;
    try {
      // The first kill waits for the whole upload, so that the later ones always have a run to keep.
      for (const [round, moment] of ["uploaded", ...moments(2, 300)].entries()) {
        const runsBefore = count("Run");
        const check = ["check", writeRound(folder, round), "--console", server.url, "--out", `out-${round}`];
        const upload = spawnCli(check, { home, cwd: folder, env: { CORPUSGATE_TOKEN: token } });
        while (count("Run") === runsBefore && upload.child.exitCode === null) await setTimeout(5);
        expect(count("Run"), upload.printed.stderr).toBeGreaterThan(runsBefore);
        await approve(`first-${round}`);
        const approving = (async () => {
          for (let index = 0; ; index++) await approve(`source-${round}-${index}`);
        })().catch((error) => error);
        if (moment === "uploaded") expect(await upload.closed).toEqual([0, null]);
        else await setTimeout(moment);
        await kill();
        expect((await approving).message).toMatch(/ECONN|socket hang up|aborted/);
        upload.child.kill("SIGKILL");
        const [status] = await upload.closed;

        kill = serveAgain(home, server);
        const isUp = () => call(admin, "listRuns").then(Boolean, () => false);
        await expect.poll(isUp, { timeout: 60_000 }).toBe(true);
        const { items } = await call(admin, "listRuns");
        if (status === 0) expect(items[0].number).toBeGreaterThan(runsBefore);
        expect(items.map(({ number }) => count(decisionsOf(number)))).toEqual(items.map(() => DOCUMENTS));
        expect(db.prepare("SELECT changeId, number FROM Revision").all()).toEqual(expect.arrayContaining(approved));
        const approvals = count("Change WHERE state = 'approved'");
        expect([count("Revision") - 1, count("AuditEntry WHERE action = 'change.approve'")]).toEqual([
          approvals,
          approvals,
        ]);
      }
      expect(await cli(["audit", "verify", "--data", server.dataFolder])).toMatchObject({ status: 0 });
    } finally {
      db.close();
      await kill();
    }
  },
);
