"use client";

import type { ReactNode } from "react";
import type { RunFacts } from "@/lib/server/runs/run-facts.ts";
import { Badge } from "../ui/badge.tsx";
import { type Column, DataTable } from "../ui/data-table.tsx";
import { TextLink } from "../ui/text-link.tsx";
import { Time } from "../ui/time.tsx";
import { countColumn } from "./count-column.ts";
import { RunResult } from "./run-result.tsx";

const COLUMNS: Column<RunFacts>[] = [
  {
    header: "Run",
    cell: ({ id, number, partial }) => (
      <span className="whitespace-nowrap">
        <TextLink plain href={`/runs/${id}`}>
          Run {number}
        </TextLink>{" "}
        {partial && <Badge>Partial</Badge>}
      </span>
    ),
  },
  { header: "Result", cell: ({ ok }) => <RunResult ok={ok} /> },
  { header: "Sent", cell: ({ sentAt }) => <Time at={sentAt} /> },
  { header: "By", cell: ({ sentBy }) => sentBy },
  countColumn("Revision", (run) => run.revision),
  countColumn("Read", (run) => run.read),
  // A failed build leaves no admitted.jsonl.
  countColumn("Admitted", (run) => (run.ok ? run.admitted : 0)),
  countColumn("Held", (run) => run.quarantined),
  countColumn("To purge", (run) => run.toPurge),
];

export function RunsTable({ runs, empty }: { runs: RunFacts[]; empty: ReactNode }): ReactNode {
  return <DataTable label="Runs" rows={runs} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />;
}
