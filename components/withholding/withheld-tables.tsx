"use client";

import type { ReactNode } from "react";
import type { BlockedAuthor, WithheldPost } from "@/lib/core/policy/schema.ts";
import { blockedAuthorKey, blockedAuthorLabel, withheldPostKey } from "@/lib/core/policy/withholding.ts";
import { SYSTEM_NAMES, systemOf } from "@/lib/core/trust/accounts.ts";
import { HIDDEN_ID } from "@/lib/hidden-title.ts";
import type { ListPage } from "@/lib/server/operation/list-page.ts";
import { RemoveRow } from "../changes/remove-row.tsx";
import { postKind } from "../quarantine/words.ts";
import { InertName } from "../sources/inert-name.tsx";
import { SourceLink } from "../sources/source-link.tsx";
import { type Column, DataTable } from "../ui/data-table.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Paged } from "../ui/paged.tsx";

const AUTHOR_COLUMNS: Column<BlockedAuthor>[] = [
  { header: "Account id", cell: ({ id }) => <InertName text={String(id)} /> },
  { header: "Login", cell: ({ login }) => login && <InertName text={`@${login}`} /> },
  { header: "System", cell: (entry) => SYSTEM_NAMES[systemOf(entry)] },
  { header: "Reason", kind: "long", cell: ({ reason }) => reason },
];

const UNBLOCK: Column<BlockedAuthor> = {
  header: "Actions",
  kind: "actions",
  cell: (before) => (
    <RemoveRow
      edit={{ section: "blocked_authors", before, after: null }}
      title={`Unblock ${blockedAuthorLabel(before)}`}
      consequence="This lets more in, so it waits for approval. From the first run after that, their posts can enter again."
    />
  ),
};

const POST_COLUMNS: Column<WithheldPost>[] = [
  { header: "Post", cell: ({ at }) => <InertName text={`${postKind(at)}${at.includes(":") ? ` (${at})` : ""}`} /> },
  { header: "Document", cell: ({ document }) => <InertName text={document} /> },
  { header: "Source", cell: ({ source }) => <SourceLink name={source} /> },
  { header: "Reason", kind: "long", cell: ({ reason }) => reason },
];

const RELEASE: Column<WithheldPost> = {
  header: "Actions",
  kind: "actions",
  cell: (before) =>
    before.document !== HIDDEN_ID && (
      <RemoveRow
        edit={{ section: "withheld_posts", before, after: null }}
        title={`Stop withholding ${before.at} of ${before.document}`}
        consequence="This lets more in, so it waits for approval. From the first run after that, the post can enter again."
      />
    ),
};

interface TableProps<Row> {
  page: ListPage<Row>;
  editable: boolean;
}

export function BlockedAuthorsTable({ page: { rows, paging }, editable }: TableProps<BlockedAuthor>): ReactNode {
  return (
    <Paged of="authors" paging={paging}>
      <DataTable
        label="Blocked authors"
        rows={rows}
        columns={editable ? [...AUTHOR_COLUMNS, UNBLOCK] : AUTHOR_COLUMNS}
        rowKey={blockedAuthorKey}
        empty={<Empty isFiltered={paging.total > 0} title="No author is blocked" button="Block author" />}
      />
    </Paged>
  );
}

export function WithheldPostsTable({ page: { rows, paging }, editable }: TableProps<WithheldPost>): ReactNode {
  return (
    <Paged of="posts" paging={paging}>
      <DataTable
        label="Withheld posts"
        rows={rows}
        columns={editable ? [...POST_COLUMNS, RELEASE] : POST_COLUMNS}
        rowKey={(row, index) => (row.document === HIDDEN_ID ? index : withheldPostKey(row))}
        empty={<Empty isFiltered={paging.total > 0} title="No post is listed" button="Withhold" />}
      />
    </Paged>
  );
}

function Empty({ isFiltered, title, button }: { isFiltered: boolean; title: string; button: string }): ReactNode {
  if (isFiltered) return <EmptyState title="Nothing matches" />;
  return <EmptyState title={title} description={`In Quarantine, a reviewer can choose “${button}” under a post.`} />;
}
