import { z } from "zod";
import { defineQuery } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { policyShownTo } from "./shown-policy.ts";

export const getPolicy = defineQuery({
  permission: "console:use",
  input: z.object({}),
  run: async ({ db, actor }) => policyShownTo(db, actor, await loadStoredPolicy(db)),
});
