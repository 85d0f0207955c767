import { createDropForesight, type SourceHygiene } from "../../core/hygiene/foresee-drops.ts";
import { PERSONAL_MARKER } from "../../core/personal/types.ts";
import { createPlanner, type PlanOptions } from "../../core/plan/create-planner.ts";
import type { KnownDocument } from "../../core/plan/known-document.ts";
import type { PlanStep } from "../../core/plan/plan.ts";
import { createRowFinder, isPublic } from "../../core/policy/find-row.ts";
import { templateLink } from "../../core/policy/url-template.ts";
import { SECRET_MARKER } from "../../core/secrets/marker.ts";
import { isTrusted } from "../../core/trust/types.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import type { Db } from "../db/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { type MetSource, storedEntries, type StoredEntry } from "./known-documents.ts";
import { createRewording, type Rewording } from "./rewording.ts";

/** How many threads are read to learn who opened them. */
const MAX_THREADS_READ = 2000;

export interface PlannedEntry {
  stored: StoredEntry;
  step: PlanStep;
}

/** The policy of a source's last run, which is the one that its stored facts come from. */
interface Basis {
  findRow: ReturnType<typeof createRowFinder>;
  hygieneOf(source: string): SourceHygiene;
  reword(entry: StoredEntry): Promise<Rewording>;
}

/** What going from one policy to another does to each stored document of a source. Plans and previews both use it. */
export function createEntryPlanner(
  db: Db,
  assistantId: number,
  options: PlanOptions,
): (source: MetSource) => AsyncGenerator<PlannedEntry> {
  const { before, after } = options;
  const stepOf = createPlanner(options);
  const hygieneAfter = createDropForesight(after);
  const findRow = createRowFinder(after);
  const inForce: Basis = {
    findRow: createRowFinder(before),
    hygieneOf: createDropForesight(before),
    reword: createRewording(options),
  };
  const bases = new Map([[`${assistantId} ${before.revision}`, inForce]]);
  let threadsRead = 0;

  async function basisOf({ assistant, run: { revision } }: MetSource): Promise<Basis> {
    const known = bases.get(`${assistant.id} ${revision}`);
    if (known) return known;
    const policy = policyOf(await loadStoredPolicy(db, revision), assistant);
    const basis = {
      findRow: createRowFinder(policy),
      hygieneOf: createDropForesight(policy),
      reword: createRewording({ ...options, before: policy }),
    };
    bases.set(`${assistant.id} ${revision}`, basis);
    return basis;
  }

  /**
   * Needed only for `max_casualty_rate`. A thread is measured by its word count alone, which distinguishes it from most
   * pages.
   */
  async function isStrangersThread(entry: StoredEntry): Promise<PlanStep["strangersThread"]> {
    const { source, hygiene: { measures } = {} } = entry.document;
    const row = findRow(source)?.row;
    if (!row || !measures || hygieneAfter(source).settings.quality?.max_casualty_rate === undefined) return "no";
    if (measures.symbol_share + measures.repeated_lines + measures.link_share > 0) return "no";
    if (!entry.mayBeProjected) return isPublic(source, row) ? "maybe" : "no";
    const text = threadsRead++ < MAX_THREADS_READ ? await entry.text() : undefined;
    const opening = text?.posts.find(({ at }) => at === "body");
    if (opening) return isTrusted(opening.authorTrust) ? "no" : "yes";
    return text && !isPublic(source, row) ? "no" : "maybe";
  }

  const findRowBefore = createRowFinder(options.before);
  function getsAnotherLink({ url, document: { source, id } }: StoredEntry): boolean {
    if (id.match(SECRET_MARKER) || id.match(PERSONAL_MARKER)) return false;
    const [was, will] = [findRowBefore, findRow].map((find) => templateLink(find(source)?.row.url_template, id));
    return was !== will && (url === undefined || url === was);
  }

  return async function* (source) {
    const basis = await basisOf(source);
    const row = basis.findRow(source.name)?.row;
    for await (const stored of storedEntries(db, source, basis.hygieneOf(source.name).settings)) {
      stored.document.masks = row && stored.personalData && { counts: stored.personalData, row };
      const sinceRun = await basis.reword(stored);
      const step = stepOf(stored.document, asEdited(stored, sinceRun));
      Object.assign(step, { entry: stored.entry, title: stored.title });
      step.strangersThread = await isStrangersThread(stored);
      if (step.move === "stays_in") {
        step.reworded =
          getsAnotherLink(stored) || (basis === inForce ? sinceRun : await inForce.reword(stored)).reworded;
        if (step.reworded === undefined) step.unknowns?.push("text");
      }
      // A different result in another assistant's run does not mean that a change is pending.
      if (source.assistantId !== assistantId) step.unknowns = step.unknowns?.filter((one) => one !== "pending");
      yield { stored, step };
    }
  };
}

/** A document with the measures of the text that would enter, in place of those of the text that its run saw. */
function asEdited({ document, similarity }: StoredEntry, { reworded, replayed, blocks }: Rewording): KnownDocument {
  const { hygiene, earlier } = document;
  if (!hygiene && earlier !== "no_text") return document;
  // Stripping other blocks changes the similarity of all pages. Any other edit is small, and matters only for a close
  // pair.
  const compared = blocks || (reworded !== false && similarity !== undefined) ? undefined : hygiene?.compared;
  if (reworded === false) return { ...document, hygiene: hygiene && { ...hygiene, compared } };
  if (replayed?.hold?.reason === "no_text") return { ...document, earlier: "no_text" };
  if (earlier === "no_text" && !replayed && !blocks?.removes) return document;
  const isShort = !!blocks?.adds && (hygiene?.measures?.words ?? 0) <= blocks.addedWords;
  return {
    ...document,
    earlier: earlier === "no_text" ? "admitted" : earlier,
    hygiene: replayed?.hygiene
      ? { measures: replayed.hygiene.measures, compared }
      : { compared, mayBeEmpty: earlier === "no_text" || isShort },
  };
}
