"use client";

import type { ReactNode } from "react";
import type { Day } from "@/lib/core/dates.ts";
import type { Waiver } from "@/lib/core/policy/schema.ts";
import { isInForce, waiverKey } from "@/lib/core/policy/waivers.ts";
import { HIDDEN_ID } from "@/lib/hidden-title.ts";
import type { ListPage } from "@/lib/server/operation/list-page.ts";
import { RemoveRow } from "../changes/remove-row.tsx";
import { DocumentName } from "../quarantine/document-name.tsx";
import { InertText } from "../quarantine/inert-text.tsx";
import { Badge } from "../ui/badge.tsx";
import { type Column, DataTable } from "../ui/data-table.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { SearchBox } from "../ui/filters.tsx";
import { Paged } from "../ui/paged.tsx";
import { Fingerprint } from "./fingerprint.tsx";
import { RenewWaiver } from "./renew-waiver.tsx";

function actions(today: Day): Column<Waiver> {
  return {
    header: "Actions",
    kind: "actions",
    cell: (before) =>
      before.document !== HIDDEN_ID && (
        <span className="inline-flex items-center gap-1">
          <RenewWaiver waiver={before} today={today} />
          <RemoveRow
            edit={{ section: "waivers", before, after: null }}
            consequence="If the value is still in this document, the next run finds it again."
          />
        </span>
      ),
  };
}

export function WaiversTable({
  page: { rows, paging },
  today,
  editable,
}: {
  page: ListPage<Waiver>;
  today: Day;
  editable: boolean;
}): ReactNode {
  const columns: Column<Waiver>[] = [
    {
      header: "Document",
      kind: "long",
      sortKey: "document",
      cell: ({ source, document }) => <DocumentName id={document} source={source} />,
    },
    { header: "Fingerprint", cell: ({ fingerprint }) => <Fingerprint value={fingerprint} /> },
    { header: "Reason", kind: "long", cell: ({ reason }) => <InertText text={reason} /> },
    {
      header: "Expires",
      sortKey: "expires",
      cell: (waiver) => (
        <span className="whitespace-nowrap">
          {waiver.expires} {!isInForce(waiver, today) && <Badge tone="warn">Expired</Badge>}
        </span>
      ),
    },
    ...(editable ? [actions(today)] : []),
  ];
  if (paging.total === 0) {
    return <EmptyState title="No waivers" description="To mark a finding as a false alarm, open it." />;
  }
  const empty = <EmptyState title="No waiver matches" />;
  return (
    <>
      <SearchBox label="Search waivers" onServer />
      <Paged of="waivers" paging={paging}>
        <DataTable
          label="Waivers"
          rows={rows}
          columns={columns}
          rowKey={(row, index) => (row.document === HIDDEN_ID ? index : waiverKey(row))}
          empty={empty}
        />
      </Paged>
    </>
  );
}
