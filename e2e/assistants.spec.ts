import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toJsonLines } from "../test/support/files.ts";
import { allow, call, expect, navigate, test } from "./support/fixtures.ts";

test("a second assistant is added, asks for a source, and gets its own policy", async ({
  admin,
  signedInAs,
  token,
  warmCli,
  folder,
  server,
}) => {
  await allow(admin, "wiki");
  const staffToken = await token(["policy:read", "runs:write"]);
  const dialog = admin.getByRole("dialog");
  const switcher = admin.getByRole("banner").getByLabel("Assistant");

  await admin.goto("/sources?assistant=left-over");
  await expect(admin).toHaveURL(/\/sources$/);
  await expect(switcher).toHaveCount(0);
  await admin.getByRole("button", { name: "Add an assistant" }).click();
  await dialog.getByLabel("New assistant’s name").fill("support");
  await dialog.getByLabel("Present assistant’s name").fill("staff");
  await dialog.getByRole("button", { name: "Propose change" }).click();
  await expect(admin.getByRole("heading", { name: "Add the assistant support" })).toBeVisible();
  await expect(switcher).toHaveValue("staff");

  const requester = await signedInAs("requester");
  await requester.goto("/sources?assistant=support");
  await requester.getByRole("button", { name: "Request wiki" }).click();
  await requester.getByLabel("Why does the assistant need it?").fill("Customers ask about it.");
  await requester.getByRole("button", { name: "Send request" }).click();
  await expect(requester.getByRole("heading", { name: "Request for wiki (support)" })).toBeVisible();

  await admin.goto(new URL(requester.url()).pathname);
  await expect(switcher).toHaveValue("support");
  await admin.getByLabel("Allow on a condition").check();
  await admin.getByLabel("Marker").fill("external_ok");
  await admin.getByRole("button", { name: "Allow on a condition" }).click();
  await expect(admin.getByText("Allowed on a condition")).toBeVisible();

  await admin.goto("/sources");
  await expect(admin).toHaveURL(/assistant=support/);
  await expect(admin.getByRole("row", { name: "wiki" })).toContainText(/Conditional.*staff\s*Allowed/);
  await switcher.selectOption("staff");
  await expect(admin.getByRole("row", { name: "wiki" })).toContainText(/Allowed.*support\s*Conditional/);

  await navigate(admin, "Tokens");
  await admin.getByRole("button", { name: "Create a token" }).click();
  await dialog.getByLabel("Name").fill("Support build");
  await dialog.getByLabel("For the assistant").selectOption("support");
  await dialog.getByRole("button", { name: "Create token" }).click();
  const supportToken = await dialog.locator("code").first().textContent();

  const page = (id, markers) => ({ source_space: "wiki", id, status: "published", text: `About ${id}.`, markers });
  writeFileSync(join(folder, "in.jsonl"), toJsonLines([page("a", []), page("b", ["external_ok"])]));
  const check = (CORPUSGATE_TOKEN, out, ...flags) =>
    warmCli(["check", "in.jsonl", "--console", server.url, "--out", out, "--index", out, ...flags], {
      cwd: folder,
      env: { CORPUSGATE_TOKEN },
    });
  const admitted = (out) =>
    readFileSync(join(folder, out, "admitted.jsonl"), "utf8")
      .trim()
      .split("\n").length;
  expect(await check(staffToken, "staff")).toMatchObject({ status: 0 });
  expect(await check(supportToken, "support", "--assistant", "support")).toMatchObject({ status: 0 });
  expect([admitted("staff"), admitted("support")]).toEqual([2, 1]);
  expect(await check(supportToken, "wrong", "--assistant", "staff")).toMatchObject({ status: 2 });

  await admin.goto("/sources?assistant=staff");
  await admin.getByRole("button", { name: "Edit wiki" }).click();
  await dialog.getByLabel("For support").selectOption("remove");
  await dialog.getByRole("button", { name: "Propose change" }).click();
  await expect(admin.getByRole("heading", { name: "Remove wiki for support" })).toBeVisible();
  expect((await call(admin, "getPolicy")).sources.wiki.assistants).toEqual({ staff: {} });

  await call(admin, "removeAssistant", { name: "support" });
  await requester.goto("/sources");
  await expect(requester.getByRole("row", { name: "wiki" })).toContainText("Allowed");
});
