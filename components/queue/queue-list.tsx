"use client";

import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/core/plural.ts";
import type { Result } from "../api.ts";
import { ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Pager } from "../ui/filters.tsx";
import { TextLink } from "../ui/text-link.tsx";
import { useUrlState } from "../ui/use-url-state.ts";
import { QueueFilters } from "./queue-filters.tsx";
import { QueueRows } from "./queue-rows.tsx";

const ACTIONS = { open: "resolve", resolved: "reopen", clear: undefined, gone: undefined } as const;

export function QueueList({
  quarantine,
  canReview,
}: {
  quarantine: Result<"listQuarantine">;
  canReview: boolean;
}): ReactNode {
  const { items, next, unlisted } = quarantine;
  const { params } = useUrlState();
  const query = params.size > 0 ? `?${params}` : "";
  const state = items[0]?.item?.state;
  return (
    <>
      <QueueFilters {...quarantine} />
      {items.length > 0 ? (
        <QueueRows key={query} rows={items} query={query} action={canReview && state ? ACTIONS[state] : undefined} />
      ) : query ? (
        <EmptyState title="No document matches these filters">
          <ButtonLink href="/quarantine">Clear filters</ButtonLink>
        </EmptyState>
      ) : (
        <EmptyState
          icon={CircleCheck}
          title="Nothing to review"
          description="A resolved item comes back only when its content changes."
        />
      )}
      <Pager next={next} />
      {unlisted > 0 && (
        <p className="text-muted">
          Also held: {plural(unlisted, "document")} of refused or unreviewed sources, which the gate only counts.{" "}
          <TextLink href="/sources">See the sources</TextLink>
        </p>
      )}
    </>
  );
}
