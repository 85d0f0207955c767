import { join } from "node:path";
import { expect } from "vitest";
import { readJsonLines, tempFolder, toJsonLines } from "../support/files.ts";
import { useCappedCli } from "./capped-cli.ts";
import { limitTests, past, sparse, times, writeInput } from "./harness.ts";
import { confluence, docx, nested, pdf, pdfBomb, POLICY, wiki } from "./inputs.ts";
import { MB } from "./stated.ts";

const runCapped = useCappedCli();

/** Each input has one good document, which comes last and must still enter. */
const limit = limitTests(async ({ files, held, says, capMb }) => {
  const folder = tempFolder({ "p.yaml": POLICY });
  writeInput(join(folder, "in"), files);
  const args = ["check", "in", "--source", "help", "--policy", "p.yaml", "--out", "out"];
  expect(await runCapped(folder, args, { capMb })).toMatchObject({ status: 0 });

  const detail = expect.stringMatching(new RegExp(says));
  const entries = held.map((id) => ({ doc_id: id, reason: "unreadable", detail }));
  expect(readJsonLines(join(folder, "out/quarantine.jsonl"))).toMatchObject(entries);
  expect(readJsonLines(join(folder, "out/admitted.jsonl"))).toHaveLength(1);
});

const pages = (files, says, good = { "z.md": "Fine." }) => ({
  files: { ...files, ...good },
  held: Object.keys(files).sort(),
  says,
});
const confluencePage = (markup, says) => ({ files: { "a.json": confluence(markup, "Fine.") }, held: ["0"], says });
const article = (text, says) => ({ files: { "a.xml": wiki(text, "Fine.") }, held: ["P0"], says });

limit("A Markdown, text, HTML, PDF, office or CSV file", (bytes) => {
  const ofSize = (size) => () => {
    const files = ["md", "txt", "html", "pdf", "docx", "csv"].map((kind) => [`a.${kind}`, sparse("a", size)]);
    return pages(Object.fromEntries(files), `limit of ${bytes / MB} MB`);
  };
  return { "just past": ofSize(past(bytes)), "far past": ofSize(1000 * bytes) };
});

limit("Front matter", (characters, levels) => ({
  long: () => pages({ "a.md": `---\na: ${"a".repeat(past(characters))}\n---\n` }, `limit of ${characters} `),
  deep() {
    const value = nested(past(levels));
    const files = {
      "a.md": `---\na: ${value}\n---\n`,
      "b.md": `+++\na = ${value}\n+++\n`,
      "c.md": `{"a": ${value}}\n`,
    };
    return pages(files, `limit of ${levels} levels`);
  },
  "too deep to parse, or an alias bomb"() {
    const aliases = times(40, (index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}]\n`).join("");
    const files = { "a.md": `---\na: ${nested(characters / 3)}\n---\n`, "b.md": `---\na0: &a0 [a]\n${aliases}---\n` };
    return pages(files, "front matter is not valid YAML");
  },
}));

limit("A page of HTML, Confluence or MediaWiki", (elements, levels) => {
  const [wide, deep] = [`limit of ${elements} elements`, `limit of ${levels} levels`];
  return {
    "wide HTML": () => pages({ "a.html": "<p>a</p>".repeat(15 * elements) }, wide),
    "deep HTML": () => pages({ "a.html": "<div>".repeat(past(levels)), "b.html": "<x>".repeat(1e6) }, deep),
    "a wide Confluence page": () => confluencePage("<p>a</p>".repeat(past(elements)), wide),
    "a deep Confluence page": () => confluencePage("<ac:layout>".repeat(1e6), deep),
    "a wide article": () => article("**********a\n\n".repeat(elements / 5), wide),
  };
});

limit("An HTML page's linked style sheets; a table's cells", (sheets, cells) => ({
  sheets: () =>
    pages(
      { "a.html": times(past(sheets), (at) => `<link rel=stylesheet href=${at}.css>`).join("") },
      `limit of ${sheets} style`,
    ),
  cells: () =>
    pages({ "a.html": `<table>${"<tr><td colspan=1000>a".repeat(past(cells / 1000))}` }, `limit of ${cells} cells`),
}));

limit("A PDF", (count) => ({
  long: () => pages({ "a.pdf": pdf(past(count)) }, `limit of ${count} pages`),
}));

limit("An office file, unpacked, with the files in it", (bytes, levels) => ({
  deep: () => pages({ "a.docx": docx("<w:sdt>".repeat(past(levels))) }, `limit of ${levels} levels`),
  "a bomb": () =>
    pages({ "a.docx": docx("", { "word/footer1.xml": Buffer.alloc(past(bytes), " ") }) }, `limit of ${bytes / MB} MB`),
}));

limit("A MediaWiki article", (characters) => ({
  long: () => article("a".repeat(past(characters)), `limit of ${characters} `),
}));

limit("The chunks of one document", (bytes) => ({
  many() {
    const chunk = (source, text) => ({ page_content: text, metadata: { source } });
    // A chunk's text waits on disk twice, as the chunk's and as the document's.
    const chunks = times(past(bytes / MB / 2), () => chunk("a", "word".repeat(MB / 4)));
    return {
      files: { "a.jsonl": toJsonLines([...chunks, chunk("b", "Fine.")]) },
      held: ["a"],
      says: `limit of ${bytes / MB} MB`,
    };
  },
}));

limit("Memory to convert one document", (bytes) => ({
  // The process is ended within moments of the limit, in which it can grow some more.
  "a PDF bomb": () => ({
    ...pages({ "a.pdf": pdfBomb() }, `limit of ${bytes / MB} MB of memory`, { "z.html": "<p>Fine." }),
    capMb: (1.5 * bytes) / MB,
  }),
}));
