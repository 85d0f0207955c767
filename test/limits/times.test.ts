import { mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import sharp from "sharp";
import tesseract from "tesseract.js";
import { expect, test, vi } from "vitest";
import { AttachmentScanner } from "../../lib/attachments/attachment-scanner.ts";
import { Ocr } from "../../lib/attachments/ocr.ts";
import { withLock } from "../../lib/build/output-folder.ts";
import { consoleEndpoint, request } from "../../lib/client/request.ts";
import { runnerClient } from "../../lib/client/runner-client.ts";
import { workspaceKey } from "../../lib/core/key.ts";
import { connectToGitHub } from "../../lib/github/api.ts";
import { followPolicy } from "../../lib/mcp/follow-policy.ts";
import { githubToken } from "../support/credentials.ts";
import { tempFolder } from "../support/files.ts";
import { screenshot } from "../support/screenshots.ts";
import { endsAfter, fakeTimers, slowFetch, spy } from "./clock.ts";
import { stated } from "./stated.ts";

const [ATTACHMENT_MS, IMAGE_MS] = stated("Scanning an attachment; the OCR of one image");
const CONSOLE = consoleEndpoint("https://console.invalid", "token");
const never = () => new Promise(() => undefined);
const askGitHub = (options) =>
  connectToGitHub({ url: "https://github.invalid", token: githubToken(), secondMs: 0.0001, ...options })(
    "query A { a }",
    {},
  );

test("an attachment is dropped when its scan has taken too long", async () => {
  const dot = await sharp({ create: { width: 16, height: 4, channels: 3, background: "white" } })
    .png()
    .toBuffer();
  const bytes = async () => Buffer.from(`![](data:image/png;base64,${dot.toString("base64")})`);
  const now = spy(performance, "now");
  function scanTaking(milliseconds) {
    now.mockReturnValueOnce(0).mockReturnValue(milliseconds);
    return new AttachmentScanner({ key: workspaceKey("k"), today: "2026-01-01", caches: false }).scan({ bytes });
  }
  expect(await scanTaking(ATTACHMENT_MS)).toEqual({ findings: [] });
  expect(await scanTaking(ATTACHMENT_MS + 1)).toEqual({ findings: [], dropped: "timed_out", isTransient: true });
});

test("the OCR of an image is given up, and its engine ended", async () => {
  const image = await screenshot(["Some words"]);
  const engine = { setParameters: vi.fn(), recognize: vi.fn(never), terminate: vi.fn() };
  spy(tesseract, "createWorker").mockResolvedValue(engine);
  const started = new Promise((resolve) => engine.recognize.mockImplementation(() => (resolve(), never())));
  fakeTimers();
  const reading = new Ocr().read(image);
  await started;
  await expect(endsAfter(IMAGE_MS, reading)).rejects.toMatchObject({ reason: "timed_out" });
  expect(engine.terminate).toHaveBeenCalled();
});

test("a run waits for another in the same folder, and then gives up", async () => {
  const [wait] = stated("Waiting for another run into the same folder");
  const out = tempFolder();
  const [lock, later] = [join(out, ".corpusgate.lock"), new Date(Date.now() + 3_600_000)];
  mkdirSync(lock);
  utimesSync(lock, later, later);
  fakeTimers("performance");
  const start = performance.now();
  let outcome;
  withLock(out, async () => "ran").then(
    (result) => (outcome = result),
    (error) => (outcome = error.message),
  );
  while (!outcome) await nextTurn(vi.advanceTimersToNextTimer());
  expect(outcome).toContain("another run is writing to this folder");
  expect(performance.now() - start).toBe(wait);
});

test("a request to a console times out, and is retried", async () => {
  const [timeout, retries] = stated("A request to a console");
  fakeTimers();
  slowFetch(timeout - 1);
  expect(await request(CONSOLE, "GET", "policy")).toBe("{}");
  const fetch = slowFetch(timeout);
  const failed = expect(request(CONSOLE, "GET", "policy")).rejects.toThrow("cannot be reached (it timed out)");
  await Promise.all([failed, vi.runAllTimersAsync()]);
  expect(fetch).toHaveBeenCalledTimes(1 + retries);
});

test("a runner's check-in times out, and is not retried", async () => {
  const [timeout] = stated("A runner's report or check-in");
  const runner = runnerClient(CONSOLE, "kb");
  slowFetch(timeout - 1, { is_yours: true });
  expect(await runner.surveyProgress({})).toBe(true);
  const fetch = slowFetch(timeout);
  await expect(runner.report({})).rejects.toThrow("it timed out");
  expect(fetch).toHaveBeenCalledTimes(1);
});

test("a request to GitHub times out, and is retried", async () => {
  const [timeout, retries] = stated("A request to GitHub");
  slowFetch(timeout - 1, { data: { a: 1 } });
  expect(await askGitHub()).toMatchObject({ data: { a: 1 } });
  const fetch = slowFetch(timeout);
  await expect(askGitHub()).rejects.toThrow("cannot be reached (it timed out)");
  expect(fetch).toHaveBeenCalledTimes(1 + retries);
});

test("GitHub's rate limit is waited for only so often and so long", async () => {
  const [count, longest] = stated("Waiting for GitHub's rate limit");
  async function waitsWhenTold(seconds) {
    const refusal = { status: 403, headers: { "retry-after": `${seconds}` } };
    spy(globalThis, "fetch").mockImplementation(async () =>
      Response.json({ message: "A secondary rate limit." }, refusal),
    );
    const waits = [];
    await expect(askGitHub({ onWait: (wait) => waits.push(wait * 1000) })).rejects.toThrow("rate limit is used up");
    return waits;
  }
  expect(await waitsWhenTold(longest / 1000)).toEqual(Array(count).fill(longest));
  expect(await waitsWhenTold(longest / 1000 + 1)).toEqual([]);
});

test("an MCP call fails when the console's policy does not come", async () => {
  const [wait] = stated("A wait for the console's policy");
  fakeTimers();
  await expect(endsAfter(wait, followPolicy({}, never, vi.fn())())).rejects.toThrow("did not answer in time");
});
