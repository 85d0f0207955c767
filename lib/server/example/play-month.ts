import { randomBytes } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DAY_MS, dayOf } from "../../core/dates.ts";
import { diffPolicies } from "../../core/policy/edits.ts";
import { FIRST_ASSISTANT } from "../assistants/assistant-of.ts";
import type { Actor } from "../auth/actor.ts";
import { closeChange } from "../changes/close-change.ts";
import { publishRevision } from "../changes/publish-revision.ts";
import { examplesFolder } from "../config.ts";
import { type Db, finishSteps } from "../db/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { type ExamplePipeline, examplePipeline } from "./example-pipeline.ts";
import { type ExampleRevision, exampleRevisions } from "./example-revisions.ts";
import { NEW_PAGES } from "./new-pages.ts";

/** The days before today on which the gate runs. */
const RUN_DAYS = [29, 26, 23, 20, 17, 14, 11, 8, 5, 2];
const STAFF_RUN_DAYS = [20, 14, 8, 2];
const LEAKY_PAGE = "pages/runbooks/database-failover.md";

/**
 * Plays the example's month in a copy of its documents in `folder`. Pages come and go, the policy changes, and both
 * indexes are audited. Today someone pastes a password into a runbook, which fails the support assistant's build.
 */
export async function playMonth(tx: Db, author: Actor, folder: string): Promise<void> {
  const now = new Date();
  const ago = (days: number): Date => new Date(now.getTime() - days * DAY_MS);
  cpSync(examplesFolder(), folder, { recursive: true });
  const pages = join(folder, "pages");
  const inputs = [pages, join(folder, "threads.json"), join(folder, "chat.jsonl")];
  const revisions = exampleRevisions(dayOf(now));
  const support = await examplePipeline(tx, author, { assistantId: FIRST_ASSISTANT, name: "support", inputs, folder });
  let staff: ExamplePipeline | undefined;

  for (const days of RUN_DAYS) {
    const revision = revisions.find(({ daysAgo }) => daysAgo === days);
    if (revision) await enact(tx, author, revision, ago(days));
    const added = staff ? null : await tx.assistant.findFirst({ where: { name: "staff" } });
    if (added)
      staff = await examplePipeline(tx, author, { assistantId: added.id, name: "staff", inputs: [pages], folder });
    editHelpCenter(join(pages, "help-center"), days);
    if (STAFF_RUN_DAYS.includes(days)) await staff?.run(ago(days));
    await support.run(ago(days));
  }
  await staff?.audit(ago(1));
  await support.audit(ago(1));

  const page = join(folder, LEAKY_PAGE);
  writeFileSync(page, readFileSync(page, "utf8").replace("${DB_PASSWORD}", `Kq7${randomBytes(9).toString("hex")}Zv`));
  await support.run(now);
}

async function enact(tx: Db, author: Actor, { title, reason, policy }: ExampleRevision, at: Date): Promise<void> {
  const edits = diffPolicies(await loadStoredPolicy(tx), policy);
  const { id } = await tx.change.create({ data: { title, reason, edits, authorId: author.id, createdAt: at } });
  await publishRevision(tx, id, edits, at);
  await finishSteps(tx);
  await closeChange(tx, { id }, author, { state: "approved", approval: "self" });
  await tx.change.update({ where: { id }, data: { decidedAt: at } });
}

function editHelpCenter(folder: string, daysAgo: number): void {
  for (const { id, title, text, written, deleted } of NEW_PAGES) {
    const file = join(folder, id);
    if (deleted === daysAgo) rmSync(file);
    if (written !== daysAgo) continue;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `# ${title}\n\n${text}\n`);
  }
}
