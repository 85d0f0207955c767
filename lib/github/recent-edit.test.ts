import { expect, onTestFinished, test, vi } from "vitest";
import { githubThread, post } from "../../test/support/github.ts";
import { mirrorOf } from "../../test/support/mirror.ts";

test("sees a second edit within the second of a fetch, and then stops fetching", async () => {
  const comment = post("First wording.", { lastEditedAt: new Date().toISOString() });
  const { sync, text, fetched } = await mirrorOf([githubThread("issues/1", { comments: [comment] })]);
  await sync();
  comment.body = "Second wording.";
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  await sync();
  expect(text()).toContain("Second wording.");
  await sync();
  expect(fetched()).toEqual([]);
});
