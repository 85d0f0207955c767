import { z } from "zod";
import { dayOf, daysBetween } from "../../core/dates.ts";
import { WAIVER_WARNING_DAYS } from "../../core/policy/waivers.ts";
import { can } from "../../permissions.ts";
import { type ChangeSummary, summarizeChange, WITH_PEOPLE } from "../changes/change-summary.ts";
import type { Db } from "../db/client.ts";
import type { Prisma } from "../db/generated/client.ts";
import { defineQuery } from "../operation/define.ts";
import { PAGE_SIZE } from "../operation/paging.ts";
import { toPlaybookFacts, WITH_STEPS } from "../playbook/playbook-facts.ts";
import { policyShownTo } from "../policy/shown-policy.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadWorkspace } from "../workspace/load-workspace.ts";

const SHOWN = 5;
const NONE = { items: [], count: 0 };

/** What waits for the viewer across the whole workspace. Each list has its first few items and a total. */
export const getWaiting = defineQuery({
  permission: "console:use",
  input: z.object({}),
  async run({ db, actor }) {
    const today = dayOf(new Date());
    const approves = can(actor, "change:approve");
    const { hadSecondApprover } = await loadWorkspace(db);
    const decidable = { state: "open", ...(hadSecondApprover && { authorId: { not: actor.id } }) } as const;
    const own = { authorId: actor.id, ...(approves && { NOT: decidable }) };
    const ownOpen = { ...own, state: "open" } as const;
    const stillOpen = await findChanges(db, ownOpen, "desc", SHOWN);
    const decided = await findChanges(db, { ...own, state: { not: "open" } }, "desc", SHOWN - stillOpen.length);
    const waivers = (
      can(actor, "change:propose") ? (await policyShownTo(db, actor, await loadStoredPolicy(db))).waivers : []
    )
      .filter(({ expires }) => Math.abs(daysBetween(today, expires)) <= WAIVER_WARNING_DAYS)
      .sort((a, b) => a.expires.localeCompare(b.expires));
    const open = { open: true };

    return {
      today,
      /** The changes that this person can decide, oldest first. */
      decisions: approves
        ? {
            items: await findChanges(db, decidable, "asc", PAGE_SIZE),
            count: await db.change.count({ where: decidable }),
          }
        : NONE,
      /** The viewer's other requests and changes, the open ones first. Only the open ones are counted. */
      own: { items: [...stillOpen, ...decided], count: await db.change.count({ where: ownOpen }) },
      incidents: can(actor, "incident:work") ? await db.incident.count({ where: { state: "open" } }) : 0,
      playbooks: can(actor, "playbook:run")
        ? {
            items: (
              await db.playbook.findMany({ where: open, include: WITH_STEPS, orderBy: { id: "asc" }, take: SHOWN })
            ).map(toPlaybookFacts),
            count: await db.playbook.count({ where: open }),
          }
        : NONE,
      /** The waivers that expire soon, or just have. */
      waivers: { items: waivers.slice(0, SHOWN), count: waivers.length },
    };
  },
});

async function findChanges(
  db: Db,
  where: Prisma.ChangeWhereInput,
  order: Prisma.SortOrder,
  take: number,
): Promise<ChangeSummary[]> {
  return (await db.change.findMany({ where, include: WITH_PEOPLE, orderBy: { id: order }, take })).map(summarizeChange);
}
