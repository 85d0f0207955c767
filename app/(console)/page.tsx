import type { ReactNode } from "react";
import { ExampleOffer } from "@/components/example/example-offer.tsx";
import { OpenIncidents } from "@/components/incidents/open-incidents.tsx";
import { FirstSteps } from "@/components/overview/first-steps.tsx";
import { LastRun } from "@/components/overview/last-run.tsx";
import { Overview } from "@/components/overview/overview.tsx";
import { WaitingGrants } from "@/components/people/waiting-grants.tsx";
import { PipelinesTable } from "@/components/revisions/pipelines-table.tsx";
import { RequestDialog } from "@/components/sources/request-dialog.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { Section } from "@/components/ui/section.tsx";
import { can } from "@/lib/permissions.ts";
import { load, viewer } from "@/lib/server/http/load.ts";
import { getOverview } from "@/lib/server/overview/get-overview.ts";
import { listPipelines } from "@/lib/server/revisions/list-pipelines.ts";

export const metadata = { title: "Overview" };

export default async function OverviewPage(): Promise<ReactNode> {
  const overview = await load(getOverview);
  const me = await viewer();
  const readsRuns = can(me, "run:read");
  const pipelines = readsRuns ? await load(listPipelines) : [];
  const lagging = pipelines.filter(({ behind }) => behind > 0);
  return (
    <>
      <PageHeader title="Overview" description="What the gate last did, and what waits for you.">
        {can(me, "source:request") && <RequestDialog />}
      </PageHeader>
      <ExampleOffer />
      {can(me, "people:manage") && pipelines.length === 0 && <FirstSteps />}
      {readsRuns && <LastRun overview={overview} linked />}
      {readsRuns && <OpenIncidents />}
      <WaitingGrants />
      <Overview overview={overview} viewer={me} />
      {!readsRuns && overview.lastRun && <LastRun overview={overview} linked={false} />}
      {lagging.length > 0 && (
        <Section
          title="Pipelines that lag"
          description="Their indexes do not follow the policy in force until they run again."
        >
          <PipelinesTable pipelines={lagging} />
        </Section>
      )}
    </>
  );
}
