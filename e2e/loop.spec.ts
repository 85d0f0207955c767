import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { githubToken } from "../test/support/credentials.ts";
import { expect, test } from "./support/fixtures.ts";

const THREAD = {
  id: "I_1",
  url: "https://github.com/acme/widget/issues/7",
  title: "Sync stalls behind a proxy",
  body: "It stops at 40%.",
  author: { login: "newcomer", databaseId: 501 },
  comments: {
    nodes: [
      {
        id: "C_1",
        body: "Raise the timeout. Details: https://helper.example.net/fix",
        author: { login: "stranger", databaseId: 502 },
      },
    ],
  },
};

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));

async function requestAndAllow(requester, engineer, source) {
  await requester.goto("/requests");
  await requester.getByRole("button", { name: "Request a source" }).click();
  await requester.getByLabel("Source", { exact: true }).fill(source);
  await requester.getByLabel("Why does the assistant need it?").fill("Customers ask about this daily.");
  await requester.getByRole("button", { name: "Send request" }).click();
  await expect(requester.getByText("Waiting for a security engineer")).toBeVisible();

  await engineer.goto("/");
  await engineer.getByRole("link", { name: `Request for ${source}` }).click();
  await engineer.getByRole("button", { name: "Allow" }).click();
  await expect(engineer.getByText("Approved by Security")).toBeVisible();

  await requester.reload();
  await expect(requester.getByText("Approved by Security")).toBeVisible();
}

test("a source is requested, approved, gated and reviewed, and a planted key goes nowhere", async ({
  signedInAs,
  gate,
  cli,
  server,
  folder,
}) => {
  const requester = await signedInAs("requester");
  const engineer = await signedInAs("security");
  const maintainer = await signedInAs("maintainer");
  const responses = [];
  await maintainer.route("**/*", async (route) => {
    const response = await route.fetch();
    responses.push(await response.text());
    await route.fulfill({ response });
  });

  await requestAndAllow(requester, engineer, "help-center");
  await requestAndAllow(requester, engineer, "github/acme/widget");

  const [docs, threads, out] = ["docs", "threads.jsonl", "out"].map((name) => join(folder, name));
  for (const source of ["help-center", "payroll"]) {
    mkdirSync(join(docs, source), { recursive: true });
    writeFileSync(join(docs, source, "refunds.md"), "# Refunds\n\nRefunds take five days.\n");
  }
  writeFileSync(threads, JSON.stringify(THREAD));

  // Each run is a process of its own.
  const check = () => gate(["check", docs, threads, "--out", out], {}, cli);

  expect(await check()).toMatchObject({ status: 0 });
  const admitted = readFileSync(join(out, "admitted.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(admitted.map((document) => [document.source_space, document.receipt.policy_revision])).toEqual([
    ["help-center", 2],
    ["github/acme/widget", 2],
  ]);

  await check();
  expect((await (await maintainer.request.get("/api/v1/runs")).json()).items).toHaveLength(1);

  await requester.goto("/sources");
  await expect(
    requester.getByRole("row", { name: /payroll.*Denied.*0 of 1/ }).getByRole("button", { name: "Request payroll" }),
  ).toBeVisible();

  await maintainer.goto("/quarantine");
  await maintainer.getByRole("link", { name: THREAD.title }).click();
  const raw = maintainer.getByText("https://helper.example.net/fix").filter({ visible: true });
  const projected = maintainer.getByText("[QUARANTINED_URL: helper[.]example[.]net]").first();
  await expect(projected).toBeVisible();
  expect((await raw.boundingBox()).x).toBeLessThan((await projected.boundingBox()).x);
  await expect(maintainer.locator("a[href*='helper.example.net']")).toHaveCount(0);

  const key = githubToken();
  writeFileSync(
    join(docs, "help-center", "deploy.md"),
    `---\ntitle: Deploying with ${key}\n---\nThe release bot uses ${key} for now.\n`,
  );
  const failed = await check();
  expect(failed.status).toBe(1);
  expect(existsSync(join(out, "admitted.jsonl"))).toBe(false);

  await maintainer.goto("/quarantine");
  await maintainer.getByRole("link", { name: "Deploying with" }).click();
  await expect(maintainer.getByText("The release bot uses").filter({ visible: true }).first()).toContainText(
    "[SECRET: ",
  );

  await maintainer.unrouteAll({ behavior: "wait" });
  const everywhere = [
    failed.stdout,
    failed.stderr,
    server.log(),
    ...responses,
    ...filesIn(out),
    ...filesIn(server.dataFolder),
  ];
  expect(everywhere.filter((text) => text.includes("The release bot uses")).length).toBeGreaterThan(1);
  expect(everywhere.filter((text) => text.includes(key.slice(4, 24)))).toEqual([]);
});
