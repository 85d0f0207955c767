import type { ReactNode } from "react";
import { type IncidentStep, STEPS } from "@/lib/core/incidents/steps.ts";
import type { Result } from "../api.ts";
import { Copyable } from "../ui/copyable.tsx";
import { StepCard } from "../ui/step-card.tsx";
import { TaskRow } from "./task-row.tsx";

type Incident = Result<"getIncident">;

const INSTRUCTIONS: Record<IncidentStep, string> = {
  rotate: "Revoke it where it was issued, and issue a new one. Until then, every copy of it still works.",
  remove: "Take it out of each document, and out of the document’s history. A clean run confirms this.",
  purge:
    "Delete its chunks and audit the index again, which confirms that. Then see to every other place that the text reached.",
  "read-log":
    "At the credential’s own service, look for any use that was not yours, across the whole window and up to the rotation.",
  recipients: "Search your retrieval logs or transcripts where they are. Nothing of them is sent here.",
};

function commandsFor(step: IncidentStep, { url, fingerprint, commands }: Incident): string[] {
  if (step === "remove" || step === "purge") return commands[step];
  // The fingerprint comes from an upload and the command is pasted into a shell, so only hex digits are accepted.
  if (step === "recipients" && fingerprint && /^[0-9a-f]+$/.test(fingerprint)) {
    return [
      `corpusgate exposure retrievals.jsonl --fingerprint ${fingerprint} --recipient-field user --console ${url}`,
    ];
  }
  return [];
}

function PurgeHelp({ commands }: { commands: string[] }): ReactNode {
  if (commands.length === 0) return null;
  return (
    <>
      <p className="text-muted">
        These commands need your store’s address: set <code>CORPUSGATE_STORE</code>, or add <code>--store</code>.
      </p>
      <p className="text-muted">
        If you update the index with your own tools, load the clean run’s output, make its removals, and then confirm
        that. This is enough unless the index has been audited, in which case it needs a new audit.
      </p>
      {commands.map((command) => (
        <Copyable key={command} text={command} />
      ))}
    </>
  );
}

export function IncidentSteps({ incident, worker }: { incident: Incident; worker?: string }): ReactNode {
  const { id, state, tasks, next } = incident;
  return (
    <ol aria-label="Steps" className="flex flex-col gap-2.5">
      {tasks
        .filter(({ copy }) => !copy)
        .map(({ step, number, waits }) => {
          const own = tasks.filter((task) => task.step === step);
          const done = own.every((task) => task.done);
          const current = step === next?.step;
          return (
            <StepCard
              key={step}
              title={STEPS[step]}
              aside={waits && (current ? waits : `After step ${number - 1}`)}
              {...{ number, done, current }}
            >
              {!done && <p className="text-muted">{INSTRUCTIONS[step]}</p>}
              {!done &&
                state === "open" &&
                commandsFor(step, incident).map((command) => <Copyable key={command} text={command} />)}
              {!done &&
                state === "open" &&
                (step === "remove" || step === "purge") &&
                incident.advice[step].map((advice) => (
                  <p key={advice} className="wrap-anywhere">
                    {advice}
                  </p>
                ))}
              {!done && state === "open" && step === "purge" && <PurgeHelp commands={incident.commands.confirm} />}
              {own.map((task) => (
                <TaskRow key={task.name} {...{ id, task, worker }} />
              ))}
            </StepCard>
          );
        })}
    </ol>
  );
}
