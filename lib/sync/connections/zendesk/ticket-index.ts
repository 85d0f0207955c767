// Only the incremental export lists archived tickets, and it allows 10 requests a minute. So each run reads it from the
// cursor where the last one stopped, into an index of ids, versions and tags that is kept with that cursor.
import { join } from "node:path";
import { z } from "zod";
import { daysBetween, isDay } from "../../../core/dates.ts";
import { STATUSES } from "../../../core/document.ts";
import { groupOf, zendeskTicketToDocument } from "../../../core/tickets/zendesk-ticket.ts";
import { readState, writeState } from "../state-file.ts";
import { type Account, exportPages } from "./api.ts";

/** The export tells of a deleted ticket only for a while, so an index that has been idle for longer starts over. */
const MAX_IDLE_DAYS = 30;
const SAVE_EVERY_PAGES = 10;

const entrySchema = z.object({
  version: z.string(),
  status: z.enum(STATUSES),
  markers: z.array(z.string()),
  updatedOn: z.string().optional(),
  // Not optional, so that an index which was saved without groups starts over.
  group: z.string().nullable(),
});
const indexSchema = z.object({
  host: z.string(),
  savedOn: z.string().refine(isDay),
  cursor: z.string().optional(),
  tickets: z.array(z.tuple([z.string(), entrySchema])),
});

type Entry = z.output<typeof entrySchema>;

/** Every ticket of the account, by id. */
export async function updateTicketIndex(account: Account): Promise<Map<string, Entry>> {
  const { host, context } = account;
  const file = { path: join(context.state, "ticket-index"), credential: account.token() };
  const saved = await readState(file, indexSchema);
  const index =
    saved?.host === host && daysBetween(saved.savedOn, context.today()) <= MAX_IDLE_DAYS ? saved : undefined;
  const tickets = new Map(index?.tickets);
  let cursor = index?.cursor;
  let pages = 0;
  const save = (): Promise<void> => writeState(file, { host, savedOn: context.today(), cursor, tickets: [...tickets] });
  try {
    for await (const page of exportPages(account, "tickets", cursor)) {
      for (const ticket of page.records) {
        const { id, status, markers, updatedOn } = zendeskTicketToDocument(ticket, { host }, { file: host });
        // `updated_at` stays as it is when Zendesk itself changes a ticket.
        const version = JSON.stringify([ticket.generated_timestamp, ticket.updated_at, status]);
        tickets.set(id, { version, status, markers, updatedOn, group: groupOf(ticket) ?? null });
      }
      cursor = page.cursor ?? cursor;
      if (++pages % SAVE_EVERY_PAGES === 0) await save();
    }
  } finally {
    if (pages > 0) await save();
  }
  return tickets;
}
