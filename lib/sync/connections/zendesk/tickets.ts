import { type Document, type JsonObject, objectIn } from "../../../core/document.ts";
import { nameOf } from "../../../core/documents/metadata-fields.ts";
import { Directory } from "../../../core/tickets/directory.ts";
import { closedDocument } from "../../../core/tickets/ticket.ts";
import {
  addZendeskUser,
  ID_FIELDS,
  privateGroupIds,
  zendeskSource,
  zendeskTicketToDocument,
} from "../../../core/tickets/zendesk-ticket.ts";
import { HttpStatusError } from "../../http.ts";
import type { ListedSource } from "../connection.ts";
import { type Account, getMany, getOne, listAll, PAGE_SIZE } from "./api.ts";
import { updateTicketIndex } from "./ticket-index.ts";
import { TicketUsers } from "./ticket-users.ts";

function userIdsIn(ticket: JsonObject, comments: JsonObject[]): string[] {
  const copied = [ticket, ...comments].flatMap(({ via }) => objectIn(objectIn(objectIn(via).source).to).email_ccs);
  const ids = [...ID_FIELDS.flatMap((key) => ticket[key]), ...comments.map((comment) => comment.author_id), ...copied];
  return [...new Set(ids.flatMap((id) => nameOf(id) ?? []))].filter((id) => /^\d+$/.test(id));
}

export function ticketSource(account: Account): ListedSource {
  const { http, host } = account;
  const source = zendeskSource(host, "tickets");

  async function listPrivateGroups(): Promise<Set<string>> {
    const groups: JsonObject[] = [];
    for await (const group of listAll(http, "/groups")) groups.push(group);
    return new Set(privateGroupIds(groups));
  }

  /** Undefined if the ticket has gone. */
  async function commentsOf(id: string): Promise<JsonObject[] | undefined> {
    const comments: JsonObject[] = [];
    try {
      for await (const comment of listAll(http, `/tickets/${id}/comments`)) comments.push(comment);
    } catch (error) {
      if (error instanceof HttpStatusError && error.status === 404) return undefined;
      throw error;
    }
    return comments;
  }

  async function read(
    id: string,
    given: JsonObject | undefined,
    noted: TicketUsers,
    privateGroups: Set<string>,
  ): Promise<Document> {
    // A ticket that is missing from a batch may still exist, so it is fetched alone.
    const ticket = given ?? (await getOne(http, `/tickets/${id}`, "ticket"));
    const comments = ticket && (await commentsOf(id));
    if (!comments) return closedDocument({ id, source, status: "deleted", markers: [] });
    // Each ticket has a directory of its own, so that its masking does not depend on what else is fetched.
    const users = new Directory();
    const userIds = userIdsIn(ticket, comments);
    const found = await getMany(http, "users", userIds);
    for (const user of found.values()) addZendeskUser(users, user);
    noted.noteTicket(id, userIds, found);
    return zendeskTicketToDocument(
      ticket,
      { source, host, users, comments, privateGroups },
      { file: `${source}/${id}` },
    );
  }

  return {
    kind: "listed",
    name: source,
    label: "Support tickets",
    async *list() {
      const index = await updateTicketIndex(account);
      const noted = await TicketUsers.open(account);
      await noted.update();
      // Making a group private changes none of its tickets, so the groups are listed on each run.
      const privateGroups = await listPrivateGroups();
      for (const [id, { group, ...entry }] of index) {
        const isPrivate = entry.status !== "deleted" && group !== null && privateGroups.has(group);
        const version = `${entry.version} ${noted.changesOf(id)}${isPrivate ? " private" : ""}`;
        yield { kind: "listed", id, source, ...entry, status: isPrivate ? "restricted" : entry.status, version };
      }
    },
    async *fetch(documents) {
      const noted = await TicketUsers.open(account);
      // A fetch can come hours after the listing, and must not deliver a ticket whose group has become private since.
      const privateGroups = await listPrivateGroups();
      try {
        for (let start = 0; start < documents.length; start += PAGE_SIZE) {
          const ids = documents.slice(start, start + PAGE_SIZE).map(({ id }) => id);
          const tickets = await getMany(http, "tickets", ids);
          for (const id of ids) {
            const document = await read(id, tickets.get(id), noted, privateGroups);
            yield { kind: "document", document, place: { file: `${source}/${id}` } };
          }
        }
      } finally {
        await noted.save();
      }
    },
  };
}
