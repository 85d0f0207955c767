"use client";

import type { ReactNode } from "react";
import type { Finding } from "@/lib/core/secrets/types.ts";
import { ConfidenceBadge } from "../findings/confidence-badge.tsx";
import { Fingerprint } from "../findings/fingerprint.tsx";
import { DocumentName } from "../quarantine/document-name.tsx";
import { InertText } from "../quarantine/inert-text.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { type Column, DataTable } from "../ui/data-table.tsx";
import { Section } from "../ui/section.tsx";

type Row = Omit<Finding, "fingerprint" | "shape"> & {
  fingerprint?: string;
  entry?: string;
  source?: string;
  docId?: string;
};

const DOCUMENT: Column<Row> = {
  header: "Document",
  kind: "long",
  cell: ({ entry, source = "", docId = "" }) => <DocumentName id={docId} source={source} entry={entry} />,
};

const FACTS: Column<Row>[] = [
  { header: "Rule", cell: ({ rule }) => <InertText text={rule} /> },
  {
    header: "Confidence",
    cell: ({ confidence }) => <ConfidenceBadge confidence={confidence} />,
  },
  { header: "Place", cell: ({ at, line }) => <InertText text={`${at}, line ${line}`} /> },
];

const FINGERPRINT: Column<Row> = {
  header: "Fingerprint",
  cell: ({ fingerprint }) => fingerprint && <Fingerprint value={fingerprint} />,
};

const WAY_ON: Column<Row> = {
  header: "Actions",
  kind: "actions",
  cell: ({ fingerprint = "" }) => (
    <ButtonLink small href={`/findings/${encodeURIComponent(fingerprint)}`}>
      Rotate or waive
    </ButtonLink>
  ),
};

/** The findings of a run or of one document. Nothing if there are none. Only `current` ones have a page of their own. */
export function FindingsTable({ findings, current }: { findings: Row[]; current?: boolean }): ReactNode {
  const [first] = findings;
  if (!first) return null;
  return (
    <Section title="Findings">
      <DataTable
        label="Findings"
        rows={findings}
        columns={[
          ...(first.entry ? [DOCUMENT] : []),
          ...FACTS,
          ...(first.fingerprint ? [FINGERPRINT] : []),
          ...(current ? [WAY_ON] : []),
        ]}
        rowKey={(finding) => findings.indexOf(finding)}
        empty={null}
      />
    </Section>
  );
}
