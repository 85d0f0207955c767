import { type Day, dayOf, daysBetween } from "../../core/dates.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { REVIEW_WARNING_DAYS } from "../../core/run/run-rules.ts";
import { assistantsInForce, policyOf } from "../assistants/assistant-of.ts";
import type { Db } from "../db/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { notify } from "./notify.ts";
import { createOwnerFinder, peopleWho } from "./recipients.ts";

const OVERDUE = -1;
/** The days left at which each reminder starts, the most urgent first. */
const STAGES = [OVERDUE, 7, REVIEW_WARNING_DAYS];
const MAX_SOURCES_AT_ONCE = 500;

interface Reminder {
  name: string;
  owner: string;
  day: Day;
  stage: number;
  key: string;
}

/** Sends one reminder that is due. An owner's sources with the same date share it. */
export async function remindOfReviews(tx: Db): Promise<boolean> {
  const owed = await findOwed(tx);
  if (!owed[0]) return false;
  const { owner, day, stage } = owed[0];
  const shared = owed.filter((other) => other.owner === owner && other.day === day).slice(0, MAX_SOURCES_AT_ONCE);

  const to = [...(await createOwnerFinder(tx))(owner), ...(await peopleWho(tx, "change:approve"))];
  const facts = { sources: shared.map(({ name }) => name), day };
  await notify(tx, stage === OVERDUE ? "review.overdue" : "review.due", facts, to);
  await tx.reviewReminder.createMany({ data: shared.map(({ key }) => ({ key })) });
  return true;
}

async function findOwed(tx: Db): Promise<Reminder[]> {
  const today = dayOf(new Date());
  const sent = new Set((await tx.reviewReminder.findMany()).map(({ key }) => key));
  const policy = await loadStoredPolicy(tx);
  const rows = (await assistantsInForce(tx)).flatMap((one) => Object.entries(policyOf(policy, one).sources));
  const owed = rows.flatMap(([name, { decision, owner, review_by: day }]): Reminder[] => {
    const stage = STAGES.find((days) => daysBetween(today, day) <= days);
    if (decision === "refused" || stage === undefined) return [];
    // Assistants share a reminder, unless one of them gives the source to another owner.
    const key = [day, stage, sourceKey(name), ...(owner === policy.sources[name]?.owner ? [] : [owner])].join(" ");
    return sent.has(key) ? [] : [{ name, owner, day, stage, key }];
  });
  return [...new Map(owed.map((one) => [one.key, one])).values()];
}
