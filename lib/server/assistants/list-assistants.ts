import { z } from "zod";
import { defineQuery } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { assistantsInForce } from "./assistant-of.ts";

/** The assistants that the policy names, oldest first. */
export const listAssistants = defineQuery({
  permission: "console:use",
  input: z.object({}),
  async run({ db }) {
    const { assistants } = await loadStoredPolicy(db);
    if (!assistants) return [];
    return (await assistantsInForce(db)).flatMap(({ name }) => {
      const settings = name && assistants[name];
      return settings ? { name, ...settings } : [];
    });
  },
});
