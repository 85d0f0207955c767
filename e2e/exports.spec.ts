import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { record } from "../test/support/check.ts";
import { githubToken } from "../test/support/credentials.ts";
import { toJsonLines } from "../test/support/files.ts";
import { zipOf } from "../test/support/office.ts";
import { allow, call, expect, send, test, withOwnConsole } from "./support/fixtures.ts";
import { runnersOf, spawnCli, startServer } from "./support/processes.ts";

const RUN = { timeout: 30_000, intervals: [500] };

const textsOf = (zip) =>
  Object.entries(unzipSync(zip))
    .flatMap(([name, bytes]) => (name.endsWith(".md") ? strFromU8(bytes).trim() : []))
    .sort();
const downloaded = async (page) => textsOf(await (await send(page, "downloadDelivered")).body());

const delivered = ({ dataFolder }) => documentsIn(join(dataFolder, "delivered"));

function documentsIn(root) {
  const files = existsSync(root) ? readdirSync(root, { recursive: true, encoding: "utf8" }) : [];
  return files.flatMap((file) => (file.endsWith(".md") ? file.split(/[/\\]/).at(-1).split(".")[0] : [])).sort();
}

async function tighten(page, name, fields) {
  const { row } = await call(page, "getSource", { name });
  const edits = [{ section: "sources", before: { name, row }, after: { name, row: { ...row, ...fields } } }];
  expect((await call(page, "proposeChange", { edits })).revision).toBeDefined();
}

async function drop(page, source, name, text) {
  const data = Buffer.from(text);
  const { id: upload } = await call(page, "beginExport", { files: [{ name, bytes: data.length }] });
  await expect(await page.request.post(`/api/v1/console/putExportFile?id=${upload}&index=0`, { data })).toBeOK();
  const { id } = await call(page, "requestSource", { source, reason: "Needed.", export: upload });
  await expect.poll(async () => (await call(page, "getExport", { id })).dropped.documents, RUN).toBeGreaterThan(0);
  return id;
}

async function dropAndApprove(page, source, name, text) {
  await call(page, "approveChange", { id: await drop(page, source, name, text), version: 1 });
}

test("from an empty console and a dropped export to a downloaded corpus", async ({ admin, signedInAs, server }) => {
  test.slow();
  const requester = await signedInAs("requester");
  expect([runnersOf(server), await call(admin, "listTokens")]).toEqual([[], []]);

  const pages = {
    "handbook/leave.md": "Leave is thirty days.",
    "handbook/travel.md": "Book trains early.",
    "handbook/plans.md": "---\ndraft: true\n---\nUnannounced plans.",
  };
  await requester.goto("/");
  await requester.getByRole("button", { name: "Request a source" }).click();
  await requester.getByLabel("Source", { exact: true }).fill("handbook");
  await requester.getByLabel("Why does the assistant need it?").fill("People ask about leave.");
  const choosing = requester.waitForEvent("filechooser");
  await requester.getByRole("button", { name: "Choose files" }).press("Enter");
  await (
    await choosing
  ).setFiles({ name: "handbook.zip", mimeType: "application/zip", buffer: Buffer.from(zipOf(pages)) });
  await expect(requester.getByText("Uploaded 1 file")).toBeVisible();
  await requester.getByRole("button", { name: "Send request" }).click();
  await expect(requester.getByRole("region", { name: "Survey" })).toContainText("3 documents", RUN);
  expect(delivered(server)).toEqual([]);

  await admin.goto(requester.url());
  await expect(admin.getByRole("region", { name: "Impact" })).toContainText("2 documents enter, 1 stays out");
  await admin.getByRole("button", { name: /^(Approve|Allow)/ }).click();
  await expect(admin.getByRole("region", { name: "Delivered" })).toContainText("holds 2 documents", RUN);
  const downloading = admin.waitForEvent("download");
  await admin.getByRole("link", { name: "Download ZIP" }).click();
  expect(textsOf(readFileSync(await (await downloading).path()))).toEqual([
    "Book trains early.",
    "Leave is thirty days.",
  ]);

  await requester.reload();
  await expect(requester.getByRole("region", { name: "Delivered" })).toContainText("A maintainer or a security");
  await expect(requester.getByRole("link", { name: "Download ZIP" })).toBeHidden();

  await tighten(admin, "handbook", { exclude: ["travel.md"] });
  expect(await downloaded(admin)).toEqual(["Leave is thirty days."]);
  await expect.poll(() => delivered(server), RUN).toEqual(["leave"]);
  await expect(admin.getByRole("region", { name: "Delivered" })).toContainText("holds 1 document ", RUN);
  expect(server.written()).not.toContain("Unannounced plans");
  expect(server.log()).not.toContain("given by no connection");
});

test("a source that fails or admits nothing says so, and stops no other", async ({ admin, server }) => {
  test.slow();
  await dropAndApprove(
    admin,
    "ops",
    "ops.jsonl",
    toJsonLines([
      record("a", { source_space: "ops" }),
      record("key", { source_space: "ops", text: `Use ${githubToken()}` }),
    ]),
  );
  await expect.poll(async () => (await call(admin, "listRunners"))[0]?.troubled.total, RUN).toBe(1);
  await admin.goto("/");
  await expect(admin.getByText("request the source again with a corrected one")).toBeVisible();
  await admin.goto("/incidents/1");
  await expect(admin.getByText("Request it again with a corrected export")).toBeVisible();
  await expect(admin.getByText("corpusgate check")).toHaveCount(0);

  const id = await drop(admin, "help", "all.jsonl", toJsonLines([record("leave", { status: "unknown" })]));
  await admin.goto(`/requests/${id}`);
  await expect(admin.getByRole("button", { name: "Ask for unknown status too" })).toBeVisible();
  expect((await call(admin, "getPlan", { id })).failures).toEqual([]);
  await call(admin, "approveChange", { id, version: 1 });
  await admin.reload();
  await expect(admin.getByRole("region", { name: "Sync" })).toContainText(/Nothing admitted.*Not published: 1/, RUN);

  const present = { name: "staff", audience: "internal" };
  const added = await call(admin, "addAssistant", { name: "support", audience: "internal", present });
  if (!added.revision) await call(admin, "approveChange", { id: added.id, version: 1 });
  await admin.goto("/sources");
  await expect(admin.getByRole("row", { name: /ops/ })).toContainText("Build failed");
  const asked = { source: "help", assistant: "support", reason: "Needed.", statuses: ["unknown"] };
  await admin.goto(`/requests/${(await call(admin, "requestSource", asked)).id}`);
  await expect(admin.getByText("support will get a stored export of help")).toBeVisible();
  await admin.getByRole("button", { name: /^(Approve|Allow)/ }).click();
  await expect(admin.getByRole("link", { name: "Download ZIP" })).toBeVisible(RUN);
  expect(delivered(server)).toEqual(["leave"]);
});

test("a file can be dragged onto the form, and a folder is turned away", async ({ admin, folder }) => {
  const file = join(folder, "large.md");
  writeFileSync(file, "Many words.\n".repeat(2 ** 20));
  await admin.goto("/");
  await admin.getByRole("button", { name: "Request a source" }).click();
  const zone = admin.getByRole("button", { name: "Choose files" });
  const browser = await admin.context().newCDPSession(admin);
  async function drag(path) {
    await zone.hover();
    const { x, y } = await zone.boundingBox();
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await browser.send("Input.dispatchDragEvent", { type, x: x + 5, y: y + 5, data });
    }
  }
  await drag(folder);
  await expect(admin.getByText("Put the folder into a ZIP")).toBeVisible();
  await drag(file);
  await expect(admin.getByText("Uploaded 1 file, 12 MB")).toBeVisible(RUN);
});

withOwnConsole(
  "a runner reads only what was approved, outlives its export, and ends with its console",
  async ({ admin, server }) => {
    test.slow();
    await allow(admin, "hr");
    const records = [record("old"), record("kept", { text: "First words." }), record("pay", { source_space: "hr" })];
    await dropAndApprove(admin, "help", "all.jsonl", toJsonLines(records));
    await expect.poll(() => delivered(server), RUN).toEqual(["kept", "old"]);

    const newer = [record("kept", { text: "Second words." }), record("ana", { text: "Write to ana@example.org." })];
    await dropAndApprove(admin, "help", "all.jsonl", toJsonLines(newer));
    await expect.poll(() => downloaded(admin), RUN).toEqual(["Second words.", "Write to ana@example.org."]);
    expect(delivered(server)).toEqual(["ana", "kept"]);

    await call(admin, "addErasure", { value: "ana@example.org" });
    expect(readdirSync(join(server.dataFolder, "exports"))).toEqual([]);
    expect(await downloaded(admin)).toEqual(["Second words."]);
    await expect.poll(() => delivered(server), RUN).toEqual(["kept"]);
    await expect.poll(server.log, RUN).toContain("drop the export again");

    process.kill(runnersOf(server)[0], "SIGKILL");
    await tighten(admin, "help", { personal_data: { phone: "mask" } });
    expect(await downloaded(admin)).toEqual([]);
    await expect.poll(() => delivered(server), { timeout: 60_000 }).toEqual([]);
    expect(await call(admin, "listTokens")).toHaveLength(1);
    expect(server.log()).not.toMatch(/cgt_|vanished|gives this source/);

    const id = readFileSync(join(server.dataFolder, "runner", "id"), "utf8");
    const temporary = () => readdirSync(tmpdir()).filter((name) => name.startsWith(`corpusgate-runner-${id}`));
    expect(temporary()).toHaveLength(1);
    await server.stop();
    await expect.poll(temporary).toEqual([]);
  },
);

test.describe("with a file", () => {
  test.use({
    async server({ home, folder }, use) {
      writeFileSync(
        join(home, "corpusgate.yaml"),
        `connections:\n  help: { kind: folder, path: ${JSON.stringify(folder)} }\ndestinations:\n  kb: { kind: folder, path: kb }\n`,
      );
      const server = await startServer(home, { CORPUSGATE_CONFIG: join(home, "corpusgate.yaml") });
      await use(server);
      await server.terminate();
    },
  });

  test("serve retires a destination, and clears what a kill of both processes left", async ({
    admin,
    server,
    home,
    folder,
  }) => {
    test.slow();
    writeFileSync(join(folder, "leave.md"), "Leave is thirty days.");
    await allow(admin, "help");
    await expect.poll(() => [delivered(server), documentsIn(join(home, "kb"))], RUN).toEqual([["leave"], ["leave"]]);
    const id = readFileSync(join(server.dataFolder, "runner", "id"), "utf8");
    const temporary = () => readdirSync(tmpdir()).filter((name) => name.startsWith(`corpusgate-runner-${id}`));
    // Stopped first, so that neither process can clear up after the other.
    process.kill(runnersOf(server)[0], "SIGSTOP");
    const killed = server.stop();
    process.kill(runnersOf(server)[0], "SIGKILL");
    await killed;
    expect(temporary()).toHaveLength(1);

    const data = join(home, "moved");
    renameSync(server.dataFolder, data);
    async function logOfFirstRun(...flags) {
      const { child, printed, closed } = spawnCli(["serve", "--port", "0", "--data", data, ...flags], { home });
      const log = () => printed.stdout + printed.stderr;
      try {
        await expect.poll(log, { timeout: 60_000 }).toMatch(/"line":"(Not complete|Every destination)/);
      } finally {
        child.kill("SIGTERM");
        await closed;
      }
      return log();
    }
    const withoutFile = await logOfFirstRun();
    expect(temporary()).toEqual([]);
    expect(withoutFile).toContain("corpusgate serve --empty kb");
    expect(withoutFile).not.toContain("--empty built-in");

    const emptied = await logOfFirstRun("--config", join(home, "corpusgate.yaml"), "--empty", "kb");
    expect(emptied).toContain("kb: 1 document removed");
    expect(emptied).not.toContain("nothing removes");
    expect([documentsIn(join(home, "kb")), delivered({ dataFolder: data })]).toEqual([[], ["leave"]]);
  });

  test("serve reads the operator's connections, and follows a new assistant", async ({
    admin,
    server,
    home,
    folder,
  }) => {
    test.slow();
    writeFileSync(join(folder, "leave.md"), "Leave is thirty days.");
    await allow(admin, "help");
    await expect.poll(() => delivered(server), RUN).toEqual(["leave"]);
    await expect.poll(() => documentsIn(join(home, "kb")), RUN).toEqual(["leave"]);
    await expect(dropAndApprove(admin, "help", "a.md", "Words.")).rejects.toThrow("A connection gives help");

    const added = await call(admin, "addAssistant", {
      name: "support",
      audience: "public",
      present: { name: "staff", audience: "internal" },
    });
    if (!added.revision) await call(admin, "approveChange", { id: added.id, version: 1 });
    await expect.poll(async () => (await call(admin, "listTokens")).length, RUN).toBe(2);
    const of = async (assistant) => {
      const response = await send(admin, "downloadDelivered", { assistant });
      return response.ok() ? textsOf(await response.body()) : [];
    };
    await expect.poll(() => of("staff"), RUN).toEqual(["Leave is thirty days."]);
    expect(await of("support")).toEqual([]);

    const { id } = (await call(admin, "listTokens")).find(({ assistant }) => assistant === "staff");
    await call(admin, "revokeToken", { id });
    writeFileSync(join(folder, "travel.md"), "Book trains early.");
    await expect.poll(() => delivered(server), RUN).toEqual(["leave", "travel"]);
  });
});
