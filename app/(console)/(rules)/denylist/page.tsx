import type { ReactNode } from "react";
import { AddToList } from "@/components/lists/add-to-list.tsx";
import { ValueTable } from "@/components/lists/value-table.tsx";
import { FilterBar, SearchBox } from "@/components/ui/filters.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { Section } from "@/components/ui/section.tsx";
import { can } from "@/lib/permissions.ts";
import { load, viewer } from "@/lib/server/http/load.ts";
import { getPolicy } from "@/lib/server/policy/get-policy.ts";

export const metadata = { title: "Denylist" };

export default async function DenylistPage(): Promise<ReactNode> {
  const policy = await load(getPolicy);
  const editable = can(await viewer(), "change:propose");
  return (
    <>
      <PageHeader
        title="Denylist"
        description="Names that are redacted from outsiders’ text, however they are spelled."
      >
        {editable && <AddToList list="denylist" />}
      </PageHeader>
      <FilterBar>
        <SearchBox label="Search names and links" />
      </FilterBar>
      <ValueTable section="denylist" values={policy.denylist} editable={editable} />
      <Section
        title="Allowed links"
        description="The only addresses that stay live in outsiders’ text."
        actions={editable && <AddToList list="allowed_links" />}
      >
        <ValueTable section="allowed_links" values={policy.allowed_links} editable={editable} />
      </Section>
    </>
  );
}
