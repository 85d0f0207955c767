import { expect, test } from "vitest";
import { TODAY } from "../../../test/support/check.ts";
import { tempFolder } from "../../../test/support/files.ts";
import { readInput } from "../read-input.ts";

const [home, tasks, row] = ["a", "b", "c"].map((digit) => digit.repeat(32));
const listing = "\ufeffName,Tags,Owner\nMerger,internal,Kim\n";

async function read(files) {
  const found = {};
  for await (const { document } of readInput(tempFolder(files), { today: TODAY })) {
    if (document) found[document.id] = document;
  }
  return found;
}

test.each([`Tasks ${tasks}`, "Tasks"])("a row in the folder %s is read once, with its properties", async (folder) => {
  const found = await read({
    [`Home ${home}.md`]: `# Home\n\nOwner: everyone\n\n[Tasks](Tasks%20${tasks}.csv)`,
    [`Tasks ${tasks}.csv`]: listing,
    [`Tasks ${tasks}_all.csv`]: listing,
    [`${folder}/Merger ${row}.md`]: "# Merger\r\n\r\nTags: internal, legal\r\nOwner: Kim\r\n\r\nSign in May.",
  });
  expect(Object.keys(found).sort()).toEqual([home, row]);
  expect(found[home]).toMatchObject({ source: "notion", text: "# Home\n\nOwner: everyone\n\nTasks" });
  expect(found[row]).toMatchObject({
    title: "Merger",
    status: "unknown",
    markers: ["internal", "legal"],
    metadata: { Owner: "Kim" },
    text: "# Merger\n\nSign in May.",
  });
});

test("a row keeps its status when its database's table was saved again, and is refused without one", async () => {
  const files = (table) => ({
    [`Tasks ${tasks}.csv`]: table,
    [`Tasks/Merger ${row}.md`]: "# Merger\n\nStatus: Archived\n\nSign in May.",
  });
  expect((await read(files("All tasks\n\nNAME;STATUS\nMerger;Archived\n")))[row].status).toBe("archived");
  await expect(read(files(""))).rejects.toThrow("is empty");
});

test("an HTML page leaves out the table of a database's rows", async () => {
  const page = (title, header, body) => `<header><h1 class="page-title">${title}</h1>${header}</header>${body}`;
  const tags = '<span class="selected-value">internal</span><span class="selected-value">legal</span>';
  const found = await read({
    "index.html": "<p>Workspace name: R&amp;D</p>",
    [`Home ${home}.html`]: page("Home", "", '<p>Hi</p><table class="collection-content"><tr><td>Merger</table>'),
    [`Home/Merger ${row}.html`]: page("Merger", `<table class="properties"><tr><th>Tags<td>${tags}</table>`, "Sign"),
  });
  expect(found[home]).toMatchObject({ source: "R&D", text: "# Home\n\nHi" });
  expect(found[row]).toMatchObject({ markers: ["internal", "legal"], text: "# Merger\n\nSign" });
});

test("an export among other sources claims none of them, and its listings stay out", async () => {
  const found = await read({ "help/a.md": "a", [`wiki/Home ${home}.md`]: "# Home", [`wiki/T ${tasks}.csv`]: listing });
  expect(found["a.md"]).toMatchObject({ source: "help", status: "published" });
  expect(found[`Home ${home}.md`]).toMatchObject({ source: "wiki", status: "unknown" });
  expect(found[`T ${tasks}.csv`].unreadable).toMatch(/Notion export/);
});
