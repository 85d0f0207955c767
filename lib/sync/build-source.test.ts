import { cpSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { clientOf } from "../../test/support/api.ts";
import { policyText, record } from "../../test/support/check.ts";
import { githubToken, presignedAddress, randomText } from "../../test/support/credentials.ts";
import { contentsOf, readJsonLines, tempFolder, toJsonLines } from "../../test/support/files.ts";
import { memorySource } from "../../test/support/memory-source.ts";
import { enforce } from "../../test/support/runs.ts";
import { breakingOff, dice, synced } from "../../test/support/synced.ts";
import { pipeline, useWorkspace } from "../../test/support/workspace.ts";
import { workspaceKey } from "../core/key.ts";
import { parsePolicy } from "../core/policy/parse-policy.ts";
import { database } from "../server/db/client.ts";
import { loadStoredPolicy } from "../server/revisions/load-policy.ts";

const under = (rows, rest = {}) => ({
  policy: parsePolicy(JSON.stringify({ ...JSON.parse(policyText(rows)), ...rest })),
});
const codes = (notices) => notices.map(({ code }) => code);
const ids = (run) => Object.keys(run.digests()).sort();
const asked = (source) => source.fetches.splice(0).flat();
const prose = (seed) => Array.from({ length: 80 }, (_, at) => randomText(6, `${seed}/${at}`, "aeioulmnrst")).join(" ");

async function started(count, options) {
  const [run, wiki] = [synced(), memorySource("wiki", count)];
  await run.sync(wiki, options);
  asked(wiki);
  return { run, wiki };
}

describe("a listed source", () => {
  test("fetches in batches, and then only what changed or the destination lacks", async () => {
    const [run, wiki] = [synced(), memorySource("wiki", 120)];
    await run.sync(wiki);
    expect(wiki.fetches.splice(0).map((batch) => batch.length)).toEqual([100, 20]);
    wiki.set("p1", { text: "New words." });
    wiki.set("p2", { markers: ["faq"] });
    wiki.set("p3", { status: "restricted" });
    wiki.set("p4", { status: "draft", text: "Not ready." });
    wiki.pages.delete("p5");
    run.destination.documents.delete("wiki/p6");
    run.destination.documents.get("wiki/p7").digest = "another";
    const result = await run.sync(wiki);
    expect(asked(wiki)).toEqual(["p1", "p2", "p6", "p7"]);
    expect(result).toMatchObject({ fetched: 4, removed: 3, lacking: 0 });
    expect(result.report.counts).toMatchObject({ read: 119, admitted: 117 });
  });

  test("fetches what a change of policy or key touches, and nothing else", async () => {
    const { run, wiki } = await started(3);
    const fetchedUnder = async (options) => (await run.sync(wiki, options)).fetched;
    const others = { revision: 9, denylist: ["Globex"] };
    expect(await fetchedUnder(under({ wiki: { owner: "new@example.com" }, help: {} }, others))).toBe(0);
    expect(await fetchedUnder(under({ wiki: { exclude: ["p0"] } }))).toBe(0);
    expect(ids(run)).toEqual(["p1", "p2"]);
    expect(await fetchedUnder(under({ wiki: {} }))).toBe(1);
    expect(await fetchedUnder(under({ wiki: { origin: "public" } }))).toBe(3);
    expect(await fetchedUnder(under({ wiki: { origin: "public" } }, others))).toBe(3);
    expect(await fetchedUnder({ ...under({ wiki: { origin: "public" } }, others), key: workspaceKey("new") })).toBe(3);
    expect(await fetchedUnder(under({ wiki: { decision: "refused" } }))).toBe(0);
    expect(ids(run)).toEqual([]);
  });

  test("keeps failing for a secret, which is not stored, until it is waived, and again once that expires", async () => {
    const { run, wiki } = await started(3);
    wiki.set("p0", { text: `Log in with ${githubToken()} at the portal.`, title: "Logging in" });
    await run.sync(wiki);
    const { report, fetched } = await run.sync(wiki);
    expect([codes(report.failures), fetched, ids(run)]).toEqual([["secret_detected"], 0, ["p1", "p2"]]);
    expect(JSON.stringify(contentsOf(run.out))).not.toMatch(new RegExp(`${githubToken()}|portal|Logging|body of`));

    const waiver = { source: "wiki", document: "p0", reason: "Revoked", expires: "2027-02-10", key_id: report.key_id };
    const waived = under({ wiki: {} }, { waivers: [{ ...waiver, fingerprint: report.findings[0].fingerprint }] });
    expect(await run.sync(wiki, waived)).toMatchObject({ fetched: 1, added: 1 });
    expect(await run.sync(wiki, { ...waived, today: "2027-02-11" })).toMatchObject({ fetched: 1, removed: 1 });
  });

  test("admits a page once its presigned address has expired", async () => {
    const [run, wiki] = [synced(), memorySource("wiki", 2)];
    wiki.set("p0", { text: `The report is at ${presignedAddress("2027-02-09", 86_400)}` });
    await run.sync(wiki, { today: "2027-02-10" });
    expect(ids(run)).toEqual(["p1"]);
    await run.sync(wiki, { today: "2027-02-11" });
    expect(ids(run)).toEqual(["p0", "p1"]);
  });

  test("fetches nothing twice while its build is bound to fail, and delivers all once it passes", async () => {
    const [run, wiki] = [synced(), memorySource("wiki", 3)];
    wiki.set("p0", { text: `Log in with ${githubToken()}` });
    await run.sync(wiki);
    expect(await run.sync(wiki)).toMatchObject({ fetched: 0, report: { ok: false, counts: { admitted: 2 } } });
    wiki.set("p0", { text: "Log in." });
    expect(await run.sync(wiki, under({ wiki: { review_by: "2027-01-31" } }))).toMatchObject({ fetched: 1, added: 0 });
    expect(await run.sync(wiki)).toMatchObject({ fetched: 3, added: 3 });
  });

  test("fetches a page again whose attachment could not be read", async () => {
    const [run, wiki] = [synced(), memorySource("wiki", 1)];
    const withLog = (bytes) => ({
      ...wiki,
      async *fetch(documents) {
        for await (const reading of wiki.fetch(documents)) yield { ...reading, embedded: [{ name: "run.log", bytes }] };
      },
    });
    await run.sync(withLog(() => Promise.reject(new Error("the download broke off"))));
    expect(ids(run)).toEqual(["p0"]);
    await run.sync(withLog(() => Buffer.from(githubToken())));
    expect(ids(run)).toEqual([]);
  });

  test("does not remember what a fetch found in passing", async () => {
    const [run, wiki] = [synced(), memorySource("wiki", 2)];
    async function* fetch(documents) {
      for await (const { document, ...rest } of wiki.fetch(documents)) {
        yield {
          ...rest,
          document: { ...document, ...(document.id === "p0" ? { status: "restricted" } : { unreadable: "timed out" }) },
        };
      }
    }
    await run.sync({ ...wiki, fetch });
    expect(ids(run)).toEqual([]);
    await run.sync(wiki);
    expect(ids(run)).toEqual(["p0", "p1"]);
  });

  test("purges nothing for absence when its listing breaks off, but removes what it saw restricted", async () => {
    const { run, wiki } = await started(5);
    wiki.set("p0", { status: "restricted" });
    wiki.pages.delete("p1");
    const result = await run.sync(breakingOff(wiki, "list", 2), { confirmVanished: ["wiki"] });
    expect(result.report.failures).toMatchObject([{ message: "wiki: not read to its end: the connection broke" }]);
    expect([result.listing.isWhole("wiki"), ids(run)]).toEqual([false, ["p1", "p2", "p3", "p4"]]);
    expect(await run.sync(wiki)).toMatchObject({ fetched: 0, removed: 1 });
  });

  test("keeps what a fetch did not reach, and quotes no error of another's making", async () => {
    const { run, wiki } = await started(3);
    wiki.set("p0", { text: "New words." });
    wiki.pages.delete("p1");
    const fetch = () => {
      throw new Error("a page's own words");
    };
    const { report } = await run.sync({ ...wiki, fetch }, { confirmVanished: ["wiki"] });
    expect(report.failures).toMatchObject([{ code: "source_unread", message: "wiki: not read to its end" }]);
    expect(ids(run)).toEqual(["p0", "p2"]);
    expect((await run.sync({ ...wiki, fetch: async function* () {} })).readError.message).toMatch("left out");
  });

  test("spares what lies in a gap, and holds back when most of it has vanished", async () => {
    const { run, wiki } = await started(10);
    wiki.pages.delete("p0");
    wiki.gaps.push({ kind: "gap", under: "p0" });
    const { report, listing } = await run.sync(wiki);
    expect([codes(report.warnings), listing.isWhole("wiki"), ids(run).length]).toEqual([["not_listed"], false, 10]);
    wiki.gaps.pop();
    wiki.pages.clear();
    expect(codes((await run.sync(wiki)).report.failures)).toEqual(["source_vanished"]);
    expect(await run.sync(wiki, { confirmVanished: ["wiki"] })).toMatchObject({ removed: 10 });
  });

  test("is fetched whole after any change where near-duplicates are dropped", async () => {
    const options = under({ wiki: { hygiene: { near_duplicates: {} } } });
    const { run, wiki } = await started(3, options);
    for (const id of ["p0", "p1"]) wiki.set(id, { text: prose(1) });
    expect(await run.sync(wiki, options)).toMatchObject({ fetched: 3, removed: 1 });
    expect(await run.sync(wiki, options)).toMatchObject({ fetched: 0, report: { counts: { admitted: 2 } } });
    wiki.pages.delete(ids(run)[0]);
    expect(await run.sync(wiki, options)).toMatchObject({ fetched: 2, added: 1, removed: 1 });
  });

  test("proposes the boilerplate of documents that it did not fetch", async () => {
    const options = under({ wiki: { hygiene: { boilerplate: [] } } });
    const { run, wiki } = await started(0, options);
    for (const id of ["a", "b", "c", "d"]) {
      wiki.set(id, { text: `About ${id}.\n\nWas this page of help to you?` });
      await run.sync(wiki, options);
    }
    const { report, fetched } = await run.sync(wiki, options);
    expect([fetched, report.hygiene.proposals]).toMatchObject([
      0,
      [{ text: "Was this page of help to you?", documents: 4 }],
    ]);
  });

  test("fetches again when its decisions are damaged", async () => {
    const { run, wiki } = await started(3);
    const folder = join(run.out, "decisions");
    for (const name of readdirSync(folder)) writeFileSync(join(folder, name), '{"version":');
    expect(await run.sync(wiki)).toMatchObject({ fetched: 3, updated: 0, lacking: 0 });
  });
});

describe("sources that share a folder", () => {
  const files = (contents) => ({ kind: "files", name: "help", prepare: async () => tempFolder(contents) });
  const purges = (run) =>
    readJsonLines(join(run.out, "purge.jsonl")).map((one) => `${one.space}/${one.doc_id} ${one.reason}`);

  test("leave each other alone, but for what the policy removes", async () => {
    const options = under({
      wiki: {},
      help: { requires_published: false, hygiene: { coverage: { min_documents: 1 } } },
    });
    const { run, wiki } = await started(2, options);
    expect(await run.sync(files({ "a.md": "About a.", "b.md": "About b." }), options)).toMatchObject({ added: 2 });
    expect(await run.sync(files({ "a.md": "About a." }), options)).toMatchObject({ removed: 1 });
    const { report } = await run.sync(wiki, { ...options, confirmVanished: ["help"] });
    expect([report.ok, report.warnings, purges(run)]).toEqual([true, [], []]);

    await run.build(undefined, { ...under({ wiki: { exclude: ["p0"] } }), confirmVanished: ["wiki"] });
    expect(purges(run)).toEqual(["help/a.md source_not_reviewed", "wiki/p0 excluded"]);
  });

  test("each answer for their own shrinking", async () => {
    const rows = (more) => under({ wiki: { hygiene: { coverage: { max_shrink: 0.2 } }, ...more }, other: {} });
    const { run, wiki } = await started(4, rows());
    const narrowed = rows({ exclude: ["p0", "p1"] });
    for (let round = 0; round < 2; round++) {
      expect((await run.sync(memorySource("other", 1), narrowed)).report.ok).toBe(true);
      expect(codes((await run.sync(wiki, narrowed)).report.failures)).toEqual(["source_shrunk"]);
    }
  });

  test("cannot bring in each other's documents", async () => {
    const options = under({ wiki: {}, help: {} });
    const { run } = await started(2, options);
    const source = files({ "pages.jsonl": toJsonLines([record("p0", { source_space: "wiki" })]) });
    await expect(run.sync(source, options)).rejects.toThrow("holds documents of the source wiki");
  });
});

const ROWS = [
  {},
  { on_secret: "hold" },
  { on_secret: "hold", exclude: ["p1", "p2"] },
  { on_secret: "hold", origin: "public" },
  { on_secret: "hold", deny_markers: ["faq"], review_text: true },
  { on_secret: "hold", personal_data: { email: "mask" }, statuses: ["published", "draft"] },
  { on_secret: "hold", decision: "conditional", condition: { max_age_days: 5 } },
  { on_secret: "hold", hygiene: { near_duplicates: {} } },
  { on_secret: "hold", hygiene: { quality: { min_words: 5 } } },
  { decision: "refused" },
];

/** One sync that ends early, in one of four ways, or none. */
async function interrupt(run, source, roll, options) {
  const way = ["list", "fetch", "before delivery", "put", "none"][roll(5)];
  if (way === "before delivery") await run.build(source, options);
  else if (way === "put") {
    run.destination.isDown = true;
    await run.sync(source, options);
    run.destination.isDown = false;
  } else if (way !== "none") await run.sync(breakingOff(source, way, roll(way === "list" ? 10 : 2)), options);
}

/** After each step, the run must agree with a build from scratch. With a console, `run` has its `key` and `enforce`. */
async function walk(seed, steps, run, compare = async () => {}) {
  const roll = dice(seed);
  const wiki = memorySource("wiki", 7);
  let [row, day] = [{}, 1];
  const today = () => `2027-02-${String(day).padStart(2, "0")}`;
  const changes = [
    (id) => wiki.set(id, { text: prose(roll(2)), updatedOn: today(), metadata: {} }),
    (id) =>
      wiki.set(id, { text: `Write to ann${roll(9)}@example.org or see https://example.org/x`, updatedOn: today() }),
    (id) => wiki.set(id, { text: `The key is ${githubToken(roll(9))}` }),
    (id) => wiki.set(id, { text: "Tagged in its body.", metadata: { tags: [["faq", "confidential"][roll(2)]] } }),
    (id) => wiki.set(id, { status: ["restricted", "draft", "published"][roll(3)] }),
    (id) => wiki.set(id, { markers: roll(2) ? ["faq"] : [] }),
    (id) => wiki.pages.delete(id),
    (id) => run.destination.documents.delete(`wiki/${id}`),
    () => (row = ROWS[roll(ROWS.length)]),
    () => (row = ROWS[roll(ROWS.length)]),
    () => (day = Math.min(28, day + 3)),
  ];
  for (let step = 0; step < steps; step++) {
    for (let count = 0; count < 2; count++) changes[roll(changes.length)](`p${roll(8)}`);
    const options = { ...(await (run.enforce ?? under)({ wiki: row })), today: today() };
    await interrupt(run, wiki, roll, options);
    const { report } = await run.sync(wiki, options);
    const fresh = synced({ key: run.key ?? workspaceKey("test") });
    const model = (await fresh.sync(wiki, options)).report;
    const outcome = ({ ok, counts, failures, warnings }) => [
      ok,
      counts.by_source,
      codes(failures).sort(),
      codes(warnings).sort(),
    ];
    const where = `seed ${seed}, step ${step}`;
    expect(outcome(report), where).toEqual(outcome(model));
    const held = ({ out }) =>
      readJsonLines(join(out, "quarantine.jsonl"))
        .map((one) => JSON.stringify(one))
        .sort();
    expect(held(run), where).toEqual(held(fresh));
    if (report.ok) expect(run.digests(), where).toEqual(fresh.digests());
    for (const id of ids(run)) expect(wiki.pages.has(id) && !held(run).join().includes(`"${id}"`), where).toBe(true);
    await compare(wiki, options, where);
  }
}

test.each([1, 2])("agrees with a build from scratch after seeded changes and interruptions: %i", (seed) =>
  walk(seed, 10, synced()),
);

describe("with a console", () => {
  useWorkspace();

  async function connected() {
    const client = clientOf(await pipeline("sync", "runs:write"));
    const key = await client.key();
    const run = synced({ key, remote: client.index("kb", key), ledger: { console: client, index: "kb" } });
    async function inForce(rows) {
      await enforce(under(rows).policy.sources);
      return { policy: await loadStoredPolicy(database()) };
    }
    return { ...run, key, enforce: inForce };
  }
  async function decisions() {
    const rows = await database().decision.findMany({ where: { untilRun: null }, include: { document: true } });
    return Object.fromEntries(rows.map(({ document, hash }) => [document.docId, hash]));
  }

  test("its ledger is what a run that fetches everything leaves", async () => {
    const run = await connected();
    await walk(4, 5, run, async (wiki, options, where) => {
      const before = await decisions();
      const aside = join(tempFolder(), "decisions");
      renameSync(join(run.out, "decisions"), aside);
      await run.sync(wiki, options);
      cpSync(aside, join(run.out, "decisions"), { recursive: true });
      expect(await decisions(), where).toEqual(before);
    });
  });

  test("unchanged documents stay, and those that it asks for are fetched again", async () => {
    const [run, wiki] = [await connected(), memorySource("wiki", 4)];
    const options = await run.enforce({ wiki: {} });
    await run.sync(wiki, options);
    const first = await decisions();
    expect(await run.sync(wiki, options)).toMatchObject({ fetched: 0, report: { counts: { admitted: 4 } } });
    expect([Object.keys(first).length, await decisions(), await database().holding.count()]).toEqual([4, first, 4]);

    asked(wiki);
    await database().decision.updateMany({ where: { hash: first.p2 }, data: { screened: true } });
    await run.sync(wiki, options);
    await run.sync(wiki, options);
    expect([asked(wiki), await decisions()]).toEqual([["p2"], first]);
  });
});
