import { z } from "zod";
import { consoleOrigin } from "../config.ts";
import { defineQuery } from "../operation/define.ts";
import { NOTICE } from "./notice.ts";
import { loadPlaybook, playbookIdSchema, toPlaybookFacts } from "./playbook-facts.ts";

/** The name goes into a shell command, so only what GitHub allows in one passes. */
const REPOSITORY = /^github\/(\w[\w-]*\/[\w.-]+)$/i;

export const getPlaybook = defineQuery({
  permission: "run:read",
  input: z.object({ id: playbookIdSchema }),
  async run({ db, input }) {
    const playbook = await loadPlaybook(db, input.id);
    const facts = toPlaybookFacts(playbook);
    const cameBack = facts.next === "warn" && playbook.state === "live";
    const repository = REPOSITORY.exec(playbook.source)?.[1];
    const sync = repository ? `mirror ${repository} --out ./mirror` : "check ./docs --out ./corpus";
    return {
      ...facts,
      url: playbook.url,
      onGitHub: repository !== undefined,
      command: `corpusgate ${sync} --console ${consoleOrigin()}`,
      cameBack,
      notice: facts.done.warn || (facts.next === "warn" && !cameBack) ? NOTICE : undefined,
    };
  },
});
