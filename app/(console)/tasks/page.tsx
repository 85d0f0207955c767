import type { ReactNode } from "react";
import { TaskBoard } from "@/components/tasks/task-board.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { consoleOrigin } from "@/lib/server/config.ts";
import { load, viewer } from "@/lib/server/http/load.ts";
import { listTasks } from "@/lib/server/tasks/list-tasks.ts";

export const metadata = { title: "Writing tasks" };

export default async function TasksPage({ searchParams }: { searchParams: Promise<object> }): Promise<ReactNode> {
  const board = await load(listTasks, await searchParams);
  return (
    <>
      <PageHeader
        title="Writing tasks"
        description="Questions that the assistant could not answer. Whoever mined the archive has the passages behind each lead."
      />
      <TaskBoard board={board} viewer={await viewer()} consoleUrl={consoleOrigin()} />
    </>
  );
}
