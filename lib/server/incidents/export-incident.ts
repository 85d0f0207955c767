import { z } from "zod";
import { defineQuery } from "../operation/define.ts";
import { Download } from "../operation/download.ts";
import { loadIncidentFacts } from "./incident-facts.ts";
import { incidentIdSchema } from "./load-incident.ts";
import { incidentReport } from "./write-report.ts";

export const exportIncident = defineQuery({
  permission: "run:read",
  api: { route: "GET /incidents/{id}/report", summary: "An incident's report.", files: ["text/markdown"] },
  input: z.object({ id: incidentIdSchema }),
  async run({ db, actor, input: { id } }) {
    return new Download(
      `incident-${id}.md`,
      "text/markdown; charset=utf-8",
      incidentReport(await loadIncidentFacts(db, actor, id)),
    );
  },
  audit: ({ input: { id } }) => ({ action: "incident.export", subject: `incident ${id}` }),
});
