import type { Day } from "../../core/dates.ts";
import { createMembership } from "../../core/gate/membership.ts";
import { isDeniedSource, isExclusion, type Reason } from "../../core/gate/reasons.ts";
import type { BoilerplateProposal } from "../../core/hygiene/contract.ts";
import { type WorkspaceKey } from "../../core/key.ts";
import { createEraser } from "../../core/personal/erasures.ts";
import type { PersonalKind } from "../../core/personal/types.ts";
import { createRowFinder } from "../../core/policy/find-row.ts";
import type { Policy } from "../../core/policy/schema.ts";
import type { Notice } from "../../core/run/report.ts";
import type { RunEntry } from "../../core/run/run-entry.ts";
import { createScanner } from "../../core/secrets/create-scanner.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import type { Db } from "../db/client.ts";
import type { Assistant } from "../db/generated/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { maskEntry, maskText } from "./mask-entry.ts";
import { createPersonalScreen } from "./screen-personal.ts";

/**
 * Masks and trims an upload before it is stored. The gate has done so already, but the uploader may be another program.
 */
export interface Screen {
  key: WorkspaceKey;
  text(text: string): string;
  notice(notice: Notice): Notice;
  mayName(document: { source: string; id: string }): boolean;
  /** As much of an entry as the console may keep, masked, and whether that is less than was sent. */
  entry(entry: RunEntry): { entry: RunEntry; isCut: boolean } | undefined;
  /** The kinds of personal data for which an entry was held. */
  heldFor(entry: RunEntry): PersonalKind[];
  /** The proposal, masked. Undefined if all its examples are excluded or from a denied source. */
  proposal(proposal: BoilerplateProposal): BoilerplateProposal | undefined;
}

/** How much of a document the console may learn. Each level includes those before it. */
const LEVELS = { counts: 0, id: 1, labels: 2, text: 3 };
const UNCHECKED: (Reason | undefined)[] = ["status_not_published", "condition_not_met", "unreadable"];

/**
 * Applies both the run's policy and the one in force, so that naming an old revision cannot bring back a refused
 * source's text.
 */
export async function createScreen(db: Db, assistant: Assistant, run: { revision: number; day: Day }): Promise<Screen> {
  const key = await loadStoredKey(db);
  const ofRun = policyOf(await loadStoredPolicy(db, run.revision), assistant);
  const latest = await loadStoredPolicy(db);
  const inForce = policyOf(latest, assistant);
  const policies = [ofRun, inForce];
  const personal = createPersonalScreen(ofRun, inForce);
  const scanner = createScanner({ key, rules: policies.flatMap((policy) => policy.secret_rules), today: run.day });
  const judges = policies.map((policy) => createJudge(policy, run.day));
  const levelOf = (entry: Standing): number => Math.min(...judges.map((judge) => judge(entry)));
  const mayName: Screen["mayName"] = ({ source, id }) => levelOf({ source, id }) >= LEVELS.id;
  const erase = createEraser(latest, key);
  const text = (value: string): string => erase(maskText(value, scanner));

  return {
    key,
    text,
    notice({ code, message, source, doc_id: id }) {
      const named = id !== undefined && source !== undefined && mayName({ source, id });
      const shown = id && !named ? message.replaceAll(id, "a document") : message;
      return {
        code: text(code),
        message: text(shown),
        source: source && text(source),
        doc_id: named ? text(id) : undefined,
      };
    },
    mayName,
    entry(entry) {
      const level = levelOf(entry);
      if (level === LEVELS.counts) return undefined;
      const isCut =
        level < (entry.disclosure.posts || !entry.hold ? LEVELS.text : entry.facts ? LEVELS.labels : LEVELS.id);
      const masked = personal.entry(maskEntry(cutTo(level, entry), scanner, erase));
      return { entry: masked, isCut: isCut || (level > LEVELS.id && personal.isOutdated(entry.source)) };
    },
    heldFor: personal.heldFor,
    proposal({ source, documents, ...sent }) {
      if (personal.isOutdated(source)) return undefined;
      const facts = { status: "published" as const, markers: [] };
      const examples = sent.examples.filter((id) => levelOf({ source, id, facts }) >= LEVELS.labels).map(text);
      return examples.length > 0
        ? { source: text(source), text: personal.text(source, text(sent.text)), documents, examples }
        : undefined;
    },
  };
}

type Standing = Pick<RunEntry, "source" | "id" | "facts" | "hold">;

function createJudge(policy: Policy, day: Day): (entry: Standing) => number {
  const membership = createMembership(policy, day);
  const findRow = createRowFinder(policy);
  return ({ source, id, facts, hold }) => {
    const { status, markers, updatedOn } = facts ?? { status: "restricted", markers: [] };
    const reasons = [hold?.reason, membership({ source, id, status, markers, updatedOn })?.reason];
    if (reasons.some(isDeniedSource)) return LEVELS.counts;
    const isNamedOnly = reasons.some(isExclusion) || reasons.includes("not_a_document");
    if (isNamedOnly || status === "restricted" || status === "deleted") return LEVELS.id;
    const unchecked = reasons.some((reason) => UNCHECKED.includes(reason));
    return unchecked && !findRow(source)?.row.review_text ? LEVELS.labels : LEVELS.text;
  };
}

function cutTo(level: number, entry: RunEntry): RunEntry {
  if (level === LEVELS.text) return entry;
  const { source, id, facts, hold, writtenHash, disclosure } = entry;
  if (level === LEVELS.id) return { source, id, hold, findings: [], disclosure: {} };
  const labels = { title: disclosure.title, url: disclosure.url };
  return { source, id, facts, hold, writtenHash, findings: [], disclosure: labels };
}
