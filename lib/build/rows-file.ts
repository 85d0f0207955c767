import { z } from "zod";
import type { JsonObject } from "../core/document.ts";
import type { GateOptions } from "../core/gate/create-gate.ts";
import { keyedLines, mapStrings } from "../core/json-strings.ts";
import { sourceRowSchema } from "../core/policy/schema.ts";
import { textRulesOf, textRulesSchema } from "../core/run/text-rules.ts";
import { createScanner } from "../core/secrets/create-scanner.ts";

/** `rows.json`: the rows that a run went by, so that its folder can be explained without the policy. */
export const rowsFileSchema = z.object({
  format: z.literal(1),
  rows: z.array(z.object({ name: z.string(), row: sourceRowSchema })),
  text_rules: textRulesSchema.optional(),
});

/** Masked, since a pattern may exclude the very id that holds a secret. The day plays no part, since `sync` keeps the result. */
export function writeRows({ policy, key }: Pick<GateOptions, "policy" | "key">): string {
  const rows = Object.entries(policy.sources).map(([name, row]) => ({ name, row }));
  const file = JSON.parse(JSON.stringify({ format: 1, rows })) as JsonObject;
  const scan = createScanner({ key, rules: policy.secret_rules }).scan([{ at: "rows", text: keyedLines(file) }]);
  const masked = mapStrings(file, (text) => scan.mask(text));
  return `${JSON.stringify({ ...masked, text_rules: textRulesOf(policy) })}\n`;
}
