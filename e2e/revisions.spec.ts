import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../test/support/files.ts";
import { signer } from "../test/support/signing.ts";
import { call, enact, expect, send, test } from "./support/fixtures.ts";

const POLICY = "format: 1\nsources:\n  handbook: { decision: allow, owner: hr@example.com, review_by: 2099-01-01 }\n";

test("gates follow signed revisions through a rotation and a rollback, and the log of it verifies", async ({
  admin,
  signedInAs,
  token,
  cli,
  warmCli,
  folder,
  server,
}) => {
  test.slow();
  writeFiles(folder, { "handbook/leave.md": "# Leave\n\nAsk two weeks ahead.\n" });
  const maintainer = await signedInAs("maintainer");
  await enact(admin, await call(maintainer, "importPolicy", { given: { pasted: POLICY } }));
  const env = { CORPUSGATE_TOKEN: await token(["policy:read", "runs:write"]) };
  const check = (...args) => warmCli(["check", "handbook", "--out", "out", ...args], { cwd: folder, env });
  const pull = (...args) => check("--console", server.url, ...args);
  const ended = (status, words) => ({ status, [status === 2 ? "stderr" : "stdout"]: expect.stringContaining(words) });

  await admin.goto("/revisions");
  const shownKey = admin.getByRole("region", { name: "Public key" }).locator("code.select-all");
  const firstKey = await shownKey.textContent();
  const file = await call(admin, "exportPolicy");
  writeFiles(folder, { "crlf.yaml": file.replaceAll("\n", "\r\n"), "changed.yaml": file.replace("2099", "2199") });
  const offline = (name) => check("--policy", name, "--public-key", firstKey);
  expect(await offline("changed.yaml")).toMatchObject(ended(2, "has been changed"));
  expect(await pull("--public-key", signer().publicKey)).toMatchObject(ended(2, "another key"));
  expect(existsSync(join(folder, "out"))).toBe(false);
  expect(await offline("crlf.yaml")).toMatchObject(ended(0, "revision 1"));
  expect(await pull()).toMatchObject(ended(0, "revision 1"));
  expect(await pull("--revision", "0")).toMatchObject(ended(2, "older than revision 1"));

  expect((await send(maintainer, "rotateSigningKey", { retire: firstKey })).status()).toBe(403);
  await admin.getByRole("button", { name: "Rotate the key" }).click();
  await admin.getByRole("button", { name: "Rotate", exact: true }).click();
  await expect(shownKey).not.toHaveText(firstKey);
  await expect(admin.getByRole("group", { name: "Pipelines" })).toContainText("1 revision behind");
  expect(await pull()).toMatchObject(ended(0, "revision 2"));
  expect(await pull("--revision", "1", "--public-key", firstKey)).toMatchObject(ended(2, "another key"));
  await admin.goto("/revisions");
  await expect(admin.getByRole("row", { name: "pipeline 1" })).toContainText("Up to date");

  await maintainer.goto("/revisions/compare");
  await maintainer.getByLabel("From revision").fill("0");
  await maintainer.getByRole("button", { name: "Compare" }).click();
  await expect(maintainer.getByRole("main").getByRole("listitem")).toContainText("handbook");
  await maintainer.getByRole("button", { name: "Roll back to revision 0" }).click();
  await maintainer.getByRole("button", { name: "Propose change" }).click();
  await expect(maintainer).toHaveURL(/\/changes\/\d+/);
  expect(await call(admin, "exportPolicy")).toContain("revision: 2");

  const download = async (format) => {
    const started = admin.waitForEvent("download");
    await admin.getByRole("link", { name: `Export ${format}` }).click();
    await (await started).saveAs(join(folder, format));
    return readFileSync(join(folder, format), "utf8");
  };
  expect((await send(maintainer, "exportAudit")).status()).toBe(403);
  await admin.goto("/audit?topic=policy");
  await admin.getByLabel("Person").selectOption("maintainer@example.com");
  await expect(admin.locator("tbody tr")).toHaveText([/Roll back to revision 0/, /Import a policy file/]);
  await admin.getByLabel("From", { exact: true }).fill("2020-01-01");
  await expect(admin).toHaveURL(/person=maintainer.*from=2020-01-01/);
  expect((await download("CSV")).trim().split("\r\n")).toHaveLength(3);

  await admin.goto("/audit");
  await expect(admin.locator("tbody")).toContainText("Rotated the signing key");
  const log = await download("JSON");
  await admin.reload();
  const head = (await admin.locator("code", { hasText: "--head" }).textContent()).split(" ").at(-1);
  const verify = (run, ...args) => run(["audit", "verify", "--head", head, ...args], { cwd: folder, env });
  expect(await verify(warmCli, "JSON")).toMatchObject(ended(0, "includes the noted head"));
  expect(await verify(cli, "--data", server.dataFolder)).toMatchObject(ended(0, "includes the noted head"));
  expect(await verify(cli, "--data", folder)).toMatchObject(ended(2, "does not exist"));
  writeFileSync(join(folder, "JSON"), log.replace("admin@", "nobody@"));
  expect(await verify(warmCli, "JSON")).toMatchObject(ended(1, "Entry 1 has been altered"));
});
