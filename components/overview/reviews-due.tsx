"use client";

import type { ReactNode } from "react";
import type { Result } from "../api.ts";
import { RenewButton } from "../sources/renew-button.tsx";
import { ReviewDate } from "../sources/review-date.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { TextLink } from "../ui/text-link.tsx";

export function ReviewsDue({
  due,
  today,
  mayRenew,
}: Pick<Result<"getOverview">, "due" | "today"> & { mayRenew: boolean }): ReactNode {
  return (
    <DataTable
      label="Reviews coming due"
      rows={due}
      rowKey={({ name }) => name}
      columns={[
        {
          header: "Source",
          kind: "long",
          cell: ({ name }) => (
            <TextLink plain href={`/sources?q=${encodeURIComponent(name)}`}>
              {name}
            </TextLink>
          ),
        },
        { header: "Owner", kind: "long", cell: ({ row }) => row.owner },
        { header: "Review by", cell: ({ row }) => <ReviewDate day={row.review_by} today={today} /> },
        {
          header: "Actions",
          kind: "actions",
          cell: (entry) => mayRenew && <RenewButton entry={entry} today={today} />,
        },
      ]}
      empty={null}
    />
  );
}
