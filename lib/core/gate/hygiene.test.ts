import { describe, expect, test } from "vitest";
import { policyText } from "../../../test/support/check.ts";
import { githubToken } from "../../../test/support/credentials.ts";
import { measure } from "../hygiene/measures.ts";
import { keyedContentHash } from "../incidents/keyed-content-hash.ts";
import { sha256, workspaceKey } from "../key.ts";
import { parsePolicy } from "../policy/parse-policy.ts";
import { fingerprintOf } from "../secrets/create-scanner.ts";
import { applyEdits } from "../trust/sanitizer/edits.ts";
import { createGate } from "./create-gate.ts";

const FOOTER = "Did this help? Write to us.";
const boilerplate = [{ text: FOOTER }];
function decide(document, hygiene = { boilerplate }, row = {}, waivers = []) {
  const policy = { ...parsePolicy(policyText({ help: { hygiene, ...row } })), denylist: ["Zed Forge"], waivers };
  const page = { id: "a", source: "help", status: "published", markers: [], text: "", metadata: {}, ...document };
  return createGate({ policy, today: "2027-01-01", key: workspaceKey("test") }).decide(page);
}

describe("boilerplate", () => {
  test.each([
    [`One.\n\n${FOOTER}\n\nTwo.`, "One.\n\nTwo."],
    [`${FOOTER}\n\nOne.\n\n${FOOTER}\n\n${FOOTER}\n`, "One.\n"],
    ["One.\r\n\r\n Did  this\r\nhelp?\u00a0Write to\tus. \r\n", "One.\r\n"],
    [`One.\n${FOOTER}\n\nTwo.`, "One.\n\nTwo."],
  ])("leaves %j", (text, left) => {
    expect(decide({ text }).admitted).toMatchObject({
      text: left,
      receipt: { content_hash: `sha256:${sha256(left)}` },
    });
  });

  test.each([
    `\`\`\`\n\n${FOOTER}\n\n\`\`\``,
    `Like so:\n\n    ${FOOTER}`,
    `<pre>\n\n${FOOTER}\n\n</pre>`,
    `Each page says\n${FOOTER}\nat its end.`,
    `Thanks. ${FOOTER}`,
  ])("stays in %j", (text) => expect(decide({ text }).admitted.text).toBe(text));

  test("leaves chunks, even when one ends inside it", () => {
    const chunks = ["One.\n\nDid this", "help? Write to us."].map((text) => ({ id: null, text, metadata: {} }));
    expect(decide({ text: `One.\n\n${FOOTER}`, chunks }).admitted.chunks).toMatchObject([{ text: "One.\n" }]);
  });

  test("hides no secret from the scan", () => {
    const text = `Use ${githubToken()} here.`;
    expect(decide({ text }, { boilerplate: [{ text }] }).hold.reason).toBe("secret_detected");
  });

  test.each([[{}], [{ origin: "public" }]])("is an edit, and the right side is what enters (%j)", (row) => {
    const text = `${FOOTER}\n\nSee https://example.net/a\n\n${FOOTER}\n${FOOTER}\n\n`;
    const { admitted, disclosure } = decide({ text }, undefined, row);
    const [{ raw, projected, edits }] = disclosure.posts;
    expect([raw, projected, applyEdits(raw, edits)]).toEqual([text, admitted.text, admitted.text]);
    expect(edits.filter(({ kind }) => kind === "boilerplate")).toHaveLength(3);
    expect(admitted.text).toMatch(/^See .*\n$/);
  });

  test.each([
    ["page", { text: `Use ${githubToken()}\n\n${FOOTER}` }],
    [
      "thread",
      {
        posts: [
          { at: "body", text: `Use ${githubToken()}\n\n${FOOTER}`, author: { login: "kim" } },
          { at: "comment:1", text: `Or ${githubToken(1)}`, author: { login: "eve" } },
        ],
      },
    ],
  ])("is out of the keyed hash of a held %s, as it was out of the receipt", (_kind, document) => {
    const key = workspaceKey("test");
    const row = { collaborators: [{ login: "kim" }] };
    const fingerprint = fingerprintOf(githubToken(), key);
    const waivers = [{ source: "help", document: "a", fingerprint, key_id: key.id, expires: "2028-01-01" }];
    const { admitted } = decide(document, undefined, row, waivers);
    expect(admitted.text).not.toContain(FOOTER);
    expect(decide(document, undefined, row).heldTextHash).toBe(keyedContentHash(admitted.receipt.content_hash, key));
  });

  test("joins no link", () => {
    const { admitted } = decide(
      { text: `[a](\n- Menu\n\n//evil.example)` },
      { boilerplate: [{ text: "- Menu" }] },
      { origin: "public" },
    );
    expect(admitted.text).not.toMatch(/Menu|evil\.example/);
  });
});

describe("quality", () => {
  test("judges what stripping left, and discloses the text", () => {
    const text = `Soon.\n\n${FOOTER}`;
    expect(decide({ text }, { boilerplate, quality: { min_words: 3 } })).toMatchObject({
      hold: { reason: "low_quality" },
      hygiene: { stripped: 1, measures: { words: 1 } },
      disclosure: { posts: [{ raw: text }] },
    });
  });

  test("lets no stranger remove a thread", () => {
    const posts = [
      { at: "body", text: "It stops on start." },
      { at: "comment:1", text: "!?!?!? a https://example.net\n".repeat(50) },
    ];
    const quality = { max_symbol_share: 0.3, max_repeated_lines: 0.3, max_link_share: 0.3 };
    expect(decide({ posts }, { quality }).hold).toBeUndefined();
  });

  test.each([
    ["返金は五営業日以内に行われます。", { words: 8 }],
    ["- [One](a/b.md)\n- [Two](https://example.com/c)", { words: 2, link_share: 1 }],
    ["go\n}\ngo\n}\nstop\nend", { repeated_lines: 0.25 }],
    ["", { words: 0, symbol_share: 0 }],
  ])("measures %j", (text, measures) => expect(measure(text)).toMatchObject(measures));
});
