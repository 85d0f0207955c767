"use client";

import type { ReactNode } from "react";
import type { AuditTopic } from "@/lib/server/audit/audit-filter.ts";
import type { Result } from "../api.ts";
import { type Column, DataTable } from "../ui/data-table.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { FilterBar, FilterDay, FilterSelect, FilterTabs, Pager } from "../ui/filters.tsx";
import { Time } from "../ui/time.tsx";

type Page = Result<"listAudit">;

const TOPICS: Record<AuditTopic | "", string> = {
  "": "All",
  policy: "Policy",
  runs: "Runs",
  reviews: "Reviews",
  "raw-text": "Raw text",
  people: "People",
  tokens: "Tokens",
  "sign-ins": "Sign-ins",
  workspace: "Workspace",
};

const COLUMNS: Column<Page["items"][number]>[] = [
  {
    header: "What",
    kind: "long",
    cell: ({ action, description }) => <span title={action}>{description}</span>,
  },
  { header: "Who", cell: ({ actor }) => actor },
  {
    header: "When",
    cell: ({ at }) => (
      <span className="text-muted">
        <Time at={at} exact />
      </span>
    ),
  },
  { header: "Entry", kind: "number", cell: ({ sequence }) => <span className="text-muted">{sequence}</span> },
];

export function AuditLog({ page }: { page: Page }): ReactNode {
  return (
    <>
      <FilterBar>
        <FilterTabs name="topic" label="Topic" options={Object.entries(TOPICS)} />
      </FilterBar>
      <FilterBar>
        <FilterSelect
          name="person"
          label="Person"
          options={[["", "Anyone"], ...page.people.map((person) => [person, person] as const)]}
        />
        <div className="flex max-w-full gap-2">
          <FilterDay name="from" label="From" />
          <FilterDay name="to" label="To" />
        </div>
      </FilterBar>
      <DataTable
        label="Audit log"
        rows={page.items}
        columns={COLUMNS}
        rowKey={({ sequence }) => sequence}
        empty={<EmptyState title="No entry matches these filters" />}
      />
      <Pager next={page.next} />
    </>
  );
}
