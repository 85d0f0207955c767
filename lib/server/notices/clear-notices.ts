import { daysAgo } from "../clock.ts";
import type { Db } from "../db/client.ts";

const NOTICE_DAYS = 90;
const CLEARED_AT_ONCE = 500;

/** Deletes old notices, and with them their recipients and deliveries. */
export async function clearNotices(tx: Db): Promise<boolean> {
  const where = { createdAt: { lt: daysAgo(NOTICE_DAYS) } };
  const old = await tx.notice.findMany({ where, select: { id: true }, take: CLEARED_AT_ONCE });
  await tx.notice.deleteMany({ where: { id: { in: old.map(({ id }) => id) } } });
  return old.length > 0;
}
