"use client";

import type { ReactNode } from "react";
import type { Result } from "../api.ts";
import { DocumentLink } from "../quarantine/document-link.tsx";
import { DocumentName } from "../quarantine/document-name.tsx";
import { InertText } from "../quarantine/inert-text.tsx";
import { Badge } from "../ui/badge.tsx";
import { type Column, DataTable } from "../ui/data-table.tsx";
import { WaiveDialog } from "./waive-dialog.tsx";

type Finding = Result<"getFinding">;

interface PlacesTableProps {
  finding: Finding;
  /** Absent for someone who may not read raw text. */
  contexts?: Result<"getFindingContext">["contexts"];
  editable: boolean;
}

export function PlacesTable({ finding, contexts, editable }: PlacesTableProps): ReactNode {
  const columns: Column<Finding["places"][number]>[] = [
    {
      header: "Document",
      kind: "long",
      cell: ({ entry, source, docId, url }) => (
        <>
          <DocumentName id={docId} source={source} entry={entry} />
          <div className="text-xs">{url && <DocumentLink url={url} />}</div>
        </>
      ),
    },
    { header: "Place", cell: ({ at, line }) => <InertText text={`${at}, line ${line}`} /> },
    {
      header: "Masked context",
      kind: "long",
      cell({ id }) {
        const context = contexts?.[id];
        if (context) return <InertText text={context} />;
        return (
          <span className="text-muted">
            {contexts ? "The console has no text of this place" : "Your role does not show raw text"}
          </span>
        );
      },
    },
    {
      header: "Waiver",
      kind: "actions",
      cell: (place) =>
        place.waivedUntil ? (
          <Badge tone="good">Waived until {place.waivedUntil}</Badge>
        ) : (
          editable && <WaiveDialog finding={finding} place={place} />
        ),
    },
  ];
  return <DataTable label="Places" rows={finding.places} columns={columns} rowKey={({ id }) => id} empty={null} />;
}
