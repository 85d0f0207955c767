import { withheldCause } from "../../core/review/withheld-cause.ts";
import type { Db } from "../db/client.ts";
import type { Decision, Playbook } from "../db/generated/client.ts";
import { loadText } from "../ledger/expire-text.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { listedPosts } from "../withholding/listed-posts.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { createPayloadReader, NO_PAYLOAD, type PayloadReader, type Remains } from "./payload.ts";

type Decided = Omit<Decision, "text">;

interface Sighting {
  state: "gone" | "live" | "unknown";
  /** A sentence that names the run, and quotes nothing. */
  evidence: string;
  /** What remains of the post, if it is live. */
  remains?: Remains & { decision: Decided };
}

/** Where pipelines disagree, the first of these counts. */
const STATES: Sighting["state"][] = ["live", "unknown", "gone"];

export async function loadPayloadReader(db: Db): Promise<PayloadReader> {
  return createPayloadReader(await loadStoredKey(db), await loadStoredPolicy(db));
}

/**
 * Records what the ledger shows of each open playbook's post. This cannot wait until someone confirms, since the text
 * may have expired by then. A post that cannot be seen does not count as gone.
 */
export async function noteSightings(tx: Db): Promise<void> {
  for (const playbook of await tx.playbook.findMany({ where: { open: true } })) await noteSighting(tx, playbook);
}

export async function noteSighting(tx: Db, playbook: Playbook): Promise<void> {
  const { state, evidence } = (await findInLedger(tx, playbook)) ?? playbook;
  await tx.playbook.update({ where: { id: playbook.id }, data: { state, evidence } });
}

export function stillLive(runNumber: number, what = "the post’s text"): Pick<Sighting, "state" | "evidence"> {
  return { state: "live", evidence: `Run ${runNumber} found ${what}, and no later run has shown it gone.` };
}

/**
 * A document's decisions, oldest first, from the pipelines that have sent its posts. A `check` of a mirror's folder
 * sends none.
 */
export async function loadReadings(db: Db, { docKey }: Playbook): Promise<Decided[]> {
  const include = { decisions: { omit: { text: true }, orderBy: { id: "asc" } } } as const;
  const { decisions = [] } = (await db.document.findFirst({ where: { key: docKey }, include })) ?? {};
  const readers = new Set(decisions.filter(({ edits }) => edits !== null).map(({ pipelineId }) => pipelineId));
  return decisions.filter(({ pipelineId }) => readers.has(pipelineId));
}

/** Undefined if the ledger no longer has the document's posts, so that what was last noted stands. */
export async function findInLedger(db: Db, playbook: Playbook): Promise<Sighting | undefined> {
  const readings = await loadReadings(db, playbook);
  const inForce = readings.filter(({ untilRun }) => untilRun === null);
  const last = readings.at(-1);
  if (inForce.length === 0 && last?.ending === "gone") {
    const where = { sourceId: last.sourceId, untilRun: null, url: playbook.url };
    if (playbook.url && (await db.decision.count({ where }))) {
      return { state: "unknown", evidence: "The document is now in its source under another id." };
    }
    return { state: "gone", evidence: `Run ${last.untilRun} read the whole source, and the document is not in it.` };
  }
  // A `check` admits a mirror's file with a valid receipt without sending its text, so the mirror's own decision is
  // preferred.
  const telling = inForce.filter(({ outcome, edits }) => outcome !== "admitted" || edits !== null);
  const sightings = await Promise.all(
    (telling.length > 0 ? telling : inForce).map((decision) => findInDecision(db, playbook, decision)),
  );
  return sightings.sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state))[0];
}

async function findInDecision(db: Db, playbook: Playbook, decision: Decided): Promise<Sighting> {
  const { at, postHash, payload } = playbook;
  const run = `Run ${decision.fromRun}`;
  if (decision.status === null && decision.outcome === "status_not_published") {
    return { state: "gone", evidence: `${run} has the document as deleted or restricted.` };
  }
  const stored = await loadText(db, decision);
  if (!stored) return { state: "unknown", evidence: `${run} has the document, but the console has no text of it.` };
  const reader = await loadPayloadReader(db);
  const target = { at, postHash, payload: payload ?? NO_PAYLOAD };
  const admitted = await withoutWithheld(db, playbook, stored);
  const remains = reader.find(target, admitted);
  if (remains) {
    const what = remains.isWhole ? undefined : "a part or a new version of the post";
    return { ...stillLive(decision.fromRun, what), remains: { ...remains, decision } };
  }
  const isOneText = at !== "text" && stored.posts.some((post) => post.at === "text");
  if (decision.cut || isOneText) {
    return { state: "unknown", evidence: `${run} did not send each of the document’s posts whole.` };
  }
  if (admitted.posts.length < stored.posts.length && reader.find(target, stored)) return withheldIn(db, decision);
  const rest = payload?.harmless.length ? ", but for what a person found harmless" : "";
  const evidence = payload?.parts.length
    ? `${run} has the document without the post’s phrases and links${rest}.`
    : `${run} has the document without the post${rest}. This playbook has none of its phrases, so the console did not look for quotes of it.`;
  return { state: "gone", evidence };
}

/**
 * Leaves out the posts that the run withheld, and that the policy in force still lists by place or author. A signal
 * alone is not enough, since the author can reword the post until it raises none.
 */
async function withoutWithheld(
  db: Db,
  { source, docId }: Playbook,
  text: Columns.ReviewText,
): Promise<Columns.ReviewText> {
  const listed = listedPosts(await loadStoredPolicy(db), { source, id: docId }, text.posts);
  return { ...text, posts: text.posts.filter((post) => !(listed.has(post.at) && withheldCause(post))) };
}

/** A build that failed gives its index nothing to load, so the earlier text stays there. */
async function withheldIn(db: Db, { pipelineId, sourceId, fromRun }: Decided): Promise<Sighting> {
  const readIt = [{ number: fromRun }, { partial: false, sources: { some: { sourceId, read: { gt: 0 } } } }];
  const passed = await db.run.findFirst({
    where: { pipelineId, number: { gte: fromRun }, ok: true, complete: true, OR: readIt },
    orderBy: { number: "asc" },
    select: { number: true },
  });
  if (!passed) {
    return { state: "unknown", evidence: `Run ${fromRun} withheld the post, but no build has passed since then.` };
  }
  const evidence = `Run ${passed.number} withheld the post, which is still at its source. An index keeps the text until that run is loaded.`;
  return { state: "gone", evidence };
}
