import type { ReactNode } from "react";
import { PlaybooksTable } from "@/components/playbook/playbooks-table.tsx";
import { OpenClosedTabs, Pager } from "@/components/ui/filters.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { load } from "@/lib/server/http/load.ts";
import { listPlaybooks } from "@/lib/server/playbook/list-playbooks.ts";

export const metadata = { title: "Playbooks" };

export default async function PlaybooksPage({ searchParams }: { searchParams: Promise<object> }): Promise<ReactNode> {
  const { items, next } = await load(listPlaybooks, await searchParams);
  return (
    <>
      <PageHeader
        title="Playbooks"
        description="One for each hostile post: take it down first, and only then warn the team."
        back={{ href: "/quarantine", label: "Quarantine" }}
      />
      <OpenClosedTabs />
      <PlaybooksTable playbooks={items} />
      <Pager next={next} />
    </>
  );
}
