"use client";

import type { ReactNode } from "react";
import { STORE_LABELS } from "@/lib/core/chunks/audit.ts";
import { PROBLEM_LABELS, PROBLEMS } from "@/lib/core/chunks/problems.ts";
import { REASON_LABELS } from "@/lib/core/gate/reasons.ts";
import { plural } from "@/lib/core/plural.ts";
import { GONE } from "@/lib/core/run/purge.ts";
import type { IndexFacts } from "@/lib/server/indexes/list-indexes.ts";
import { ConfidenceBadge } from "../findings/confidence-badge.tsx";
import { Fingerprint } from "../findings/fingerprint.tsx";
import { DocumentName } from "../quarantine/document-name.tsx";
import { Badge } from "../ui/badge.tsx";
import { type Column, DataTable } from "../ui/data-table.tsx";
import { type Figure, Figures } from "../ui/figures.tsx";
import { Card, Section } from "../ui/section.tsx";
import { Time } from "../ui/time.tsx";

type Audit = NonNullable<IndexFacts["audit"]>;

const PURGE_LABELS: Record<string, string> = { ...REASON_LABELS, [GONE]: "Gone from its source" };

const SECRET_COLUMNS: Column<Audit["findings"][number]>[] = [
  { header: "Secret", cell: ({ rule }) => <span className="font-medium">{rule}</span> },
  { header: "Confidence", cell: ({ confidence }) => <ConfidenceBadge confidence={confidence} /> },
  {
    header: "In",
    kind: "long",
    cell: ({ first, documents }) => (
      <>
        <DocumentName id={first?.doc_id ?? "No id"} source={first?.source ?? "No source"} />
        {documents > 1 && <span className="text-muted">and {plural(documents - 1, "other")}</span>}
      </>
    ),
  },
  { header: "Fingerprint", cell: ({ fingerprint }) => <Fingerprint value={fingerprint} /> },
];

const REMOVAL_COLUMNS: Column<IndexFacts["removals"][number]>[] = [
  { header: "Document", kind: "long", cell: ({ docId, source }) => <DocumentName id={docId} source={source} /> },
  { header: "Reason", cell: ({ purge }) => purge && (PURGE_LABELS[purge] ?? purge) },
  { header: "First admitted", cell: ({ firstAdmittedOn }) => firstAdmittedOn },
];

export function IndexSection({ index: { name, audit, removals, openRemovals } }: { index: IndexFacts }): ReactNode {
  const description = audit ? (
    <>
      {plural(audit.counts.chunks, "chunk")} in {STORE_LABELS[audit.store]}. Last audit: <Time at={audit.startedAt} />,
      by {audit.sentBy}.
    </>
  ) : (
    <>
      Never audited. Run <code>corpusgate index audit --index {name}</code> with <code>--console</code>.
    </>
  );
  return (
    <Section title={name} description={description}>
      {audit && <AuditResult audit={audit} />}
      <h3 className="mt-2 font-medium">
        {openRemovals === 0 ? "No open removals" : plural(openRemovals, "open removal")}
      </h3>
      {openRemovals > 0 && (
        <p className="-mt-2 text-muted">
          These can still answer until <code>corpusgate index purge</code> deletes them.
          {openRemovals > removals.length && ` The first ${removals.length} are shown; purge.jsonl has all.`}
        </p>
      )}
      <DataTable
        label={`Open removals of ${name}`}
        rows={removals}
        columns={REMOVAL_COLUMNS}
        rowKey={({ position }) => position}
        empty={null}
      />
    </Section>
  );
}

function AuditResult({ audit: { counts, findings, secrets, hadHistory } }: { audit: Audit }): ReactNode {
  const figures = PROBLEMS.map((problem): Figure => {
    const count = counts.problems[problem];
    return [
      PROBLEM_LABELS[problem],
      problem === "secret" && count > 0 ? <span className="text-bad">{count.toLocaleString("en")}</span> : count,
    ];
  });
  return (
    <>
      <Card className="flex flex-col gap-3">
        <p>
          {PROBLEMS.some((problem) => counts.problems[problem] > 0) ? (
            <Badge tone="warn">Chunks to remove or rebuild</Badge>
          ) : (
            <Badge tone="good">Nothing found</Badge>
          )}
        </p>
        <Figures figures={figures} />
      </Card>
      {!hadHistory && (
        <p className="text-muted">This audit had no history, so it did not look for open removals or stale chunks.</p>
      )}
      <DataTable
        label="Secrets"
        rows={findings}
        columns={SECRET_COLUMNS}
        rowKey={({ fingerprint }) => fingerprint}
        empty={null}
      />
      {secrets > findings.length && (
        <p className="text-muted">
          The first {findings.length} of {plural(secrets, "secret")} are shown.
        </p>
      )}
    </>
  );
}
