import { z } from "zod";
import { withheldPostKey } from "../../core/policy/withholding.ts";
import { loadNamingById } from "../documents/naming.ts";
import { repositoryOf, rerunAdvice, rerunCommands } from "../indexes/commands.ts";
import { defineQuery } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { findAdditions } from "../withholding/standings.ts";
import { NOTICE } from "./notice.ts";
import { loadPlaybook, playbookIdSchema, toPlaybookFacts } from "./playbook-facts.ts";
import { loadReadings } from "./sightings.ts";

export const getPlaybook = defineQuery({
  permission: "run:read",
  input: z.object({ id: playbookIdSchema }),
  async run({ db, actor, input }) {
    const playbook = await loadPlaybook(db, input.id);
    const { source, state, evidence } = playbook;
    const naming = await loadNamingById(db, actor, [playbook]);
    const url = naming.isNamed(playbook) ? playbook.url : null;
    const facts = toPlaybookFacts({ ...playbook, docId: naming.idOf(playbook) });
    const cameBack = facts.next === "warn" && state !== "gone";
    const readings = (await loadReadings(db, playbook)).filter(({ untilRun }) => untilRun === null);
    const policy = await loadStoredPolicy(db);
    const key = withheldPostKey({ source, document: playbook.docId, at: playbook.at });
    const entry = policy.withheld_posts?.find((one) => withheldPostKey(one) === key);
    const reads = readings.map(({ pipelineId }) => ({ pipelineId, source }));
    return {
      ...{ ...facts, url, evidence, cameBack },
      withheld: entry && { revision: (await findAdditions(db, [entry], policy.revision))(entry) },
      onGitHub: repositoryOf(source) !== undefined,
      commands: await rerunCommands(db, reads),
      advice: await rerunAdvice(db, reads),
      notice: facts.done.warn || (facts.next === "warn" && !cameBack) ? NOTICE : undefined,
    };
  },
});
