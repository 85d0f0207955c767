import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { FlaggedBlocks, ProposedBlocks } from "@/components/hygiene/boilerplate.tsx";
import { Clusters } from "@/components/hygiene/clusters.tsx";
import { CoverageStage } from "@/components/hygiene/coverage-stage.tsx";
import { DuplicatesStage } from "@/components/hygiene/duplicates-stage.tsx";
import { QualityStage } from "@/components/hygiene/quality-stage.tsx";
import { FilterBar, FilterSelect, FilterTabs } from "@/components/ui/filters.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { scopeOf } from "@/lib/core/hygiene/stage-edit.ts";
import { can } from "@/lib/permissions.ts";
import { load, requireViewer } from "@/lib/server/http/load.ts";
import { listClusters } from "@/lib/server/hygiene/list-clusters.ts";
import { listProposals } from "@/lib/server/hygiene/list-proposals.ts";
import { getPolicy } from "@/lib/server/policy/get-policy.ts";

export const metadata = { title: "Hygiene" };

const TABS: [string, string][] = [
  ["", "Quality"],
  ["duplicates", "Near-duplicates"],
  ["boilerplate", "Boilerplate"],
  ["coverage", "Coverage"],
];

interface Props {
  searchParams: Promise<{ show?: string; source?: string; before?: string }>;
}

export default async function HygienePage({ searchParams }: Props): Promise<ReactNode> {
  const person = await requireViewer("run:read");
  const { show = "", source, before } = await searchParams;
  const policy = await load(getPolicy);
  const scope = scopeOf(policy, source);
  if ((source !== undefined && !scope.entry) || !TABS.some(([tab]) => tab === show)) notFound();
  const stage = { scope, editable: can(person, "change:propose") };
  const mayRead = can(person, "raw-text:read");
  const sources = Object.entries(policy.sources)
    .filter(([, row]) => row.decision !== "refused")
    .map(([name, row]): [string, string] => [name, row.hygiene ? `${name} (overrides)` : name]);
  return (
    <>
      <PageHeader
        title="Hygiene"
        description="What the gate strips or drops after the secret scan, and what a build must not lose. Choose a source to override the policy for it."
      />
      <FilterBar>
        <FilterTabs name="show" label="Stage" options={TABS} />
        <FilterSelect name="source" label="Source" options={[["", "All sources"], ...sources]} />
      </FilterBar>
      <div key={source} className="mt-2 flex flex-col gap-6">
        {show === "" && <QualityStage {...stage} />}
        {show === "duplicates" && <DuplicatesStage {...stage} />}
        {show === "duplicates" && <Clusters page={await load(listClusters, { source, before })} mayRead={mayRead} />}
        {show === "boilerplate" && mayRead && (
          <ProposedBlocks {...stage} policy={policy} proposals={await load(listProposals, { source })} />
        )}
        {show === "boilerplate" && <FlaggedBlocks {...stage} />}
        {show === "coverage" && <CoverageStage {...stage} />}
      </div>
    </>
  );
}
