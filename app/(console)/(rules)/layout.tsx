import type { ReactNode } from "react";
import { RuleTabs } from "@/components/shell/rule-tabs.tsx";
import { viewer } from "@/lib/server/http/load.ts";

export default async function RulesLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    <>
      <RuleTabs viewer={await viewer()} />
      {children}
    </>
  );
}
