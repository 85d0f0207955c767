import type { ReactNode } from "react";
import { IncidentsTable } from "@/components/incidents/incidents-table.tsx";
import { OpenDialog } from "@/components/incidents/open-dialog.tsx";
import { OpenClosedTabs, Pager } from "@/components/ui/filters.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { can } from "@/lib/permissions.ts";
import { load, viewer } from "@/lib/server/http/load.ts";
import { listIncidents } from "@/lib/server/incidents/list-incidents.ts";

export const metadata = { title: "Incidents" };

export default async function IncidentsPage({ searchParams }: { searchParams: Promise<object> }): Promise<ReactNode> {
  const { items, next } = await load(listIncidents, await searchParams);
  return (
    <>
      <PageHeader title="Incidents" description="One for each secret: rotate it first, and only then clean up.">
        {can(await viewer(), "incident:work") && <OpenDialog />}
      </PageHeader>
      <OpenClosedTabs />
      <IncidentsTable incidents={items} />
      <Pager next={next} />
    </>
  );
}
