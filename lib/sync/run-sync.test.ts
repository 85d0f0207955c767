import { statSync } from "node:fs";
import { afterEach, expect, it, vi } from "vitest";
import { tempFolder } from "../../test/support/files.ts";
import { enforce, row } from "../../test/support/runs.ts";
import { serveConsole } from "../../test/support/serve-console.ts";
import { folders, page, pages, site } from "../../test/support/sync-site.ts";
import { pipeline, useWorkspace } from "../../test/support/workspace.ts";
import { database } from "../server/db/client.ts";
import { loadConfig } from "./config.ts";
import { runSync } from "./run-sync.ts";

useWorkspace();
afterEach(() => void vi.unstubAllEnvs());

it("takes the policy and a lost history from a console, and confirms there", async () => {
  const server = await serveConsole();
  await enforce({ docs: row() });
  vi.stubEnv("XDG_CONFIG_HOME", tempFolder());
  vi.stubEnv("CORPUSGATE_KEY", "");
  vi.stubEnv("KB_TOKEN", (await pipeline("kb", "runs:write", "policy:read")).credential.bearer);
  const destinations = { kb: { kind: "folder", path: "kb", console_token_env: "KB_TOKEN" } };
  const files = { "docs/a.md": page("Apples."), "docs/b.md": page("Beans."), "docs/c.md": page("Cherries.") };
  const one = site(files, { policy: undefined, console: server.url, destinations });
  async function run(options) {
    const events = [];
    const [config, signal] = [loadConfig(one.file), new AbortController().signal];
    await runSync({ config, signal, onWait() {}, onEvent: (event) => events.push(event), ...options });
    return events;
  }
  const holdings = async () => (await database().holding.findMany()).map(({ state }) => state).sort();

  expect(await run()).toMatchObject([{ added: 3, errors: [] }]);
  expect(await holdings()).toEqual(["confirmed", "confirmed", "confirmed"]);

  one.remove(".corpusgate");
  await enforce({ docs: row({ exclude: ["a.md"] }) });
  server.writes = 0;
  expect(await run({ dryRun: true })).toMatchObject([{ added: 0, updated: 0, removed: 1, errors: [] }]);
  expect([server.writes, one.texts().length]).toEqual([0, 3]);
  expect(await run()).toMatchObject([{ added: 0, updated: 0, removed: 1, errors: [] }]);
  expect(await holdings()).toEqual(["confirmed", "confirmed", "ended"]);

  await enforce({ docs: row({ decision: "refused", reason: "Private." }) });
  server.isReadOnly = true;
  expect([await run(), one.texts()]).toMatchObject([[{ kind: "error" }], []]);
  server.isReadOnly = false;
  expect(await run()).toMatchObject([{ state: "refused", errors: [] }]);
  expect(await holdings()).toEqual(["ended", "ended", "ended"]);
});

it("keeps a console's history in step while each of several sources is built on its own part", async () => {
  const server = await serveConsole();
  await enforce({ a: row(), b: row(), c: row() });
  vi.stubEnv("XDG_CONFIG_HOME", tempFolder());
  vi.stubEnv("CORPUSGATE_TOKEN", (await pipeline("kb", "runs:write", "policy:read")).credential.bearer);
  const files = { ...pages("a", 2), ...pages("b", 2), ...pages("c", 2) };
  const one = site(files, { policy: undefined, console: server.url, connections: folders("a", "b", "c") });
  async function run() {
    const events = [];
    const [config, signal] = [loadConfig(one.file), new AbortController().signal];
    await runSync({ config, signal, onWait() {}, onEvent: (event) => events.push(event) });
    expect(events.flatMap(({ errors, error }) => errors ?? error)).toEqual([]);
    return statSync(one.path(".corpusgate/destinations/kb/history.jsonl"), { bigint: true }).mtimeNs;
  }

  expect(await run()).toBe(await run());
  one.remove("b/p0.md");
  await run();
  const states = (await database().holding.findMany()).map(({ state }) => state).sort();
  expect(states).toEqual([...Array(5).fill("confirmed"), "ended"]);
  expect(one.texts()).toHaveLength(5);
});
