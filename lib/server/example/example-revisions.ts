import { join } from "node:path";
import { loadPolicy } from "../../build/load-policy.ts";
import { addDays, type Day } from "../../core/dates.ts";
import { type Policy, policySchema, type SourceRow } from "../../core/policy/schema.ts";
import { examplesFolder } from "../config.ts";

export interface ExampleRevision {
  daysAgo: number;
  title: string;
  reason: string;
  policy: Policy;
}

/** The example's policy as it grows: the file, then a second assistant, then an exclusion. */
export function exampleRevisions(today: Day): ExampleRevision[] {
  const first = loadPolicy(join(examplesFolder(), "corpus-policy.yaml"));
  // Review dates count from today. Only a refused source's is due soon, since that fails no build when it passes.
  for (const row of Object.values(first.sources)) row.review_by = addDays(today, row.decision === "refused" ? 21 : 365);

  const withAssistants = (helpCenter: NonNullable<SourceRow["assistants"]>[string]): Policy => {
    const reach: Record<string, SourceRow["assistants"]> = {
      "help-center": { staff: { exclude: [] }, support: helpCenter },
      runbooks: { staff: { decision: "allow" }, support: {} },
      "github/larkspur/tidewatch": { support: {} },
    };
    const rows = Object.entries(first.sources).map(([name, row]) => [name, { ...row, assistants: reach[name] }]);
    const assistants = { staff: { audience: "internal" }, support: { audience: "public" } } as const;
    return policySchema.parse({ ...first, assistants, sources: Object.fromEntries(rows) });
  };
  return [
    {
      daysAgo: 29,
      title: "Load the example",
      reason: "Fictional sources and people, to look around with.",
      policy: first,
    },
    {
      daysAgo: 20,
      title: "Add an assistant for staff",
      reason: "Larkspur's own people may also read the internal pages, and runbooks that are not marked for customers.",
      policy: withAssistants({}),
    },
    {
      daysAgo: 8,
      title: "Keep beta features from customers",
      reason: "The support assistant recommended features that most customers do not have.",
      policy: withAssistants({ exclude: ["internal/**", "beta/**"] }),
    },
  ];
}
