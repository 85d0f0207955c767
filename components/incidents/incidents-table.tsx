"use client";

import { Siren } from "lucide-react";
import type { ReactNode } from "react";
import { STEPS } from "@/lib/core/incidents/steps.ts";
import type { IncidentSummary } from "@/lib/server/incidents/incident-facts.ts";
import { InertText } from "../quarantine/inert-text.tsx";
import { type Column, DataTable } from "../ui/data-table.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { TextLink } from "../ui/text-link.tsx";
import { Time } from "../ui/time.tsx";
import { ExposureBadge } from "./exposure-badge.tsx";

const COLUMNS: Column<IncidentSummary>[] = [
  {
    header: "Incident",
    kind: "long",
    cell: ({ id, title }) => (
      <TextLink plain href={`/incidents/${id}`}>
        Incident {id}: <InertText text={title} />
      </TextLink>
    ),
  },
  { header: "Exposure", cell: ({ exposure }) => <ExposureBadge exposure={exposure} /> },
  { header: "Next step", cell: ({ next, state }) => (next ? `${next.number}. ${STEPS[next.step]}` : `None: ${state}`) },
  { header: "Owner", cell: ({ next }) => next && <InertText text={next.owner ?? "Nobody yet"} /> },
  { header: "Discovered", cell: ({ discoveredAt }) => <Time at={discoveredAt} /> },
];

export function IncidentsTable({ incidents }: { incidents: IncidentSummary[] }): ReactNode {
  const empty = (
    <EmptyState
      icon={Siren}
      title="No incidents here"
      description="One opens when a run or an index audit finds a secret. If you have learnt of one in another way, open it by hand."
    />
  );
  return <DataTable label="Incidents" rows={incidents} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />;
}
