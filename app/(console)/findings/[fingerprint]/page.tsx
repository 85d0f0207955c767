import type { ReactNode } from "react";
import { ConfidenceBadge } from "@/components/findings/confidence-badge.tsx";
import { NextStep } from "@/components/findings/next-step.tsx";
import { PlacesTable } from "@/components/findings/places-table.tsx";
import { WaiveDialog } from "@/components/findings/waive-dialog.tsx";
import { InertText } from "@/components/quarantine/inert-text.tsx";
import { Pager } from "@/components/ui/filters.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { can } from "@/lib/permissions.ts";
import { getFindingContext } from "@/lib/server/findings/get-finding-context.ts";
import { getFinding } from "@/lib/server/findings/get-finding.ts";
import { load, viewer } from "@/lib/server/http/load.ts";

export const metadata = { title: "Finding" };

interface FindingPageProps {
  params: Promise<{ fingerprint: string }>;
  searchParams: Promise<object>;
}

export default async function FindingPage({ params, searchParams }: FindingPageProps): Promise<ReactNode> {
  const input = { ...(await searchParams), ...(await params) };
  const finding = await load(getFinding, input);
  const person = await viewer();
  const context = can(person, "raw-text:read") ? await load(getFindingContext, input) : undefined;
  const editable = can(person, "change:propose");
  const facts = (
    <span className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <ConfidenceBadge confidence={finding.confidence} />
      <InertText text={finding.shape} />
      <code>{finding.fingerprint}</code>
    </span>
  );
  return (
    <>
      <PageHeader
        title={<InertText text={finding.rule} />}
        description={facts}
        back={{ href: "/findings", label: "Findings" }}
      >
        {editable && finding.count > 1 && <WaiveDialog finding={finding} />}
      </PageHeader>
      <NextStep incident={finding.incident} />
      <PlacesTable finding={finding} contexts={context?.contexts} editable={editable} />
      <Pager next={finding.next} />
    </>
  );
}
