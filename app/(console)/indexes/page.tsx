import { Layers } from "lucide-react";
import type { ReactNode } from "react";
import { IndexSection } from "@/components/indexes/index-section.tsx";
import { Copyable } from "@/components/ui/copyable.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { consoleOrigin } from "@/lib/server/config.ts";
import { load } from "@/lib/server/http/load.ts";
import { listIndexes } from "@/lib/server/indexes/list-indexes.ts";

export const metadata = { title: "Indexes" };

export default async function IndexesPage(): Promise<ReactNode> {
  const indexes = await load(listIndexes, {});
  return (
    <>
      <PageHeader title="Indexes" description="What each index held at its last audit, and what must still leave it." />
      {indexes.length === 0 && (
        <EmptyState
          icon={Layers}
          title="No index yet"
          description="One appears with the first run that is sent here. An index that Corpusgate never built can be audited too, with its address in CORPUSGATE_STORE."
        >
          <Copyable text={`corpusgate index audit --console ${consoleOrigin()}`} />
        </EmptyState>
      )}
      {indexes.map((index) => (
        <IndexSection key={index.name} index={index} />
      ))}
    </>
  );
}
