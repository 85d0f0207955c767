import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { afterEach, expect, it, vi } from "vitest";
import { TODAY } from "../../../test/support/check.ts";
import { consoleOverHttp } from "../../../test/support/console-over-http.ts";
import { tempFolder } from "../../../test/support/files.ts";
import { memorySource } from "../../../test/support/memory-source.ts";
import { enforce, row } from "../../../test/support/runs.ts";
import { folders, pages, site } from "../../../test/support/sync-site.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { empty } from "../../cli/sync/retire.ts";
import { workspaceKey } from "../../core/key.ts";
import { EMPTY_POLICY } from "../../core/policy/schema.ts";
import { buildSource } from "../../sync/build-source.ts";
import { loadConfig } from "../../sync/config.ts";
import { runSync } from "../../sync/run-sync.ts";
import { runRunner } from "../../sync/runner.ts";
import { surveySource } from "../../sync/survey-source.ts";
import { database } from "../db/client.ts";
import * as op from "../operations.ts";

useWorkspace();
afterEach(() => vi.unstubAllEnvs());
const until = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

async function setUp(connections = folders("docs", "hr")) {
  const [sam, gate] = [await person("sam", "security"), await pipeline("sync", "runs:write", "policy:read")];
  await enforce({ docs: row() });
  const server = await consoleOverHttp();
  vi.stubEnv("CORPUSGATE_TOKEN", gate.credential.bearer);
  vi.stubEnv("XDG_CONFIG_HOME", tempFolder());
  const home = site(
    { ...pages("docs", 2), ...pages("hr", 3) },
    { policy: undefined, console: server.url, connections },
  );
  const seen = { passes: [], warnings: [], events: [], signal: undefined };
  async function runPass(pass) {
    seen.passes.push(pass.sources ?? "all");
    seen.signal = pass.signal;
    const onEvent = (event) => (seen.events.push(event), pass.onEvent(event));
    await runSync({ ...pass, onEvent, onWait() {} }).catch((error) => pass.signal.aborted || Promise.reject(error));
  }
  const options = {
    config: loadConfig(home.file),
    checkInMs: 20,
    runPass,
    onNote() {},
    onWarning: (line) => seen.warnings.push(line),
  };
  const sync = (more = {}) => runRunner({ ...options, signal: new AbortController().signal, ...more });
  async function watching(work) {
    const stop = new AbortController();
    const running = sync({ watch: true, signal: stop.signal });
    await work().finally(() => (stop.abort(), running));
  }
  return { sam, gate, server, home, seen, sync, watching, status: (source) => sam.run(op.getSourceSync, { source }) };
}

it("reports nothing of a dry run, and syncs although the console refuses its reports", async () => {
  const { server, home, seen, sync } = await setUp();
  await sync({ dryRun: true });
  expect(server.calls.filter(({ path }) => path.startsWith("runners"))).toEqual([]);
  server.before = (path) => path.startsWith("runners") && 500;
  await sync();
  expect([home.texts().length, seen.warnings.length]).toEqual([2, 1]);
});

it("tries a revision's removals again after the console has failed", async () => {
  const { server, home, seen, watching, status } = await setUp();
  await watching(async () => {
    await until(async () => (await status("docs")).destinations[0]?.runner.nextAt).toBeDefined();
    server.before = (path) => path.startsWith("policy") && 403;
    await enforce({ hr: row({ decision: "refused", reason: "No." }) });
    await until(() => seen.events.some(({ kind }) => kind === "error")).toBe(true);
    expect(home.texts()).toHaveLength(2);
    server.before = undefined;
    await until(() => home.texts()).toEqual([]);
  });
});

it("stops when shared runners start, and runs again a minute after their last report", async () => {
  const { gate, home, seen, sync, status } = await setUp();
  const refusal = "destination kb: runners with --queue are syncing it";
  const stopped = expect(sync({ watch: true })).rejects.toThrow(refusal);
  await until(async () => (await status("docs")).destinations[0]?.runner.nextAt).toBeDefined();
  await gate.run(op.reportRunner, { destination: "kb", every: 900, watches: true, is_shared: true });
  await stopped;
  expect(await home.sync()).toMatchObject({ code: 2, output: expect.stringContaining(refusal) });
  await database().runner.updateMany({ data: { sharedAt: new Date(Date.now() - 61_000) } });
  await sync();
  expect(seen.passes).toEqual(["all", "all"]);
});

it("refuses to run beside shared runners that have another token, unless theirs is another destination", async () => {
  const { home, sync } = await setUp();
  const other = await pipeline("shared", "runs:write");
  const report = (destination) =>
    other.run(op.reportRunner, { destination, every: 900, watches: true, is_shared: true });
  await report("kb");
  await expect(sync()).rejects.toThrow("destination kb: runners with --queue are syncing it");
  expect(home.texts()).toEqual([]);
  await database().runner.deleteMany();
  await report("archive");
  await sync();
  expect(home.texts()).toHaveLength(2);
});

it("carries out waiting orders in a single run, keeps no clone, and says why a survey failed", async () => {
  const { sam, server, home, sync, status } = await setUp({
    ...folders("docs", "lost"),
    hr: { kind: "git", url: "./hr" },
  });
  const who = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Pages"]])
    execFileSync("git", [...who, ...args], { cwd: home.path("hr"), stdio: "ignore" });
  await sync();
  for (const source of ["hr", "lost"]) await sam.run(op.orderSurvey, { source });
  await sam.run(op.orderRun, { source: "docs" });
  expect((await status("hr")).survey).toMatchObject({ isWatched: false, order: { progress: "waiting" } });
  await sync();
  expect(await database().survey.findMany()).toMatchObject([{ name: "hr", documents: 3 }]);
  expect((await status("lost")).survey.order).toMatchObject({
    progress: "failed",
    error: expect.stringMatching(/lost.*Restore or mount the folder/),
  });
  expect((await status("docs")).destinations).toMatchObject([
    { state: "synced", isAsked: false, result: { admitted: 2 } },
  ]);
  expect(readdirSync(home.path(".corpusgate"), { recursive: true }).filter((name) => name.endsWith(".md"))).toEqual([]);
  expect(JSON.stringify(server.calls)).not.toContain("of hr.");
});

it("runs only the source that a revision allows, and delivers nothing under a policy that is tightened meanwhile", async () => {
  const { server, home, seen, watching, status } = await setUp();
  await watching(async () => {
    await until(async () => (await status("docs")).destinations[0]?.runner.nextAt).toBeDefined();
    // The build of hr is held up at the console until the runner has heard that both sources are refused.
    server.before = async (path) => {
      if (!path.endsWith("complete")) return;
      server.before = undefined;
      void enforce({ docs: row({ decision: "refused", reason: "No." }) });
      await until(() => seen.signal.aborted).toBe(true);
    };
    await enforce({ docs: row(), hr: row() });
    await until(() => seen.events.some(({ source, state }) => source === "docs" && state === "refused")).toBe(true);
  });
  expect(seen.passes.slice(0, 2)).toEqual(["all", ["hr"]]);
  expect(home.texts()).toEqual([]);
  const ofHr = seen.events.filter(({ source }) => source === "hr");
  expect(ofHr.map(({ added, removed }) => added + removed).filter(Boolean)).toEqual([]);
  expect((await status("docs")).destinations[0].runner.isWatching).toBe(false);
});

it("does not show a run as complete when one of its reports was lost", async () => {
  const { sam, server, sync } = await setUp();
  let reports = 0;
  server.before = (path) => path.endsWith("/report") && ++reports === 2 && 500;
  await sync();
  const lost = { trouble: "failing", errors: [expect.stringContaining("did not reach the console")] };
  expect(await sam.run(op.listRunners)).toMatchObject([lost]);
  await sync();
  expect(await sam.run(op.listRunners)).toMatchObject([{ trouble: undefined, synced: 1 }]);
});

it("stops expecting a runner whose destination is emptied, or whose pipeline is retired", async () => {
  const { sam, home, sync } = await setUp();
  await sync();
  await empty({ config: loadConfig(home.file), signal: new AbortController().signal }, "kb");
  expect([home.texts(), await sam.run(op.listRunners)]).toEqual([[], []]);
  await sync();
  expect([home.texts().length, (await sam.run(op.listRunners)).length]).toEqual([2, 1]);
  await sam.run(op.retirePipeline, { id: (await database().pipeline.findFirstOrThrow()).id });
  expect(await sam.run(op.listRunners)).toEqual([]);
  home.configure({ destinations: folders("other") });
  expect((await home.sync("--forget", "kb")).output).toContain("Retire its pipeline");
});

it("blames only the destination that has moved, and names only the rows of the sources that it runs", async () => {
  const { sam, home, sync } = await setUp();
  await enforce({ docs: row(), typo: row() });
  for (const path of ["kb", "moved"]) {
    home.configure({ destinations: { ...folders("other"), kb: { kind: "folder", path } } });
    await sync({ config: loadConfig(home.file) });
  }
  expect((await sam.run(op.listRunners)).map(({ trouble }) => trouble)).toEqual(["failing", undefined]);
  const run = { config: loadConfig(home.file), signal: new AbortController().signal, onEvent() {}, onWait() {} };
  const onNote = vi.fn();
  for (const sources of [["docs"], ["typo"]]) await runSync({ ...run, sources, onNote });
  expect(onNote.mock.calls).toEqual([[expect.stringContaining("typo")]]);
});

it("stops reading a folder once its run is aborted, and publishes nothing", async () => {
  const [input, out, stop] = [tempFolder(pages("docs", 3)), tempFolder(), new AbortController()];
  const prepare = async () => (setImmediate(() => stop.abort()), input);
  const options = { policy: EMPTY_POLICY, key: workspaceKey("test"), today: TODAY, out, signal: stop.signal };
  await expect(buildSource({ ...options, source: { kind: "files", name: "docs", prepare } })).rejects.toThrow("abort");
  expect(readdirSync(out)).not.toContain("report.json");
});

it("surveys a listed source without fetching a restricted page", async () => {
  const source = memorySource("wiki", 3);
  source.set("p1", { status: "restricted" });
  const [onProgress, { signal }] = [vi.fn(), new AbortController()];
  const options = { policy: EMPTY_POLICY, key: workspaceKey("test"), today: TODAY, ignore: [], signal, onProgress };
  expect((await surveySource(source, options)).sources()).toMatchObject([
    { by_status: { published: 2, restricted: 1 }, incomplete: false },
  ]);
  expect(source.fetches).toEqual([["p0", "p2"]]);
  expect(onProgress).toHaveBeenLastCalledWith(3, 3);
});

it("tells the pages that a runner fills an index, so that they give no commands to run", async () => {
  const { sam, sync } = await setUp();
  await sync();
  await sam.run(op.addErasure, { value: "ada@quill.example" });
  expect((await sam.run(op.listIndexes)).indexes).toMatchObject([{ pipelines: [{ hasRunner: true }] }]);
  expect((await sam.run(op.listErasures)).rows).toMatchObject([{ stores: [{ hasRunner: true }] }]);
  const edits = [{ section: "sources", before: null, after: { name: "unread", row: row() } }];
  const { id } = await sam.run(op.proposeChange, { edits });
  expect(await sam.run(op.getPlan, { id })).toMatchObject({ hasRunner: false });
});
