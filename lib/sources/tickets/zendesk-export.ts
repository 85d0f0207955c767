import { isObject, type JsonObject, objectIn, objectsIn } from "../../core/document.ts";
import { nameOf } from "../../core/documents/metadata-fields.ts";
import { InputError, type Place } from "../../core/errors.ts";
import { sha256 } from "../../core/key.ts";
import { Directory } from "../../core/tickets/directory.ts";
import { isSet, textIn } from "../../core/tickets/json.ts";
import { isZendeskArticle, isZendeskComment, isZendeskTicket, isZendeskUser } from "../../core/tickets/recognize.ts";
import {
  addZendeskUser,
  commentText,
  hostOf,
  usersIn,
  withoutSpaces,
  privateGroupIds,
  zendeskTicketToDocument,
} from "../../core/tickets/zendesk-ticket.ts";
import { CAUSES } from "../gap-causes.ts";
import { readJsonRecords } from "../json-records.ts";
import { inputName } from "../read-text.ts";
import type { Input, Reading, ReadOptions } from "../reader.ts";
import { exportFiles, mayBeOneObject } from "./export-files.ts";
import { ListPages } from "./list-pages.ts";
import { SavedRecords } from "./saved-records.ts";
import { articleId, articleStatus, articleToDocument } from "./zendesk-article.ts";

const KINDS = ["tickets", "articles"] as const;
type Kind = (typeof KINDS)[number];

/** Lists that an export may have, and that hold no documents. Suspended tickets are suspected spam. */
const OTHER_LISTS = ["users", "organizations", "groups", "sections", "categories", "suspended_tickets"];

const PAGE_OR_DATE = /page[\W_]?\d+|\d{4}-\d\d-\d\d/gi;

/** A list of comments, which Zendesk gives without its ticket's id. */
interface LooseComments {
  key: string;
  /** The ticket that its paging links name. */
  linked?: string;
  /** The numbers in its file's path. */
  numbers: string[];
  opening: string;
  firstId?: string;
  place: Place;
}

/** A hash that is equal for a ticket and its first comment. */
const openingOf = (text: string, author: unknown): string => sha256(`${String(author)} ${withoutSpaces(text)}`);

class ZendeskExport {
  readonly users = new Directory();
  readonly privateGroups = new Set<string>();
  readonly pages = { tickets: new ListPages(), articles: new ListPages() };
  /** Why a kind is not listed whole, whatever pages there are. */
  readonly causes = new Map<Kind, string>();
  readonly loose: LooseComments[] = [];
  /** Ticket ids by the hash of their opening. Null where several tickets open alike. */
  readonly openings = new Map<string, string | null>();
  readonly ticketIds = new Set<string>();
  /** The tickets that comments name as theirs. */
  readonly commented = new Map<string, Place>();
  host?: string;
  hasList = false;
  hasDeletions = false;

  constructor(readonly saved: SavedRecords) {}

  add(value: JsonObject, place: Place, name: string): void {
    if (isZendeskTicket(value)) this.addTicket(value, place);
    else if (isZendeskArticle(value)) this.addArticle(value, place);
    else if (isZendeskUser(value)) addZendeskUser(this.users, value);
    else if (isZendeskComment(value)) this.addComments([value], value, place, name);
    else if (textIn(value.url)?.includes("/api/v2/groups/")) this.addGroups([value]);
    else if ("error" in value || "errors" in value)
      for (const kind of KINDS) this.causes.set(kind, CAUSES.damagedRecords);
    else if (!this.addReply(value, place, name) && !hostOf(value)) {
      throw new InputError(place, "is not a ticket, comment, user or article of Zendesk's; move it out of the export");
    }
  }

  /** Returns false if the reply has nothing recognizable. */
  private addReply(reply: JsonObject, place: Place, name: string): boolean {
    const listed = (one: string): JsonObject[] => [reply[one], ...objectsIn(reply[`${one}s`])].filter(isObject);
    const results = objectsIn(reply.results);
    const tickets = [...listed("ticket"), ...results.filter(isZendeskTicket)];
    const articles = [...listed("article"), ...results.filter(isZendeskArticle)];
    for (const user of [...listed("user"), ...results.filter(isZendeskUser)]) addZendeskUser(this.users, user);
    this.addGroups(listed("group"));
    for (const ticket of tickets) this.addTicket(ticket, place);
    for (const ticket of listed("deleted_ticket")) this.addTicket({ ...ticket, status: "deleted" }, place);
    this.hasDeletions ||= "deleted_tickets" in reply;
    for (const article of articles) this.addArticle(article, place);
    this.addComments(listed("comment"), reply, place, name);
    for (const change of [...listed("audit"), ...listed("ticket_event")]) {
      const events = objectsIn(change.events ?? change.child_events).flatMap((event): JsonObject[] => {
        if (event.type === "CommentPrivacyChange") return [{ id: event.comment_id ?? null, public: false }];
        return isZendeskComment(event) ? [{ created_at: change.created_at ?? null, ...event }] : [];
      });
      this.addComments(events, change, place, name);
    }
    if ("tickets" in reply || results.some(isZendeskTicket)) this.addPage("tickets", reply, tickets);
    if ("articles" in reply || results.some(isZendeskArticle)) this.addPage("articles", reply, articles);
    const known = ["ticket", "deleted_ticket", "article", "comment", "user", "audit", "ticket_event", "result"];
    return [...known, ...known.map((key) => `${key}s`), ...OTHER_LISTS].some((key) => key in reply);
  }

  private addGroups(groups: JsonObject[]): void {
    for (const id of privateGroupIds(groups)) this.privateGroups.add(id);
  }

  private addPage(kind: Kind, reply: JsonObject, records: JsonObject[]): void {
    this.hasList = true;
    if ("end_of_stream" in reply || "end_time" in reply) return void this.causes.set(kind, CAUSES.onlyChanges);
    if ("results" in reply) return void this.causes.set(kind, CAUSES.searchResults);
    const { has_more: hasMore } = objectIn(reply.meta);
    const ids = records.map((record) => articleId(record));
    this.pages[kind].add(ids, typeof hasMore === "boolean" ? hasMore : isSet(reply.next_page), reply.count);
  }

  private addTicket({ comments, ...ticket }: JsonObject, place: Place): void {
    const id = nameOf(ticket.id);
    if (id === undefined) throw new InputError({ ...place, key: "id" }, "is required");
    const host = hostOf(ticket);
    // Ids of tickets and users mean something only within one account.
    if (host && host !== (this.host ??= host)) {
      throw new InputError(place, "is of another Zendesk account; give each account as an input of its own");
    }
    for (const user of usersIn({ ...ticket, comments: comments ?? null })) addZendeskUser(this.users, user);
    const isClosed = ticket.status === "deleted" || ticket.is_public === false;
    this.saved.add(`tickets/${id}`, ticket, textIn(ticket.deleted_at) ?? textIn(ticket.updated_at), isClosed, place);
    this.ticketIds.add(id);
    if (Array.isArray(comments)) return this.saved.addComments(`tickets/${id}`, objectsIn(comments));
    for (const author of [ticket.requester_id, ticket.submitter_id]) {
      const opening = openingOf(textIn(ticket.description) ?? "", nameOf(author));
      this.openings.set(opening, this.openings.has(opening) && this.openings.get(opening) !== id ? null : id);
    }
  }

  private addArticle(article: JsonObject, place: Place): void {
    const id = articleId(article);
    if (id === undefined) throw new InputError({ ...place, key: "id" }, "is required");
    const isHeld = articleStatus(article) !== "published";
    this.saved.add(`articles/${id}`, article, textIn(article.updated_at), isHeld, place);
  }

  private addComments(comments: JsonObject[], reply: JsonObject, place: Place, name: string): void {
    const [first] = comments;
    if (!first) return;
    const { next, prev } = objectIn(reply.links);
    const links = [reply.next_page, reply.previous_page, next, prev].map(textIn).join(" ");
    const owner = nameOf(reply.ticket_id ?? objectIn(reply.ticket).id);
    if (owner !== undefined || "ticket_id" in first) {
      for (const comment of comments) {
        const id = nameOf(comment.ticket_id) ?? owner ?? "";
        this.saved.addComments(`tickets/${id}`, [comment]);
        if (!this.commented.has(id)) this.commented.set(id, place);
      }
      return;
    }
    // The comments of a plain array come one at a time.
    const last = this.loose.at(-1);
    if (first === reply && last?.place.file === place.file) return this.saved.addComments(last.key, comments);
    const key = `loose/${this.loose.length}`;
    const linked = /\/tickets\/(\d+)\/comments/.exec(links)?.[1];
    const opening = openingOf(commentText(first), nameOf(first.author_id));
    this.loose.push({
      key,
      linked,
      numbers: name.replace(PAGE_OR_DATE, " ").match(/\d+/g) ?? [],
      opening,
      firstId: nameOf(first.id),
      place,
    });
    this.saved.addComments(key, comments);
  }

  /** Gives each ticket its comments. Returns the lists whose ticket is not known, by the id that each gets. */
  joinComments(): Map<string, { key: string; place: Place }> {
    const alone = new Map<string, { key: string; place: Place }>();
    for (const loose of this.loose) {
      const id = this.ticketOf(loose);
      if (id === undefined) alone.set(`comments/${loose.firstId ?? loose.opening}`, loose);
      else this.saved.addComments(`tickets/${id}`, this.saved.commentsOf(loose.key));
    }
    for (const [id, place] of this.commented) {
      if (!this.ticketIds.has(id)) alone.set(`${id}/comments`, { key: `tickets/${id}`, place });
    }
    return alone;
  }

  /** A number in a file's name may be a page's, so the ticket that opens with the same words comes first. */
  private ticketOf({ linked, numbers, opening }: LooseComments): string | undefined {
    if (linked !== undefined) return this.ticketIds.has(linked) ? linked : undefined;
    const known = numbers.map((number) => number.replace(/^0+/, "")).filter((number) => this.ticketIds.has(number));
    const named = known.length === 1 ? known[0] : undefined;
    const [only] = this.ticketIds.size === 1 && this.loose.length === 1 && numbers.length === 0 ? this.ticketIds : [];
    return this.openings.get(opening) ?? named ?? only;
  }
}

export async function* readZendeskExport(input: Input, options: ReadOptions): AsyncGenerator<Reading> {
  const zendesk = new ZendeskExport(new SavedRecords());
  const { saved, users } = zendesk;
  try {
    for (const file of exportFiles(input, options.ignore)) {
      if (file.kind === "gap") {
        yield file;
        continue;
      }
      for await (const { value, line } of readJsonRecords(file.path, options.onBytes)) {
        zendesk.add(value, { file: inputName(file.path), line }, file.name);
      }
    }
    const context = { source: options.source, host: zendesk.host, users, privateGroups: zendesk.privateGroups };
    const alone = zendesk.joinComments();
    for (const [id, { key, place }] of alone) {
      const document = zendeskTicketToDocument({ id }, { ...context, comments: saved.commentsOf(key) }, place);
      // Comments without a known ticket may belong to one that this input shows as deleted.
      if (zendesk.ticketIds.size > 0 && document.status === "published") document.status = "unknown";
      yield { kind: "document", document, place };
    }

    const sources = { tickets: new Set<string>(), articles: new Set<string>() };
    let count = 0;
    for (const { key, value, place } of saved.records()) {
      const kind = key.startsWith("tickets/") ? "tickets" : "articles";
      const document =
        kind === "tickets"
          ? zendeskTicketToDocument(value, { ...context, comments: saved.commentsOf(key) }, place)
          : await articleToDocument(value, options);
      sources[kind].add(document.source);
      count++;
      yield { kind: "document", document, place };
    }
    if (count + alone.size === 0 && !zendesk.hasList && users.size > 0) {
      throw new InputError(
        { file: inputName(input.path) },
        "holds only users; put them in one folder with the tickets",
      );
    }
    if (!zendesk.hasList && (count === 0 || zendesk.hasDeletions || (count === 1 && (await mayBeOneObject(input))))) {
      yield { kind: "gap", cause: CAUSES.oneDocument };
    }
    for (const kind of KINDS) {
      const cause = zendesk.causes.get(kind) ?? (zendesk.pages[kind].lacksPages ? CAUSES.unsavedPages : undefined);
      if (cause === undefined) continue;
      if (sources[kind].size === 0) yield { kind: "gap", cause };
      for (const source of sources[kind]) yield { kind: "gap", source, cause };
    }
  } finally {
    saved.close();
  }
}
