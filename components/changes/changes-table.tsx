"use client";

import type { ReactNode } from "react";
import type { ChangeSummary } from "@/lib/server/changes/change-summary.ts";
import { type Column, DataTable } from "../ui/data-table.tsx";
import { TextLink } from "../ui/text-link.tsx";
import { Time } from "../ui/time.tsx";
import { changeHref } from "./change-href.ts";
import { StateBadge } from "./state-badge.tsx";

const COLUMNS: Column<ChangeSummary>[] = [
  {
    header: "What",
    kind: "long",
    cell: (change) => (
      <>
        <TextLink plain href={changeHref(change)}>
          {change.title}
        </TextLink>
        <span className="text-muted"> #{change.id}</span>
        <p className="line-clamp-1 text-muted">{change.decisionNote ?? change.reason}</p>
      </>
    ),
  },
  { header: "State", cell: (change) => <StateBadge change={change} /> },
  { header: "By", cell: ({ author }) => author },
  { header: "When", cell: ({ createdAt, decidedAt }) => <Time at={decidedAt ?? createdAt} /> },
];

export function ChangesTable({
  label,
  changes,
  empty,
}: {
  label: string;
  changes: ChangeSummary[];
  empty: ReactNode;
}): ReactNode {
  return <DataTable label={label} rows={changes} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />;
}
