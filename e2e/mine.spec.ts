import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { record } from "../test/support/check.ts";
import { githubToken } from "../test/support/credentials.ts";
import { toJsonLines, writeFiles } from "../test/support/files.ts";
import { allow, expect, test } from "./support/fixtures.ts";

test("a refused archive is mined, a page is written, and no passage reaches the console", async ({
  admin,
  signedInAs,
  token,
  warmCli,
  server,
  folder,
  page,
}) => {
  await allow(admin, "slack/*", { decision: "refused", reason: "Chat is not reviewed." });

  const question = "How do I rotate the broker certificate?";
  const text = `We rotated the broker certificates with quokkactl <img src=x>.\nIt signs in with ${githubToken()}.`;
  writeFiles(folder, {
    "chat.jsonl": toJsonLines([record("thread-numbat", { source_space: "slack/ops", title: "Wombat outage", text })]),
    "asked.csv": `Count;Question\r\n9;${question}\r\n4;Who approves travel?\r\n1;Why is ${githubToken(1)} refused?\r\n`,
  });
  const env = { CORPUSGATE_TOKEN: await token(["policy:read", "tasks:write"]) };
  const mine = () =>
    warmCli(["mine", "chat.jsonl", "--questions", "asked.csv", "--console", server.url], { env, cwd: folder });
  expect(await mine()).toMatchObject({ status: 0, stdout: expect.stringContaining("3 new writing tasks") });

  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  await expect(page.getByRole("figure")).toContainText(/slack\/ops.*quokkactl <img src=x>/);
  await expect(page.getByRole("figure")).toContainText("[SECRET: github-token]");

  const requester = await signedInAs("requester");
  await requester.goto("/tasks");
  await requester.getByRole("button", { name: `Take it: ${question}` }).click();
  await expect(requester.getByRole("cell", { name: "Requester" })).toBeVisible();
  await requester.getByRole("button", { name: `Assign or publish: ${question}` }).click();
  await requester.getByLabel("Address of the page").fill("https://docs.example.com/brokers");
  await requester.getByRole("button", { name: "Save" }).click();
  await expect(requester.getByRole("link", { name: "https://docs.example.com/brokers" })).toBeVisible();
  expect((await mine()).stdout).toContain("0 new writing tasks");

  await requester.goto("/sources");
  await requester.getByRole("link", { name: "3 asked, 1 with a lead, 1 written" }).click();
  await expect(requester.getByRole("link", { name: "Not taken" })).toBeVisible();
  await requester.getByRole("link", { name: "Not taken" }).click();
  await expect(requester).toHaveURL(/source=slack.*show=open/);
  await expect(requester.getByRole("row")).toHaveCount(3);

  await admin.goto("/tasks");
  await admin.getByRole("button", { name: "Delete: Who approves travel?" }).click();
  await admin.getByRole("button", { name: "Delete task" }).click();
  await expect(admin.getByText("2 asked")).toBeVisible();

  expect(server.written()).toContain(question);
  for (const kept of ["quokkactl", "Wombat", "numbat", githubToken(), githubToken(1)])
    expect(server.written()).not.toContain(kept);
});
