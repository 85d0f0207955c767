import type { ReactNode } from "react";
import { withAssistant } from "@/components/assistants/with-assistant.ts";
import { ImportPolicy } from "@/components/revisions/import-policy.tsx";
import { PipelinesTable } from "@/components/revisions/pipelines-table.tsx";
import { RevisionsTable } from "@/components/revisions/revisions-table.tsx";
import { SigningKeys } from "@/components/revisions/signing-keys.tsx";
import { ButtonLink } from "@/components/ui/button.tsx";
import { Pager } from "@/components/ui/filters.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { Paged } from "@/components/ui/paged.tsx";
import { Section } from "@/components/ui/section.tsx";
import { can } from "@/lib/permissions.ts";
import { currentAssistant, load, paged, viewer } from "@/lib/server/http/load.ts";
import { listPipelines } from "@/lib/server/revisions/list-pipelines.ts";
import { listRevisions } from "@/lib/server/revisions/list-revisions.ts";
import { listSigningKeys } from "@/lib/server/revisions/list-signing-keys.ts";

export const metadata = { title: "Revisions" };

export default async function RevisionsPage({ searchParams }: { searchParams: Promise<object> }): Promise<ReactNode> {
  const { items, next, mayExport } = await load(listRevisions, await searchParams);
  const me = await viewer();
  const assistant = await currentAssistant();
  const pipelines = await paged(can(me, "run:read") ? await load(listPipelines) : [], { name: "pipelines" });
  return (
    <>
      <PageHeader
        title="Revisions"
        description={`Each approved change makes one. A revision is signed, never changes, and always exports as the same bytes.${mayExport ? "" : " The policy names documents that you may not see, so ask a maintainer to export it."}`}
      >
        {can(me, "change:propose") && <ImportPolicy />}
        {mayExport && assistant && (
          <ButtonLink download href="/api/v1/policy">
            Export the whole policy
          </ButtonLink>
        )}
        {mayExport && (
          <ButtonLink variant="primary" download href={withAssistant("/api/v1/policy", assistant)}>
            {assistant ? `Export for ${assistant}` : "Export corpus-policy.yaml"}
          </ButtonLink>
        )}
      </PageHeader>
      <RevisionsTable revisions={items} />
      <Pager next={next} />
      {pipelines.rows.length > 0 && (
        <Section title="Pipelines" description="The revision of the last run that each token sent.">
          <Paged of="pipelines" paging={pipelines.paging}>
            <PipelinesTable pipelines={pipelines.rows} />
          </Paged>
        </Section>
      )}
      <SigningKeys keys={await load(listSigningKeys)} mayRotate={can(me, "signing-key:rotate")} />
    </>
  );
}
