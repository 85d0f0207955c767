import { sourceKey } from "../../core/policy/source-names.ts";
import { MAX_BATCH_ENTRIES, type RunEntry } from "../../core/run/upload.ts";
import { insertRows, rowsAs } from "../db/bulk.ts";
import type { Db } from "../db/client.ts";
import type { Prisma, Run } from "../db/generated/client.ts";
import { Refusal } from "../errors.ts";
import { docKeyOf, type EntryIdentity, identityOf } from "./entry-identity.ts";
import { kindOf } from "./kinds.ts";
import { countEdits, outcomeOf, reviewTextOf, titleOf } from "./review-text.ts";
import { createScreen, type Screen } from "./screen.ts";
import { sumTallies, tallyOf } from "./tally.ts";

interface Placed {
  entry: RunEntry;
  place: { sourceId: number; position: number };
  identity: EntryIdentity & { echo?: true };
  text?: { hash: string; json: string };
  /** The key of the document that it resembles. */
  resembles?: string;
}

/** Stores what the console may keep of a batch, unless it has that batch already. */
export async function storeBatch(tx: Db, run: Run, index: number, entries: RunEntry[]): Promise<void> {
  const runNumber = run.number;
  if (index >= run.batchCount) throw new Refusal("invalid", `This run has only ${run.batchCount} batches.`);
  if (await tx.runBatch.count({ where: { runNumber, index } })) return;
  await tx.runBatch.create({ data: { runNumber, index } });

  const placed = await markEchoes(tx, await placeEntries(tx, run, index, entries));
  await storeTexts(tx, placed);
  const rows = placed.map(toRow);
  await insertRows(tx, "RunEntry", rows);
  const findings = placed.flatMap(({ entry, place }) => entry.findings.map((one) => ({ runNumber, ...place, ...one })));
  await insertRows(tx, "RunFinding", findings satisfies Prisma.RunFindingCreateManyInput[]);
  await addToTallies(tx, rows);
}

async function placeEntries(tx: Db, run: Run, index: number, entries: RunEntry[]): Promise<Placed[]> {
  const screen = await createScreen(tx, run);
  const names = new Set(entries.map(({ source }) => source));
  const keys = new Map([...names].map((name) => [name, sourceKey(screen.text(name))]));
  const sources = await tx.runSource.findMany({
    where: { runNumber: run.number, key: { in: [...keys.values()] } },
    orderBy: { id: "asc" },
    select: { id: true, key: true },
  });
  const ids = new Map(sources.map(({ id, key }) => [key, id]));

  return entries.flatMap((sent, offset) => {
    const entry = screen.entry(sent);
    if (!entry) return [];
    const source = keys.get(sent.source) ?? "";
    const sourceId = ids.get(source);
    if (sourceId === undefined) throw new Refusal("invalid", `Entry ${offset} is of a source that the report lacks.`);
    const place = { sourceId, position: index * MAX_BATCH_ENTRIES + offset };
    const twin = entry.hygiene?.resembles;
    const resembles = twin && docKeyOf(sourceKey(twin.source), twin.id, screen.key);
    return { entry, place, identity: identityOf(entry, source, screen.key), text: textOf(entry, screen), resembles };
  });
}

/** `check` of a mirror has only the projection, which must not pass for new content and erase what the sync sent. */
async function markEchoes(tx: Db, placed: Placed[]): Promise<Placed[]> {
  const isMirrored = ({ entry }: Placed): boolean => entry.disclosure.mirror === "verified";
  if (!placed.some(isMirrored)) return placed;
  const items = await tx.reviewItem.findMany({
    where: { docKey: { in: placed.filter(isMirrored).map(({ identity }) => identity.docKey) }, state: { not: "gone" } },
    select: { docKey: true, digest: true, entry: { select: { contentHash: true } } },
  });
  const digests = new Map(items.map(({ docKey, digest, entry }) => [`${docKey} ${entry.contentHash}`, digest]));
  return placed.map((one) => {
    const digest = isMirrored(one) && digests.get(`${one.identity.docKey} ${one.entry.contentHash}`);
    return digest ? { ...one, identity: { ...one.identity, digest, echo: true } } : one;
  });
}

function textOf(entry: RunEntry, { key }: Screen): Placed["text"] {
  const json = JSON.stringify(reviewTextOf(entry));
  return json ? { hash: key.digest("run-text", json), json } : undefined;
}

async function storeTexts(tx: Db, placed: Placed[]): Promise<void> {
  const texts = new Map(placed.flatMap(({ text }) => (text ? [[text.hash, text]] : [])));
  const known = await tx.runText.findMany({ where: { hash: { in: [...texts.keys()] } }, select: { hash: true } });
  for (const { hash } of known) texts.delete(hash);
  await insertRows(tx, "RunText", [...texts.values()]);
}

function toRow({ entry, place, identity, text, resembles }: Placed): Prisma.RunEntryCreateManyInput {
  const { id, facts, hold, contentHash, sealedHash, hygiene, disclosure, cut = false } = entry;
  return {
    sourceId: place.sourceId,
    position: place.position,
    docKey: identity.docKey,
    digest: identity.digest,
    echo: identity.echo ?? false,
    status: facts?.status,
    markers: facts?.markers,
    updatedOn: facts?.updatedOn,
    reason: hold?.reason,
    detail: hold?.detail,
    docId: id,
    outcome: outcomeOf(entry),
    kind: kindOf(entry),
    contentHash,
    sealedHash,
    title: titleOf(entry),
    url: disclosure.url,
    edits: text && countEdits(disclosure.posts),
    textHash: text?.hash,
    cut,
    measures: hygiene?.measures,
    stripped: hygiene?.stripped,
    resembles,
    similarity: hygiene?.resembles?.similarity,
  };
}

async function addToTallies(tx: Db, rows: { sourceId: number; kind: string }[]): Promise<void> {
  const kinds = new Map<number, string[]>(rows.map(({ sourceId }) => [sourceId, []]));
  for (const { sourceId, kind } of rows) kinds.get(sourceId)?.push(kind);
  const where = { id: { in: [...kinds.keys()] } };
  const sources = await tx.runSource.findMany({ where, select: { id: true, tally: true } });
  if (sources.length === 0) return;
  const sums = sources.map(({ id, tally }) => ({ id, tally: sumTallies([tally, tallyOf(kinds.get(id) ?? [])]) }));
  await tx.$executeRaw`
    UPDATE "RunSource" AS s SET "tally" = sums."tally" FROM ${rowsAs("RunSource", sums)} AS sums WHERE s."id" = sums."id"`;
}
