import type { ReactNode } from "react";
import { ChangeView } from "@/components/changes/change-view.tsx";
import { can } from "@/lib/permissions.ts";
import { getChange } from "@/lib/server/changes/get-change.ts";
import { load, viewer } from "@/lib/server/http/load.ts";

export const metadata = { title: "Change" };

export default async function ChangePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <ChangeView change={await load(getChange, await params)} isApprover={can(await viewer(), "change:approve")} />;
}
