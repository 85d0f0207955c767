import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { connectionString } from "../test/support/credentials.ts";
import { chunksOf, startPgvector } from "../test/support/pgvector.ts";
import { allow, call, expect, test } from "./support/fixtures.ts";

const { url, password } = connectionString();
const PAGES = {
  billing: "Invoices go out on the first of the month.\n\nRefunds take five working days to arrive.",
  deploys: "Deploys go out from the main branch.\n\nA failed deploy is rolled back within minutes.",
  orders: "The orders database has one replica.\n\nAsk the platform team for access to it.",
};

test("an audit finds a connection string, and its incident is walked to the close", async ({
  admin,
  signedInAs,
  server,
  gate,
  folder,
}) => {
  test.slow();
  await allow(admin, "wiki");
  // PGlite is WebAssembly, and lives too briefly for V8's optimizing of it to pay.
  setFlagsFromString("--wasm-tiering-budget=2000000000");
  const store = await startPgvector();
  try {
    async function run(status, ...args) {
      const env = args[0] === "index" ? { CORPUSGATE_STORE: store.url } : undefined;
      const result = await gate([...args, "--out", "out"], env);
      expect(result).toMatchObject({ status });
      expect(JSON.stringify(result)).not.toContain(password);
    }
    function check(status, pages) {
      const lines = Object.entries(pages).map(([id, text]) =>
        JSON.stringify({ id, source_space: "wiki", status: "published", text }),
      );
      writeFileSync(join(folder, "pages.jsonl"), lines.join("\n"));
      return run(status, "check", "pages.jsonl");
    }

    await check(0, PAGES);
    const admitted = readFileSync(join(folder, "out/admitted.jsonl"), "utf8").trim().split("\n");
    await store.add(admitted.flatMap((line) => chunksOf(JSON.parse(line))));
    const intact = await store.texts();
    expect(intact).toHaveLength(6);
    // An earlier indexer, which had no gate, left this page behind.
    const metadata = { source_space: "wiki", doc_id: "oncall" };
    const oncall = ["Page the database team first.", `If they do not answer, connect to ${url} yourself.`];
    await store.add(oncall.map((text) => ({ text, metadata })));
    await run(1, "index", "audit");

    const page = await signedInAs("maintainer");
    const dialog = page.getByRole("dialog");
    const task = (name) => page.getByRole("group", { name, exact: true });
    const signButton = (name) => task(name).getByRole("button", { name: "Sign off" });
    async function sign(name, evidence) {
      await signButton(name).click();
      await dialog.getByLabel("Evidence").fill(evidence);
      await dialog.getByRole("button", { name: "Sign off" }).click();
      await expect(task(name)).toContainText("Signed off by Maintainer");
    }
    await page.goto("/");
    await page
      .getByRole("region", { name: "Open incidents" })
      .getByRole("link", { name: /^Incident 1/ })
      .click();
    await expect(page.getByText("When was it first indexed?")).toBeVisible();
    await expect(page.getByRole("button", { name: "Sign off" })).toHaveCount(1);
    await page.getByRole("button", { name: "Answer" }).click();
    await dialog.getByLabel("First indexed on").fill("2024-03-04");
    await dialog.getByLabel("How you know").fill("The old indexer's first log.");
    await dialog.getByRole("button", { name: "Save" }).click();
    await expect(page.getByText("Exposed from 2024-03-04")).toBeVisible();

    await sign("Rotate the credential", `Revoked ${password} in ticket OPS-12.`);
    await check(1, { ...PAGES, oncall: oncall.join("\n\n") });
    await page.reload();
    await expect(task("Remove it at the source")).toContainText("No later run has shown 1 document");
    await check(0, PAGES);
    await page.reload();
    await sign("Remove it at the source", "Deleted the page and its history.");

    await expect(task("The index")).toContainText("Nothing has shown 1 index");
    await expect(signButton("The index")).toHaveCount(0);
    await run(0, "index", "purge", "--also", "secret", "--also", "no_receipt", "--yes");
    await run(0, "index", "audit");
    await page.reload();
    await sign("The index", "Purged and audited.");
    const { copies } = await call(admin, "getSettings");
    expect(copies).toHaveLength(7);
    for (const copy of copies) await sign(copy, "Cleared.");
    await sign("Read the credential’s audit log", "No connection from outside our network.");
    await expect(page.getByText(/corpusgate exposure .* --fingerprint [0-9a-f]{32}/)).toBeVisible();
    await sign("Establish who received it", "Two employees, both told.");
    await expect(page.getByText("Closed, with all five steps done.")).toBeVisible();

    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Export report" }).click();
    const report = readFileSync(await (await download).path(), "utf8");
    expect(report).toContain("Window: from 2024-03-04");
    expect(report).toContain("A later audit of 1 index did not find the secret.");
    expect(report + (await page.content()) + server.log()).not.toContain(password);
    expect((await call(page, "listIncidents")).open).toBe(0);
    expect(await store.texts()).toEqual(intact);
  } finally {
    await store.stop();
  }
});
