import { expect, test } from "vitest";
import { z } from "zod";
import { awsKey, githubToken, password } from "../../../test/support/credentials.ts";
import { databaseBytes } from "../../../test/support/database-bytes.ts";
import { enforce, gated, page, row, upload } from "../../../test/support/runs.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { policySchema } from "../../core/policy/schema.ts";
import { fingerprintOf } from "../../core/secrets/create-scanner.ts";
import { database, transaction } from "../db/client.ts";
import * as op from "../operations.ts";
import { acceptInvitation } from "../people/accept-invitation.ts";
import { storeRevision } from "../revisions/store-revision.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { defineCommand } from "./define.ts";
import { prose, unscreened } from "./screening.ts";

useWorkspace();

const TOKEN = githubToken();
const ROW = { decision: "refused", owner: "Docs", review_by: "2999-01-01", requires_published: true };
const SECRETS = [
  ["a token", TOKEN, `Fetch it with ${TOKEN}`],
  ["a password in a sentence", password(), `The admin password is ${password()}`],
  ["a quoted password", password(), `login with "password": "${password()}"`],
];

const echo = (input) =>
  defineCommand({ permission: "console:use", input, run: async ({ input }) => input, audit: () => null });
const wiki = (before, after) => ({
  edits: [
    {
      section: "sources",
      before: before && { name: "wiki", row: before },
      after: after && { name: "wiki", row: after },
    },
  ],
});

test("a command that says nothing refuses a secret anywhere in its input", async () => {
  const mia = await person("mia", "maintainer");
  const command = echo(
    z.object({ list: z.array(z.object({ shortName: z.string() })).optional(), any: z.unknown().optional() }),
  );
  await expect(mia.run(command, { list: [{ shortName: TOKEN }] })).rejects.toThrow(
    /^Short name holds a secret \(github/,
  );
  await expect(mia.run(command, { any: { a: [TOKEN] } })).rejects.toThrow("holds a secret");
  await expect(mia.run(command, { any: { [TOKEN]: "x" } })).rejects.toThrow(/^Any holds a secret/);
  expect(await mia.run(command, { dropped: TOKEN })).toEqual({});
});

test("a mark holds for its own field only", async () => {
  const mia = await person("mia", "maintainer");
  const text = z.string();
  const command = echo(z.object({ note: prose(text).max(99), key: unscreened(text), name: text }).partial());
  expect(await mia.run(command, { note: TOKEN, key: TOKEN })).toEqual({
    note: expect.stringMatching(/^\[SECRET/),
    key: TOKEN,
  });
  await expect(mia.run(command, { name: TOKEN })).rejects.toThrow("Name holds a secret");
});

test.each(SECRETS)("%s is stored from no form", async (_, value, text) => {
  const [ada, rex] = [await person("ada", "admin", "security"), await person("rex", "requester")];
  const { link } = await ada.run(op.invitePerson, { email: "new@example.com", roles: ["auditor"] });
  const account = { token: link.split("/").at(-1), email: "new@example.com", password: githubToken(1) };
  const file = JSON.stringify({ format: 1, sources: { wiki: { ...ROW, reason: text } } });
  for (const attempt of [
    () => ada.run(op.proposeChange, wiki(null, { ...ROW, reason: text })),
    () => ada.run(op.importPolicy, { given: { pasted: file } }),
    () => ada.run(op.createToken, { name: text, scopes: ["policy:read"] }),
    () => rex.run(op.requestSource, { source: "wiki", reason: "Refunds", owner: text }),
    () => acceptInvitation({ ...account, name: text }),
  ]) {
    await expect(attempt()).rejects.toThrow("holds a secret");
  }
  await acceptInvitation({ ...account, name: "Nia" });

  const { id } = await rex.run(op.requestSource, { source: "wiki", reason: text });
  await ada.run(op.commentOnChange, { id, comment: text });
  await ada.run(op.refuseChange, { id, version: 1, reason: text });
  await ada.run(op.openIncident, { title: text });
  await ada.run(op.changeSettings, { copies: [text] });
  await ada.run(op.exportAudit, { q: text });
  expect((await ada.run(op.exportPolicy)).body).toContain("[SECRET");
  expect(databaseBytes()).not.toContain(value);
});

test("an address is screened before it is put in lower case", async () => {
  const ada = await person("ada", "admin");
  const invite = (name) => ada.run(op.invitePerson, { email: `${name}@example.com`, roles: ["auditor"] });
  for (const secret of [awsKey(), TOKEN]) await expect(invite(secret)).rejects.toThrow("Email holds a secret");
  for (const name of ["password-reset2", "Token.Smith99", "api_key+ci"])
    expect(await invite(name)).toHaveProperty("link");
});

test("a row that has a secret already can be corrected, and a rule that matches too much can be removed", async () => {
  const sam = await person("sam", "security");
  const leaked = { ...ROW, reason: `Use ${TOKEN}` };
  const rule = { id: "wide", prefix: "sec", pattern: "[a-z_]{3,20}", confidence: "high" };
  const policy = policySchema.parse({ format: 1, revision: 1, sources: { wiki: leaked }, secret_rules: [rule] });
  await transaction((tx) => storeRevision(tx, policy));
  const edits = [...wiki(leaked, ROW).edits, { section: "secret_rules", before: rule, after: null }];
  const { id } = await sam.run(op.proposeChange, { edits });
  await sam.run(op.approveChange, { id, version: 1 });
  expect((await sam.run(op.exportPolicy)).body).not.toContain(TOKEN);
});

test.each(["finding", "incident", "waiver"])("the bare value of a known %s is stored from no form", async (kind) => {
  const [ada, rex] = [await person("ada", "admin", "security"), await person("rex", "requester")];
  const [value, key] = [password(), await loadStoredKey(database())];
  const fingerprint = fingerprintOf(value, key);
  const waiver = { source: "help", document: "a", fingerprint, key_id: key.id, reason: "Demo", expires: "2099-01-01" };
  await enforce({ help: row() }, { waivers: kind === "waiver" ? [waiver] : [] });
  if (kind === "incident") await ada.run(op.openIncident, { title: value, fingerprint });
  if (kind === "finding") {
    const leaky = page("help", "a", { text: `The admin password is ${value}` });
    await upload(await pipeline("ci", "runs:write"), await gated([leaky]));
  }

  const text = `Is (${value}) still in use?`;
  await expect(ada.run(op.createToken, { name: value, scopes: ["policy:read"] })).rejects.toThrow("holds a secret");
  await expect(ada.run(op.proposeChange, wiki(null, { ...ROW, reason: text }))).rejects.toThrow("holds a secret");
  const { id } = await rex.run(op.requestSource, { source: "wiki", reason: text });
  await ada.run(op.commentOnChange, { id, comment: text });
  await ada.run(op.refuseChange, { id, version: 1, reason: text });
  expect((await ada.run(op.exportPolicy)).body).toContain("Is ([SECRET: known-value]) still in use?");
  expect(databaseBytes()).not.toContain(value);

  const long = Array.from({ length: 2000 }, (_, at) => `${at}-a-b-c-d-e-f-${at}`).join(" ");
  expect(await ada.run(echo(prose(z.string())), `${long} ${value}`)).not.toContain(value);
});
