import type { GateOptions } from "../gate/create-gate.ts";
import type { Policy } from "../policy/schema.ts";
import type { Finding } from "../secrets/types.ts";
import { createForesight } from "./foresee.ts";
import type { KnownDocument } from "./known-document.ts";
import { moveOf, type PlanStep } from "./plan.ts";

export interface PlanOptions extends Omit<GateOptions, "policy"> {
  before: Policy;
  after: Policy;
}

/**
 * What going from one policy to another does to a document of which only the facts are known. `edited` is the same
 * document as the second policy's edits leave it.
 */
export function createPlanner({
  before,
  after,
  today,
  key,
}: PlanOptions): (document: KnownDocument, edited?: KnownDocument) => PlanStep {
  const foreseeBefore = createForesight({ policy: before, today, key });
  const foreseeAfter = createForesight({ policy: after, today, key });
  const kept = new Set(after.secret_rules.map(({ id }) => id));
  const removed = new Set(before.secret_rules.map(({ id }) => id).filter((id) => !kept.has(id)));
  const stillFound = (findings: Finding[] = []): Finding[] => findings.filter(({ rule }) => !removed.has(rule));

  return (document, edited = document) => {
    const { source, count, earlier, findings, waived = [], lacks } = document;
    const id = lacks?.includes("id") ? undefined : document.id;
    const was = foreseeBefore(document);
    const will = foreseeAfter(
      removed.size > 0 ? { ...edited, findings: stillFound(findings), waived: stillFound(waived) } : edited,
    );
    const { standing, unknowns } = will;
    if (!standing) return { source, count, id, move: "undecided", unknowns };

    const wasIn = was.standing ? !was.standing.reason : earlier === "admitted";
    if (wasIn !== (earlier === "admitted")) unknowns.push("pending");

    // The value of a waiver may have gone from its document, or its run may not have reported it.
    const isLost = (fingerprint: string): boolean =>
      !will.waived?.has(fingerprint) && ![...findings, ...waived].some((one) => one.fingerprint === fingerprint);
    if (!standing.reason && [...(was.waived ?? [])].some(isLost)) {
      return { source, count, id, move: "undecided", unknowns: [...unknowns, "waiver"] };
    }
    return { source, count, id, ...standing, move: moveOf(wasIn, standing), unknowns };
  };
}
