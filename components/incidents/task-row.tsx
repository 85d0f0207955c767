"use client";

import type { ReactNode } from "react";
import { STEPS } from "@/lib/core/incidents/steps.ts";
import type { TaskFacts } from "@/lib/server/incidents/incident-facts.ts";
import { CommandForm } from "../command-form.tsx";
import { DoneBy } from "../playbook/done-by.tsx";
import { InertText } from "../quarantine/inert-text.tsx";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Input, Textarea } from "../ui/field.tsx";

interface TaskProps {
  id: number;
  task: TaskFacts;
  /** The viewer's name, if they may work on the incident. */
  worker?: string;
}

export function TaskRow({ id, task, worker }: TaskProps): ReactNode {
  const { step, copy, owner, done, proof, lacks, waits } = task;
  const part = copy ?? (step === "purge" ? "The index" : undefined);
  return (
    <div role="group" aria-label={part ?? STEPS[step]} className="flex flex-col gap-1.5 border-t pt-2">
      <div className="flex flex-wrap items-center justify-end gap-x-2 gap-y-1">
        <div className="flex min-w-0 flex-[1_1_8rem] flex-wrap gap-x-3">
          {part && (
            <span className="font-medium">
              <InertText text={part} />
            </span>
          )}
          <span className="grow text-muted">
            <InertText text={owner ? `Owner: ${owner}` : "No owner yet"} />
          </span>
          <span className="text-muted">
            <DoneBy verb="Signed off" step={done} />
          </span>
        </div>
        {worker && !done && <TaskDialog {...{ id, task, worker }} />}
        {worker && !done && !waits && !lacks && <TaskDialog signing {...{ id, task, worker }} />}
      </div>
      {done && (
        <p className="whitespace-pre-wrap">
          <InertText text={done.evidence} />
        </p>
      )}
      {proof && <Callout tone="good">{proof}</Callout>}
      {lacks && !waits && <Callout tone="warn">{lacks}</Callout>}
    </div>
  );
}

function TaskDialog({ id, task, worker, signing }: TaskProps & { signing?: boolean }): ReactNode {
  const verb = signing ? "Sign off" : "Assign";
  return (
    <Dialog
      trigger={
        <Button small variant={signing ? "primary" : "secondary"}>
          {verb}
        </Button>
      }
      title={`${verb}: ${task.copy ?? (task.step === "purge" ? "Purge the index" : STEPS[task.step])}`}
      description={
        signing ? "This goes on the timeline with your name and the time." : "The owner needs no account here."
      }
    >
      <CommandForm
        command="updateIncidentTask"
        input={(values) => ({
          id,
          task: task.name,
          owner: values.text("owner"),
          evidence: signing ? values.text("evidence") : undefined,
        })}
        submit={verb}
      >
        <Input label="Owner" name="owner" required defaultValue={task.owner ?? worker} />
        {signing && (
          <Textarea
            label="Evidence"
            hint="What was done or found, and where to check it. Never the value."
            name="evidence"
            required
          />
        )}
      </CommandForm>
    </Dialog>
  );
}
