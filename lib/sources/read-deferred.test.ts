import { join } from "node:path";
import { expect, test } from "vitest";
import { TODAY } from "../../test/support/check.ts";
import { tempFolder, writeFiles } from "../../test/support/files.ts";
import { fileStampOf } from "./deferred.ts";
import { createDeferredReader } from "./read-deferred.ts";

test("a page that is edited after it was listed is read as it is now, but not on another machine", async () => {
  const root = tempFolder();
  const path = join(root, "a.md");
  writeFiles(root, { "a.md": "Old." });
  const page = { kind: "deferred", path, name: "a.md", ...fileStampOf(path), root, id: "a.md", source: "docs" };
  writeFiles(root, { "a.md": "Newer." });

  expect(await createDeferredReader({ today: TODAY })(page)).toMatchObject([{ document: { text: "Newer." } }]);
  await expect(createDeferredReader({ today: TODAY }, true)(page)).rejects.toThrow("a worker does not have it");
});
