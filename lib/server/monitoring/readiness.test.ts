import { expect, onTestFinished, test, vi } from "vitest";
import { useWorkspace } from "../../../test/support/workspace.ts";
import { database } from "../db/client.ts";
import { isReady } from "./readiness.ts";

useWorkspace();

test("an instance is not ready while its database fails, and is again afterwards", async () => {
  const logged = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => logged.mockRestore());
  expect(await isReady()).toBe(true);
  await database().$executeRaw`ALTER TABLE "Workspace" RENAME TO "Away"`;
  expect(await isReady()).toBe(false);
  expect(JSON.parse(logged.mock.lastCall[0])).toMatchObject({ level: "error", event: "readiness" });
  await database().$executeRaw`ALTER TABLE "Away" RENAME TO "Workspace"`;
  expect(await isReady()).toBe(true);
});
