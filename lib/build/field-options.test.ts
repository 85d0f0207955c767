import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { pipeline, policyText, record, TODAY } from "../../test/support/check.ts";
import { tempFolder } from "../../test/support/files.ts";
import { workspaceKey } from "../core/key.ts";
import { parsePolicy } from "../core/policy/parse-policy.ts";
import { gateBatch } from "./gate-batch.ts";
import { runSurvey } from "./run-survey.ts";

const tableOf = (csv) => ({ inputs: [join(tempFolder({ "faq.csv": csv }), "faq.csv")], source: "help" });

async function admitted(records, options = {}) {
  const { check, lines } = pipeline();
  await check(records, options);
  return lines("admitted").map(({ id }) => id);
}

describe("a record's marks", () => {
  const marks = [
    { tags: ["confidential"] },
    { tags: [{ name: "Confidential" }] },
    { tags: "billing|confidential" },
    { confidential: true },
    { visibility: "private" },
    { draft: true },
    { deleted: true },
    { publish_date: "2099-01-01" },
    { metadata: { private: true } },
    { metadata: { confidential: true } },
  ];
  const records = [record("in", { draft: false, deleted: 0 }), ...marks.map((more, at) => record(`out${at}`, more))];

  it.each([[undefined], [{ text: "text" }], [{ id: "id" }], [{ markers: "tags" }]])(
    "hold it with the options %j",
    async (fields) => expect(await admitted(records, { fields })).toEqual(["in"]),
  );

  it("count beside a nested text and in a status of any shape, and the text is none", async () => {
    const answers = [
      record("in", { a: { draft: "Text." }, state: "published" }),
      record("b", { a: { draft: "Text.", visibility: "private" }, state: "published" }),
      record("c", { a: { draft: "Text." }, state: { name: "Draft" } }),
      record("d", { a: { draft: "Text." }, state: "published", status: "deleted" }),
    ];
    const rows = { help: { statuses: ["published", "unknown"] } };
    expect(await admitted(answers, { rows, fields: { text: "a.draft", status: "state" } })).toEqual(["in"]);
  });

  it("stop the run where the named markers have a shape that is not known", async () => {
    const one = record("a", { flags: [{ slug: "confidential" }] });
    await expect(admitted([one], { fields: { markers: "flags" } })).rejects.toThrow("must be a list of text");
  });

  it("count in a table", async () => {
    const rows = [
      "in,A,published,,,",
      "b,B,published,a|confidential,,",
      "c,C,published,,Private,",
      "d,D,published,,,1",
    ];
    const table = tableOf(["id,Answer,status,Tags,Visibility,Draft", ...rows].join("\n"));
    expect(await admitted([], { ...table, fields: { text: "answer" } })).toEqual(["in"]);
  });
});

describe("a mistyped option", () => {
  const csv = "id,Answer,State\na,Soon,Draft";

  it.each([
    [{ text: "answer", status: "stat" }, 'has no column "stat", which --status-field names'],
    [{ text: "answer", markers: "tags" }, 'has no column "tags", which --markers-field names'],
    [{ text: "answr", status: "state" }, 'has no column "answr", which --text-field names'],
    [{ status: "state" }, "until --text-field names its column of text"],
  ])("stops the check and the survey of a table: %j", async (fields, problem) => {
    const message = `${problem}; its columns are id, Answer, State`;
    await expect(admitted([], { ...tableOf(csv), fields })).rejects.toThrow(message);
    const policy = parsePolicy(policyText({}));
    const key = workspaceKey("test");
    await expect(runSurvey({ ...tableOf(csv), fields, policy, today: TODAY, key })).rejects.toThrow(message);
  });

  it.each([[record("a", { flags: [] })], [{ page_content: "Hi", metadata: { source_space: "help", flags: [] } }]])(
    "stops the check of %j",
    async (one) => {
      await expect(admitted([one], { fields: { markers: "flag" } })).rejects.toThrow(
        /no record has the field "flag", which --markers-field names; their fields are .*flags/,
      );
    },
  );

  it("is not assumed where only the middle of a long file has the field, or the file is empty", async () => {
    const long = (at) => record(`r${at}`, { text: "Word. ".repeat(2000), ...(at === 30 && { flags: "confidential" }) });
    const records = Array.from({ length: 80 }, (_, at) => long(at));
    expect(await admitted(records, { fields: { markers: "flags" } })).toHaveLength(79);
    expect(await admitted([], { fields: { markers: "flags" } })).toEqual([]);
  });
});

describe("a batch's fields", () => {
  const options = { policy: parsePolicy(policyText({ help: {} })), today: TODAY, key: workspaceKey("test") };
  const marked = { flags: ["confidential"], page: { flags: ["confidential"] } };
  const chunk = { page_content: "Hi", metadata: { source_space: "help", status: "published", ...marked } };

  it.each(["flag", "flgas", "flaggs", "flogs", "page.flag", "pgae.flags"])("refuse the mistyped %s", (markers) => {
    for (const one of [record("a", marked), chunk]) {
      expect(() => gateBatch([one], { ...options, fields: { markers } })).toThrow(
        /has "(page\.)?flags", and no document has the field/,
      );
    }
  });

  it("refuse an option that does not exist", () => {
    expect(() => gateBatch([chunk], { ...options, fields: { marker: "flags" } })).toThrow("fields.marker");
  });

  it("admit documents that only lack the field, with a warning if all do", () => {
    const gate = (...records) => gateBatch(records, { ...options, fields: { markers: "flags" } });
    expect(gate(record("a"))).toMatchObject({ admitted: [{ id: "a" }], warnings: [{ code: "field_missing" }] });
    expect(gate(record("a", { flag: 2 }), record("b", marked))).toMatchObject({
      admitted: [{ id: "a" }],
      warnings: [],
    });
  });
});
