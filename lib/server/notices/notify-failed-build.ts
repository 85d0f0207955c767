import { createRowFinder } from "../../core/policy/find-row.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import type { Db } from "../db/client.ts";
import type { Assistant, Run } from "../db/generated/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { KINDS } from "./kinds.ts";
import { notify } from "./notify.ts";
import { createOwnerFinder, peopleWho, type Recipient } from "./recipients.ts";

/** The notice names only the policy's rows, since the upload's messages hold document ids. */
export async function notifyFailedBuild(tx: Db, assistant: Assistant, { id, number, failures }: Run): Promise<void> {
  const findRow = createRowFinder(policyOf(await loadStoredPolicy(tx), assistant));
  const rows = [...new Set(failures.flatMap(({ source }) => (source && findRow(source)) || []))];
  const facts = { id, number, sources: rows.map(({ name }) => name) };
  // Notify only once, since the same run can be completed again.
  if (await tx.notice.count({ where: { kind: "build.failed", path: KINDS["build.failed"](facts).path } })) return;

  const staff = await peopleWho(tx, "queue:review");
  await notify(tx, "build.failed", facts, staff);

  // An owner may have no right to see the run, and so hears only of their own sources.
  const findOwners = await createOwnerFinder(tx);
  const owned = new Map<string, { owner: Recipient; sources: Set<string> }>();
  for (const { name, row } of rows) {
    for (const owner of findOwners(row.owner)) {
      owned.set(owner.email, { owner, sources: (owned.get(owner.email)?.sources ?? new Set<string>()).add(name) });
    }
  }
  for (const { email } of staff) owned.delete(email);
  for (const { owner, sources } of owned.values()) {
    await notify(tx, "build.failed-source", { number, sources: [...sources] }, [owner]);
  }
}
