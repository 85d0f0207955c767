import { GitPullRequest } from "lucide-react";
import type { ReactNode } from "react";
import { ChangeList } from "@/components/changes/change-list.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { listChanges } from "@/lib/server/changes/list-changes.ts";
import { load } from "@/lib/server/http/load.ts";

export const metadata = { title: "Changes" };

export default async function ChangesPage({ searchParams }: { searchParams: Promise<object> }): Promise<ReactNode> {
  const page = await load(listChanges, await searchParams);
  return (
    <>
      <PageHeader
        title="Changes"
        description="Every edit of the policy is a change. Once approved, it makes a revision."
      />
      <ChangeList
        label="Changes"
        page={page}
        empty={
          <EmptyState
            icon={GitPullRequest}
            title="No changes here"
            description="Editing a source, the roster or the denylist opens one."
          />
        }
      />
    </>
  );
}
