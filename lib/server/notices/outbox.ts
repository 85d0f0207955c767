import { setTimeout as sleep } from "node:timers/promises";
import { database, type Db, transaction } from "../db/client.ts";
import { logFault } from "../log.ts";
import { type Channel, CHANNELS, isSetUp } from "./channel-settings.ts";
import { defang } from "./defang.ts";
import { postWebhook } from "./post-webhook.ts";
import { sendEmail } from "./send-email.ts";
import type { Outgoing, Sender, SendFailure } from "./sender.ts";

const SENDERS: Record<Channel, Sender> = { email: sendEmail, webhook: postWebhook };
const POLL_MS = 1000;
const ATTEMPT_MS = 15_000;
/** How long other instances leave a claimed delivery alone. It outlasts an attempt and a wait for the write lock. */
const LEASE_MS = 3 * 60_000;
const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 6 * 3_600_000;
const MAX_ATTEMPTS = 12;

/** Sends what is due on a channel, oldest first. No lock is held while it waits for the other end. */
export async function sendDue(channel: Channel, stop?: AbortSignal): Promise<void> {
  while (!stop?.aborted) {
    const delivery = await claim(channel);
    if (!delivery) return;
    await settle(delivery, await attempt(SENDERS[channel], delivery, stop));
  }
}

async function claim(channel: Channel): Promise<Outgoing | null> {
  const where = { channel, dueAt: { lte: new Date() } };
  // Most polls find nothing, and need not take the write lock to learn that.
  if (!(await database().delivery.findFirst({ where, select: { id: true } }))) return null;
  return transaction(async (tx) => {
    const due = await tx.delivery.findFirst({ where, orderBy: [{ dueAt: "asc" }, { id: "asc" }] });
    const data = { dueAt: new Date(Date.now() + LEASE_MS), attempts: { increment: 1 } };
    return due && tx.delivery.update({ where: { id: due.id }, data, include: { notice: true } });
  });
}

async function attempt(send: Sender, delivery: Outgoing, stop?: AbortSignal): ReturnType<Sender> {
  const limit = new AbortController();
  const abort = (): void => limit.abort();
  const timer = setTimeout(abort, ATTEMPT_MS);
  stop?.addEventListener("abort", abort);
  try {
    return await send(
      { ...delivery, notice: { ...delivery.notice, text: defang(delivery.notice.text) } },
      limit.signal,
    );
  } finally {
    clearTimeout(timer);
    stop?.removeEventListener("abort", abort);
  }
}

async function settle({ id, channel, attempts, notice }: Outgoing, failure?: SendFailure): Promise<void> {
  const triedAt = new Date();
  const retry = failure && !failure.final && attempts < MAX_ATTEMPTS && notice.kind !== "test";
  const wait = Math.min(FIRST_RETRY_MS * 3 ** (attempts - 1), LONGEST_RETRY_MS);
  const data = { triedAt, failure: failure?.cause ?? null, dueAt: retry ? new Date(triedAt.getTime() + wait) : null };
  await transaction(async (tx) => {
    await tx.delivery.updateMany({ where: { id, attempts }, data });
    if (!failure && notice.kind === "test") await clearFailures(tx, channel);
  });
}

/** Called once the channel works again: deletes abandoned deliveries, and makes those with a long wait due now. */
async function clearFailures(tx: Db, channel: string): Promise<void> {
  const failed = { channel, failure: { not: null } };
  await tx.delivery.deleteMany({ where: { ...failed, dueAt: null } });
  // A delivery that is due sooner may be leased to another instance.
  const later = { gt: new Date(Date.now() + LEASE_MS) };
  await tx.delivery.updateMany({ where: { ...failed, dueAt: later }, data: { dueAt: new Date() } });
}

/**
 * Starts one sending loop for each channel, so that one that hangs blocks no other. Returns a function that stops them.
 */
export function startOutbox(): () => Promise<void> {
  const stop = new AbortController();
  const loops = CHANNELS.map(async (channel) => {
    while (!stop.signal.aborted) {
      if (isSetUp(channel)) await sendDue(channel, stop.signal).catch((error) => logFault(`outbox.${channel}`, error));
      await sleep(POLL_MS, undefined, { signal: stop.signal }).catch(() => undefined);
    }
  });
  return async () => {
    stop.abort();
    await Promise.all(loops);
  };
}
