import { z } from "zod";
import { dayOf } from "../../core/dates.ts";
import { workspaceKey } from "../../core/key.ts";
import { secretRuleSchema } from "../../core/policy/schema.ts";
import { createScanner } from "../../core/secrets/create-scanner.ts";
import { defineQuery } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

const MAX_SAMPLE_CHARACTERS = 10_000;

/** What the scanner would find with this rule in force. Nothing of the sample is stored, logged or sent back. */
export const trySecretRule = defineQuery({
  permission: "change:propose",
  input: z.object({
    rule: secretRuleSchema,
    /** The id of the rule that is being edited. */
    replaces: z.string().optional(),
    sample: z
      .string()
      .max(MAX_SAMPLE_CHARACTERS, `must be at most ${MAX_SAMPLE_CHARACTERS.toLocaleString("en")} characters`),
  }),
  async run({ db, input: { rule, replaces, sample } }) {
    const others = (await loadStoredPolicy(db)).secret_rules.filter(({ id }) => id !== replaces && id !== rule.id);
    // No fingerprint is given out, so any key will do.
    const scanner = createScanner({ key: workspaceKey(""), rules: [...others, rule], today: dayOf(new Date()) });
    const { findings } = scanner.scan([{ at: "text", text: sample }]);
    return { findings: findings.map(({ rule, confidence, shape, line }) => ({ rule, confidence, shape, line })) };
  },
});
