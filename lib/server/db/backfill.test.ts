import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempFolder } from "../../../test/support/files.ts";
import { createDatabase } from "../../../test/support/postgres.ts";
import { ON_POSTGRES, person } from "../../../test/support/workspace.ts";
import { restore } from "../backup/restore.ts";
import * as operations from "../operations.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { closeDatabase } from "./client.ts";

const fixture = (name) => join(PACKAGE_ROOT, "test", "fixtures", "lists-0.1", name);

test("a workspace of the first schema gives the lists that its own release gave", async () => {
  const postgres = ON_POSTGRES ? await createDatabase(process.env.CORPUSGATE_TEST_POSTGRES) : undefined;
  vi.stubEnv("DATABASE_URL", postgres?.url ?? "");
  vi.stubEnv("CORPUSGATE_DATA", tempFolder());
  onTestFinished(async () => {
    await closeDatabase();
    await postgres?.drop();
    vi.unstubAllEnvs();
  });
  await restore(fixture("workspace.backup"));
  const reader = await person("reader", "maintainer");
  for (const line of readFileSync(fixture("answers.jsonl"), "utf8").trim().split("\n")) {
    const { operation, input, answer } = JSON.parse(line);
    expect(await reader.run(operations[operation], input), operation).toMatchObject(answer);
  }
});
