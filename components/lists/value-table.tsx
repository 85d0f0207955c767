"use client";

import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { SECTION_LABELS } from "@/lib/core/policy/describe.ts";
import { ProposalForm } from "../changes/proposal-form.tsx";
import { RemoveRow } from "../changes/remove-row.tsx";
import { IconButton } from "../ui/button.tsx";
import { type Column, DataTable } from "../ui/data-table.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Input } from "../ui/field.tsx";
import { useSearch } from "../ui/filters.tsx";

const WORDS = {
  denylist: {
    header: "Name",
    effect: "This name is redacted from outsiders’ text.",
    removal: "Outsiders’ text that mentions this name will enter as it is.",
    empty: "No name is denied yet",
  },
  allowed_links: {
    header: "Address",
    effect: "Outsiders’ links to this address, and to paths below it, stay live.",
    removal: "Outsiders’ links to this address will be quarantined.",
    empty: "Every link from an outsider is quarantined",
  },
};

export function ValueTable({
  section,
  values,
  editable,
}: {
  section: keyof typeof WORDS;
  values: string[];
  editable: boolean;
}): ReactNode {
  const { header, effect, removal, empty } = WORDS[section];
  const { matches } = useSearch(values, (value) => value);
  const columns: Column<string>[] = [{ header, kind: "long", sortBy: (value) => value, cell: (value) => value }];
  if (editable) {
    columns.push({
      header: "Actions",
      kind: "actions",
      cell: (before) => (
        <span className="flex">
          <Dialog
            trigger={<IconButton icon={Pencil} label={`Edit ${before}`} />}
            title={`Edit ${before}`}
            description={effect}
          >
            <ProposalForm
              command="proposeChange"
              input={(typed) => ({ edits: [{ section, before, after: typed.text("value") }] })}
            >
              <Input label={header} name="value" required defaultValue={before} />
            </ProposalForm>
          </Dialog>
          <RemoveRow edit={{ section, before, after: null }} consequence={removal} />
        </span>
      ),
    });
  }
  return (
    <DataTable
      label={SECTION_LABELS[section]}
      rows={matches}
      columns={columns}
      rowKey={(value) => value}
      empty={<EmptyState title={values.length > 0 ? "Nothing matches" : empty} />}
    />
  );
}
