import { availableParallelism } from "node:os";
import { expect, it, vi } from "vitest";
import { githubToken } from "../../../test/support/credentials.ts";
import { workspaceKey } from "../../core/key.ts";
import { runTask } from "./run-task.ts";
import scanTask from "./scan-task.ts";

async function scanPartOf(wholeSize) {
  const task = { ...scanTask, prepare: vi.fn(scanTask.prepare), wholeSizeOf: () => wholeSize };
  async function* pieces() {
    for (const text of [githubToken(), "Ordinary words. ".repeat(10_000), githubToken()]) yield { path: "a.md", text };
  }
  const counts = [];
  for await (const [, scanned] of runTask(task, pieces(), { settings: {}, key: workspaceKey("test"), workers: "auto" }))
    counts.push(...scanned.map(({ findings }) => findings.length));
  return { counts, workedHere: task.prepare.mock.calls.length > 0 };
}

it("works in this thread on a small input", async () => {
  expect(await scanPartOf(scanTask.threadsAfter)).toEqual({ counts: [1, 0, 1], workedHere: true });
});

it.skipIf(availableParallelism() < 2)("leaves all of an input that is known to be large to threads", async () => {
  expect(await scanPartOf(scanTask.threadsAfter + 1)).toEqual({ counts: [1, 0, 1], workedHere: false });
});
