import { z } from "zod";
import { sha256 } from "../../core/key.ts";
import { POLICY_FORMATS } from "../../core/policy/write-policy.ts";
import { assistantInput, assistantOf, FIRST_ASSISTANT } from "../assistants/assistant-of.ts";
import type { Db } from "../db/client.ts";
import type { Assistant, Revision } from "../db/generated/client.ts";
import { found, Refusal } from "../errors.ts";
import { defineQuery } from "../operation/define.ts";
import { Download } from "../operation/download.ts";
import { exportableRevisions } from "../policy/shown-policy.ts";
import { loadStoredPolicy, revisionSchema } from "./load-policy.ts";

const REVISION_HEADER = "corpusgate-revision";

export const exportPolicy = defineQuery({
  permission: "policy:export",
  api: {
    route: "GET /policy",
    summary:
      "The policy file of a revision, by default the one in force. A token gets its own assistant's flat policy.",
    files: POLICY_FORMATS.map((format) => `application/${format}`),
  },
  input: z.object({
    format: z.enum(POLICY_FORMATS).default("yaml"),
    revision: revisionSchema.optional(),
    assistant: assistantInput.describe("For a person: this assistant's flat policy, and not the whole."),
    unless: z
      .hash("sha256")
      .optional()
      .describe("The SHA-256 of a file that the caller has. If it is that file, the body is empty."),
  }),
  async run({ db, actor, input: { format, revision: number, assistant, unless } }) {
    const revision = found(await db.revision.findFirst({ where: { number }, orderBy: { number: "desc" } }), "revision");
    if (actor.kind === "person" && (await exportableRevisions(db, actor, [revision.number])).size === 0) {
      throw new Refusal(
        "forbidden",
        `Revision ${revision.number} names documents that you may not see. Ask a maintainer or a security engineer to export it.`,
      );
    }
    const isWhole = actor.kind === "person" && assistant === undefined;
    const files = isWhole ? revision : await filesOf(db, revision, await assistantOf(db, actor, assistant));
    const text = unless === sha256(files[format]) ? "" : files[format];
    return new Download(`corpus-policy.${format}`, `application/${format}; charset=utf-8`, text, {
      [REVISION_HEADER]: String(revision.number),
    });
  },
  // An empty reply is not logged: the MCP server asks before each answer, which would flood the log.
  audit: ({ input, result }) =>
    result.body === ""
      ? null
      : {
          action: "policy.export",
          subject: `revision ${result.headers[REVISION_HEADER]}`,
          details: { format: input.format, ...(input.assistant && { assistant: input.assistant }) },
        },
});

async function filesOf(db: Db, revision: Revision, { id }: Assistant): Promise<Pick<Revision, "json" | "yaml">> {
  const own = await db.revisionExport.findFirst({ where: { revisionNumber: revision.number, assistantId: id } });
  if (own) return own;
  if (id === FIRST_ASSISTANT && !(await loadStoredPolicy(db, revision.number)).assistants) return revision;
  throw new Refusal("not_found", `Revision ${revision.number} has no policy for this assistant.`);
}
