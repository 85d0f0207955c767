import { describe, expect, test } from "vitest";
import { connectionString, githubToken } from "../../../test/support/credentials.ts";
import { sha256, workspaceKey } from "../key.ts";
import { policySchema } from "../policy/schema.ts";
import { createGate } from "./create-gate.ts";

const row = (more) => ({ decision: "allow", owner: "docs", review_by: "2030-01-01", ...more });
const policy = policySchema.parse({
  format: 1,
  revision: 4,
  sources: {
    wiki: row({ exclude: ["private/**"] }),
    marked: row({ decision: "conditional", condition: { marker: "ok" }, review_text: true }),
    aged: row({ decision: "conditional", condition: { max_age_days: 30 } }),
    forum: row({ origin: "public" }),
    "chat/*": row({ decision: "refused" }),
  },
  roster: [{ login: "mira", tier: "owner" }],
});
const { decide } = createGate({ policy, today: "2027-01-01", key: workspaceKey("test") });
const TOKEN = githubToken();
const page = (more) => ({
  id: "a",
  source: "wiki",
  status: "published",
  markers: [],
  title: "T",
  text: "x",
  metadata: {},
  ...more,
});
const post = (at, login, text) => ({ at, text, author: { login } });
const thread = (...posts) => page({ title: undefined, text: "", posts });

test("a page of our own enters as it is, and its text is not disclosed", () => {
  const text = "See https://example.net/a\r\n<!-- note -->";
  const { admitted, disclosure } = decide(page({ text }));
  expect(admitted).toMatchObject({ text, receipt: { policy_revision: 4, content_hash: `sha256:${sha256(text)}` } });
  expect(disclosure).toEqual({ title: "T" });
});

test.each([
  [{ source: "new" }, "source_not_reviewed", []],
  [{ source: "chat/general" }, "source_refused", []],
  [{ id: `private/${TOKEN}` }, "excluded", []],
  [{ status: "restricted" }, "status_not_published", []],
  [{ status: "deleted" }, "status_not_published", []],
  [{ status: "draft" }, "status_not_published", ["title"]],
  [{ unreadable: "it is not text" }, "unreadable", ["title"]],
  [{ source: "aged", updatedOn: "2026-11-01" }, "condition_not_met", ["title"]],
  [{ source: "marked" }, "condition_not_met", ["title", "posts"]],
])("case %# is held as $1", (more, reason, disclosed) => {
  const verdict = decide(page({ title: TOKEN, text: TOKEN, markers: [TOKEN], ...more }));
  expect(verdict).toMatchObject({ hold: { reason }, findings: [] });
  expect(Object.keys(verdict.disclosure)).toEqual(disclosed);
  expect(JSON.stringify(verdict)).not.toContain(TOKEN);
});

test.each([
  ...["id", "title", "url", "text"].map((key) => [key, { [key]: TOKEN }]),
  ["a marker", { markers: [TOKEN] }],
  ["a value of metadata", { metadata: { a: [{ b: TOKEN }] } }],
  ["a key of metadata", { metadata: { [TOKEN]: {} } }],
  ["a maintainer's comment", thread(post("body", "mira", TOKEN))],
])("a secret in %s holds the document", (_place, more) => {
  const verdict = decide(page(more));
  expect(verdict.hold.reason).toBe("secret_detected");
  expect(JSON.stringify(verdict)).not.toContain(TOKEN);
});

describe("a stranger's secret", () => {
  test("costs only that post, and survives nowhere", () => {
    const { url, password } = connectionString();
    const verdict = decide(
      thread(
        post("title", "eve", url),
        post("comment:1", "sam", `try ${password}`),
        post("comment:2", "mira", "Hi\r\n# x"),
      ),
    );
    expect(verdict.findings.map(({ at }) => at)).toContain("title");
    expect(verdict.admitted.title).toBe("[text withheld]");
    expect(verdict.admitted.text).toContain("## Comment by @mira (owner)\n\nHi\r\n# x");
    expect(JSON.stringify(verdict)).not.toContain(password);
  });

  test("is found when removing hidden text would join it", () => {
    const verdict = decide(thread(post("body", "eve", `${TOKEN.slice(0, 12)}<!-- -->${TOKEN.slice(12)}`)));
    expect(verdict.findings).toHaveLength(1);
    expect(verdict.admitted.text).toContain("[text withheld]");
    expect(JSON.stringify(verdict)).not.toContain(TOKEN.slice(12));
  });

  test("costs a public page only its paragraph", () => {
    const url = "https://forum.example.net/t/1";
    const metadata = { url, site: "https://bad.net/x", note: TOKEN };
    const verdict = decide(page({ source: "forum", url, metadata, text: `one\n\nmy key:\n${TOKEN}\n\nbad.net/x` }));
    expect(verdict.admitted).toMatchObject({
      url,
      text: "one\n\n[text withheld]\n\n[QUARANTINED_URL: bad[.]net]",
      metadata: { url, site: "[QUARANTINED_URL: bad[.]net]" },
      authorTrust: "unclassified",
    });
    expect(JSON.stringify(verdict)).not.toContain(TOKEN);
  });
});

test("documents that are decided together get the verdicts that each gets alone", () => {
  const { decideAll } = createGate({ policy, today: "2027-01-01", key: workspaceKey("test") });
  const documents = [
    page({ id: "a.md", text: "Shown. <!-- hidden --> More." }),
    page({ source: "chat/general", text: TOKEN }),
    page({ id: "b.md", text: `Use ${TOKEN.slice(0, 9)}<!-- -->${TOKEN.slice(9)}` }),
    page({ id: "c.md", text: "My SSN is 536-<!-- -->90-4399." }),
    page({ source: "forum", text: "Try https://example.net/tool" }),
    page({ status: "draft" }),
  ];
  const verdicts = decideAll(documents);
  expect(verdicts).toEqual(documents.map((document) => decide(document)));
  expect(verdicts.map(({ hold }) => hold?.reason)).toEqual([
    ...[undefined, "source_refused", "secret_detected"],
    ...[undefined, undefined, "status_not_published"],
  ]);
});
