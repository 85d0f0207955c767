import { z } from "zod";
import type { Status } from "../../core/document.ts";
import type { Reason } from "../../core/gate/reasons.ts";
import type { WorkspaceKey } from "../../core/key.ts";
import type { KnownDocument } from "../../core/plan/known-document.ts";
import { type FactGroup, factGroupSchema } from "../../core/run/report.ts";
import type { RunPost } from "../../core/run/upload.ts";
import type { Finding } from "../../core/secrets/types.ts";
import type { Db } from "../db/client.ts";
import type { Prisma, RunSource } from "../db/generated/client.ts";
import { latestEntries, measuredOf } from "../hygiene/latest-entries.ts";
import { entryKey } from "../runs/entry-key.ts";
import { loadText } from "../runs/load-text.ts";

export interface StoredEntry {
  document: KnownDocument;
  entry: string;
  docKey: string;
  title?: string;
  isProjected: boolean;
  isCut: boolean;
  /** Its text, while that is stored. */
  posts(): Promise<RunPost[] | undefined>;
}

const SELECT = {
  ...{ sourceId: true, position: true, docKey: true, docId: true, title: true, cut: true, textHash: true },
  ...{ status: true, markers: true, updatedOn: true, outcome: true, reason: true, detail: true, findings: true },
  ...{ measures: true, stripped: true, similarity: true },
} as const;
type Entry = Prisma.RunEntryGetPayload<{ select: typeof SELECT }>;

export async function* storedEntries(db: Db, sourceKey: string, source: string): AsyncGenerator<StoredEntry> {
  for await (const entry of latestEntries(db, sourceKey, SELECT)) yield await toStored(db, source, entry);
}

async function toStored(db: Db, source: string, entry: Entry): Promise<StoredEntry> {
  const { docId: id, status, markers, updatedOn, reason, detail, outcome, findings } = entry;
  const posts = async (): Promise<RunPost[] | undefined> => (await loadText(db, entry))?.posts;
  const document: KnownDocument = {
    source,
    id,
    // Without facts it is excluded, or else restricted or deleted, which no row tells apart.
    status: (status ?? "restricted") as Status,
    lacks: reason === "excluded" ? ["status", "markers", "date"] : undefined,
    markers: (markers ?? []) as string[],
    updatedOn: updatedOn ?? undefined,
    unreadable: reason === "unreadable" ? (detail ?? "") : undefined,
    earlier: (reason as Reason | null) ?? "admitted",
    findings: findings as Finding[],
    posts: findings.length > 0 ? await posts() : undefined,
    hygiene: measuredOf(entry),
  };
  const isProjected = outcome === "changed" || outcome === "projected";
  return {
    document,
    docKey: entry.docKey,
    entry: entryKey(entry),
    title: entry.title ?? undefined,
    isProjected,
    isCut: entry.cut,
    posts,
  };
}

/** The counts of a source that has no entries. */
export function factGroupsOf(
  { byFacts, byStatus, run }: Pick<RunSource, "byFacts" | "byStatus"> & { run: { keyId: string } },
  key: WorkspaceKey,
): FactGroup[] {
  if (byFacts === null) {
    const counts = Object.entries(byStatus ?? {}) as [Status, number][];
    return counts.map(([status, count]) => ({ status, count, markers: [], lacks: ["date", "markers"] }));
  }
  return readFactGroups(byFacts, run.keyId, key);
}

/** Markers that were hashed with another key cannot be recognized. */
export function readFactGroups(stored: unknown, keyId: string, key: WorkspaceKey): FactGroup[] {
  const groups = z.array(factGroupSchema).parse(stored);
  if (keyId === key.id) return groups;
  return groups.map((group) => ({ ...group, lacks: [...(group.lacks ?? []), "markers"] }));
}
