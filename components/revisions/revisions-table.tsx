"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { Result } from "../api.ts";
import { changeHref } from "../changes/change-href.ts";
import { SelfApprovedBadge } from "../changes/state-badge.tsx";
import { Badge } from "../ui/badge.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { type Column, DataTable } from "../ui/data-table.tsx";
import { TextLink } from "../ui/text-link.tsx";
import { Time } from "../ui/time.tsx";

type Revision = Result<"listRevisions">["items"][number];

const COLUMNS: Column<Revision>[] = [
  {
    header: "Revision",
    cell: ({ number, inForce }) => (
      <span className="flex items-center gap-2 font-medium tabular-nums">
        <span>
          <span className="@xl:hidden">Revision </span>
          {number}
        </span>{" "}
        {inForce && <Badge tone="good">In force</Badge>}
      </span>
    ),
  },
  {
    header: "Change",
    kind: "long",
    cell: ({ number, change }) =>
      change ? (
        <TextLink plain href={changeHref(change)}>
          {change.title}
        </TextLink>
      ) : (
        <span className="text-muted">
          {number === 0 ? "The empty policy, which denies everything" : "The same policy, signed by a new key"}
        </span>
      ),
  },
  { header: "Proposed by", cell: ({ change }) => change?.author },
  { header: "Decided by", cell: ({ change }) => (change?.selfApproved ? <SelfApprovedBadge /> : change?.decider) },
  { header: "When", cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    header: "Actions",
    kind: "actions",
    cell: ({ number, mayExport }) => (
      <span className="flex items-center gap-1.5">
        <ButtonLink small aria-label={`Compare revision ${number}`} href={`/revisions/compare?to=${number}`}>
          Compare
        </ButtonLink>
        {!mayExport && <span className="text-muted">Ask a maintainer to export</span>}
        {(mayExport ? ["YAML", "JSON"] : []).map((format) => (
          <ButtonLink
            key={format}
            small
            download
            aria-label={`Revision ${number} as ${format}`}
            href={`/api/v1/policy?revision=${number}&format=${format.toLowerCase()}`}
          >
            <Download aria-hidden />
            {format}
          </ButtonLink>
        ))}
      </span>
    ),
  },
];

export function RevisionsTable({ revisions }: { revisions: Revision[] }): ReactNode {
  return (
    <DataTable label="Revisions" rows={revisions} columns={COLUMNS} rowKey={({ number }) => number} empty={null} />
  );
}
