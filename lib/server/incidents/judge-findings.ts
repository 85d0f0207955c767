import { assess } from "../../core/incidents/exposure.ts";
import { sealedHash } from "../../core/incidents/sealed-hash.ts";
import { isTrusted } from "../../core/trust/types.ts";
import type { Db } from "../db/client.ts";
import type { RunEntry, RunFinding, RunSource } from "../db/generated/client.ts";
import { entryKey } from "../runs/entry-key.ts";
import type { ReviewText } from "../runs/review-text.ts";
import { loadKey } from "../workspace/load-workspace.ts";
import { loadAdmissions } from "./admissions.ts";
import type { Place } from "./record-secret.ts";

export interface JudgedFinding {
  fingerprint: string;
  rule: string;
  /** It is sure, or its document was admitted before. */
  opens: boolean;
  place: Place;
}

const ENTRIES_AT_ONCE = 200;

/** Those findings of some values that held a document of ours, each with what the history says of that document. */
export async function judgeFindings(
  db: Db,
  fingerprints: string[],
  scope: { runNumber: number } | { current: true },
): Promise<JudgedFinding[]> {
  const where = { ...scope, fingerprint: { in: fingerprints } };
  const places = await db.runFinding.findMany({ where, select: { sourceId: true, position: true } });
  const unique = [...new Map(places.map((place) => [entryKey(place), place])).values()];
  unique.sort((a, b) => a.sourceId - b.sourceId || a.position - b.position);
  const judged: JudgedFinding[] = [];
  while (unique.length > 0) {
    const entries = await db.runEntry.findMany({
      where: { OR: unique.splice(0, ENTRIES_AT_ONCE) },
      include: { findings: true, source: { select: { name: true, key: true, runNumber: true } } },
    });
    const held = entries.filter(({ reason }) => reason === "secret_detected" || reason === "secret_suspected");
    judged.push(...(await judgeEntries(db, held)).filter(({ fingerprint }) => fingerprints.includes(fingerprint)));
  }
  return judged;
}

type HeldEntry = RunEntry & { findings: RunFinding[]; source: Pick<RunSource, "name" | "key" | "runNumber"> };

async function judgeEntries(db: Db, entries: HeldEntry[]): Promise<JudgedFinding[]> {
  const key = await loadKey(db);
  const admissionsOf = await loadAdmissions(
    db,
    entries.map(({ docKey }) => docKey),
  );
  const stored = await db.runText.findMany({
    where: { hash: { in: entries.flatMap(({ textHash }) => textHash ?? []) } },
  });
  const texts = new Map(stored.map(({ hash, json }) => [hash, json]));
  const passed = await db.runSource.groupBy({
    by: ["key"],
    where: { key: { in: entries.map(({ source }) => source.key) }, run: { ok: true, sequence: { not: null } } },
    _min: { runNumber: true },
    _max: { runNumber: true },
  });
  const runsOf = new Map(passed.map(({ key, _min, _max }) => [key, [_min.runNumber, _max.runNumber]]));

  return entries.flatMap(({ findings, source, docKey, docId, textHash, sealedHash: sealed }) => {
    const { runNumber } = source;
    const outsiders = outsidersPosts(texts.get(textHash ?? ""));
    const { firstAdmitted, contentHashes } = admissionsOf(docKey);
    const sameText = contentHashes.some((hash) => sealedHash(hash, key) === sealed);
    const sourceKnown = runsOf.get(source.key)?.some((number) => number !== runNumber) ?? false;
    const inText = new Set(findings.filter(({ at }) => at === "text").map(({ fingerprint }) => fingerprint));
    return findings
      .filter(({ at }) => !outsiders.has(at))
      .map(({ fingerprint, rule, confidence }) => {
        // The hash covers the text alone, so it proves nothing of a secret in a title or an attachment.
        const sameContentAdmitted = sameText && inText.has(fingerprint);
        const assessment = assess({ sourceKnown, firstAdmitted, sameContentAdmitted });
        const place = { docKey, docId, source: source.name, sourceKey: source.key, runNumber, assessment };
        return { fingerprint, rule, opens: confidence === "high" || firstAdmitted !== undefined, place };
      });
  });
}

/** A thread that is held for a secret of ours may have an outsider's too. A page has no authors. */
function outsidersPosts(json: string | undefined): Set<string> {
  const posts = json ? (JSON.parse(json) as ReviewText).posts : [];
  if (posts.every(({ at }) => at === "text" || at === "title")) return new Set();
  return new Set(posts.filter(({ authorTrust }) => !isTrusted(authorTrust)).map(({ at }) => at));
}
