import type { ReactNode } from "react";
import { PlaybooksLink } from "@/components/playbook/playbooks-link.tsx";
import { QueueList } from "@/components/queue/queue-list.tsx";
import { NoRuns } from "@/components/runs/no-runs.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { can } from "@/lib/permissions.ts";
import { load, viewer } from "@/lib/server/http/load.ts";
import { listPlaybooks } from "@/lib/server/playbook/list-playbooks.ts";
import { listQuarantine } from "@/lib/server/quarantine/list-quarantine.ts";

export const metadata = { title: "Quarantine" };

export default async function QuarantinePage({ searchParams }: { searchParams: Promise<object> }): Promise<ReactNode> {
  const quarantine = await load(listQuarantine, await searchParams);
  return (
    <>
      <PageHeader
        title="Quarantine"
        description="What the gate held back, and what it changed or flagged in outsiders’ text before letting it in. Resolving an item marks it as seen, and admits nothing."
      >
        <PlaybooksLink open={(await load(listPlaybooks, {})).open} />
      </PageHeader>
      {quarantine.runs.length > 0 ? (
        <QueueList quarantine={quarantine} canReview={can(await viewer(), "queue:review")} />
      ) : (
        <NoRuns />
      )}
    </>
  );
}
