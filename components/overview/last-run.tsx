import type { ReactNode } from "react";
import { plural } from "@/lib/core/plural.ts";
import type { Result } from "../api.ts";
import { NoRuns } from "../runs/no-runs.tsx";
import { RunSummary } from "../runs/run-summary.tsx";
import { Callout } from "../ui/callout.tsx";
import { Section } from "../ui/section.tsx";
import { TextLink } from "../ui/text-link.tsx";

export function LastRun({
  overview: { lastRun, unreviewed },
  linked,
}: {
  overview: Result<"getOverview">;
  linked: boolean;
}): ReactNode {
  return (
    <Section title="Last run">
      {lastRun ? <RunSummary run={lastRun} linked={linked} /> : <NoRuns />}
      {unreviewed > 0 && (
        <Callout>
          Runs have met{" "}
          <TextLink href="/sources?decision=unreviewed">
            {plural(unreviewed, "source")} that nobody has reviewed
          </TextLink>
          . Nothing enters from there.
        </Callout>
      )}
    </Section>
  );
}
