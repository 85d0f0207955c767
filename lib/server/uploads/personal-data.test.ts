import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { record, thread } from "../../../test/support/check.ts";
import { connected } from "../../../test/support/connected.ts";
import { githubToken } from "../../../test/support/credentials.ts";
import { databaseBytes } from "../../../test/support/database-bytes.ts";
import { enforce, row } from "../../../test/support/runs.ts";
import { useWorkspace } from "../../../test/support/workspace.ts";
import { summarize } from "../../cli/check/summary.ts";
import { createChunkJudge } from "../../core/chunks/judge-chunk.ts";
import { dayOf } from "../../core/dates.ts";
import { database } from "../db/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

useWorkspace();

const all = (action) => ({ card: action, email: action, bank_account: action, phone: action });
/** Each value, with a part of it that no output may hold. */
const VALUES = [
  [["4539", "1488", "0343", "6467"].join(" "), /0343.?6467/],
  [["4539", "1488", "0343", "6467"].join(""), /0343.?6467/],
  ["quillon.vasker@fastmail.com", /vasker/],
  [["GB94", "BARC", "1020", "1530", "0934", "59"].join(" "), /1530.?0934/],
  ["+44 20 7946 0958", /7946.?0958/],
];
const PLACES = [
  (value, id) => ({ id: `${id}/${value}/a.md` }),
  (value) => ({ title: `About ${value}` }),
  (value) => ({ url: `https://example.com/find?q=${encodeURIComponent(value)}` }),
  (value) => ({ markers: [value] }),
  (value) => ({ text: `Use ${value} for this.` }),
  (value, id) => ({ id: `${id}.md`, text: `Shown.\n\n<!-- ${value} -->\n\nShown too.` }),
  (value) => ({ text: `Use ${value} with ${githubToken()} here.` }),
  (value) => ({ metadata: { [value]: "a key" } }),
  (value) => ({ metadata: { nested: [{ deep: Number(value) || value }] } }),
];
const planted = fc.record({
  value: fc.constantFrom(...VALUES.map(([value]) => value)),
  places: fc.subarray(PLACES, { minLength: 1 }),
  source_space: fc.constantFrom("help", "strict", "forum", "unlisted"),
  status: fc.constantFrom("published", "published", "draft", "restricted"),
});

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));

test("a masked value is in no file of a run, and not in the console's database", { timeout: 120_000 }, async () => {
  await enforce({
    help: row({ personal_data: all("mask"), review_text: true }),
    strict: row({ personal_data: all("hold") }),
    forum: row({ personal_data: all("mask"), origin: "public" }),
    "github/acme/widget": row({ personal_data: all("mask") }),
  });
  const ci = await connected("ci");
  const property = fc.asyncProperty(fc.array(planted, { minLength: 40, maxLength: 40 }), async (plants) => {
    const records = plants
      // Without a row, only cards and national ids are masked.
      .filter(({ value, source_space }) => source_space !== "unlisted" || value.startsWith("4"))
      .map(({ value, places, ...facts }, n) =>
        Object.assign(record(`p${n}`, facts), ...places.map((place) => place(value, `p${n}`))),
      );
    const comments = VALUES.map(([value]) => `Mine is ${value}.`);
    // Without its secrets the build passes, and writes admitted.jsonl.
    for (const given of [records, records.filter(({ text }) => !text.includes(githubToken()))]) {
      const report = await ci.check([...given, thread(1, comments)]);
      const outputs = [...filesIn(ci.folder.out), ...summarize(report, { out: "out" }), databaseBytes()].join("\n");
      expect(outputs).toContain("Masked personal data: ");
      for (const [, part] of VALUES) {
        const at = outputs.search(new RegExp(part.source));
        expect(at, outputs.slice(Math.max(0, at - 80), at + 20)).toBe(-1);
      }
    }
  });
  await fc.assert(property, { numRuns: 3, endOnFailure: true });
});

test("once an id is masked, an audit finds the unmasked one, and it leaves the index", async () => {
  const [email] = VALUES[2];
  const records = [record(email, { text: `Ask ${email}.` })];
  await enforce({ help: row() });
  const ci = await connected("ci");
  await ci.check(records);
  await ci.confirm();
  await enforce({ help: row({ personal_data: { email: "mask" } }) });
  await ci.check(records);
  expect(ci.folder.purges()).toEqual([`help/${email} personal_data`]);

  const [{ id, text }] = ci.folder.lines("admitted");
  const judge = createChunkJudge({ policy: await loadStoredPolicy(database()), key: ci.key, today: dayOf(new Date()) });
  const old = judge({ source: "help", id: email, text: records[0].text, labels: {}, hash: "h" });
  expect(old).toMatchObject({ id, problems: ["personal_data"], personalData: { email: 1 } });
  expect(judge({ source: "help", id, text, labels: { id }, hash: "h" }).problems).toEqual([]);
});
