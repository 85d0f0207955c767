import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { call, expect, send, test } from "./support/fixtures.ts";

test("a token is shown once with a command that works, and stops working when revoked", async ({
  admin,
  cli,
  warmCli,
  folder,
  server,
}) => {
  await admin.goto("/tokens");
  await admin.getByRole("button", { name: "Create a token" }).click();
  await admin.getByLabel("Name").fill("Nightly <b>build</b>");
  // Neither a second press nor Escape may cost the token while it is on its way.
  let answer;
  const pressed = new Promise((resolve) => (answer = resolve));
  await admin.route("**/createToken", (route) => pressed.then(() => route.continue()));
  await admin
    .locator("form")
    .last()
    .evaluate((form) => [form.requestSubmit(), form.requestSubmit()]);
  await expect(admin.getByRole("button", { name: "Cancel" })).toBeDisabled();
  await admin.keyboard.press("Escape");
  answer();
  // Nor may the second half of a double click, which can land on the button that has come meanwhile.
  await admin.getByRole("button", { name: "Done" }).hover();
  await admin.mouse.down({ clickCount: 2 });
  await admin.mouse.up({ clickCount: 2 });
  const shown = admin.getByRole("dialog").locator("code");
  await expect(shown.first()).toHaveText(/^cgt_[\w-]{43}$/);
  const [token, command] = await shown.allTextContents();
  await admin.getByRole("button", { name: "Done" }).click();
  const row = admin.getByRole("row", { name: "Nightly <b>build</b>" });
  await expect(row).toContainText("Never");

  const [setting, program, ...args] = command.split(" ");
  expect(program).toBe("corpusgate");
  mkdirSync(join(folder, "docs"));
  writeFileSync(join(folder, "docs", "hello.md"), "# Hello\n");
  const runCommand = (run) => run(args, { cwd: folder, env: Object.fromEntries([setting.split("=")]) });
  expect(await runCommand(cli)).toMatchObject({ status: 0 });
  await admin.reload();
  await expect(row).toBeVisible();
  await expect(row).not.toContainText("Never");
  expect(await admin.content()).not.toContain(token);

  await row.getByRole("button", { name: "Revoke" }).click();
  await admin.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(row).toContainText("Revoked");
  expect(await runCommand(warmCli)).toMatchObject({ status: 2 });

  await admin.goto("/audit");
  await admin.getByRole("navigation", { name: "Topic" }).getByRole("link", { name: "Tokens" }).click();
  await expect(admin.locator("tbody td:first-child")).toHaveText([
    "Revoked the token “Nightly <b>build</b>”",
    "Created the token “Nightly <b>build</b>” with policy:read and runs:write",
  ]);
  await admin.getByLabel("Search the log").fill("revoked nightly");
  await expect(admin.locator("tbody td:first-child")).toHaveText([/^Revoked/]);
  expect(server.written()).toContain("Nightly <b>build</b>");
  expect(server.written()).not.toContain(token);
});

test("the API's description is open, and leads to the same policy as the console gives", async ({
  page,
  admin,
  token,
}) => {
  const { servers, paths } = await (await page.request.get("/api/v1/openapi.json")).json();
  const { operationId, security } = paths["/policy"].get;
  expect(servers).toEqual([{ url: "/api/v1" }]);

  const scopes = security.flatMap((way) => way.token ?? []);
  const response = await send(page, operationId, {}, { authorization: `Bearer ${await token(scopes)}` });
  expect(await response.text()).toBe(await call(admin, "exportPolicy"));
});
