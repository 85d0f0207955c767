import type { JsonObject } from "../../lib/core/document.ts";
import { type Answer, type Asked, JsonService } from "./json-service.ts";

const PAGE_SIZE = 2;
const TIME = "2026-02-01T09:00:00Z";
const NOT_FOUND: Answer = [404, { error: "RecordNotFound", description: "Not found" }];

export const AGENT = 1;
export const CUSTOMER = 2;
export const OPEN_SECTION = 10;
/** Its list leaves out the sections that the account may not see. */
const HIDDEN_SECTION = 11;

interface Ticket {
  record: JsonObject;
  comments: JsonObject[];
  /** Its place in the export. */
  position: number;
  isArchived?: boolean;
}

/** Zendesk's Help Center and tickets. `edit`, `restrict`, `move` and `remove` take an article's id, or a ticket's. */
export class ZendeskStandIn extends JsonService {
  protected readonly service = "zendesk";
  readonly token = ["stand", "in", "zendesk"].join("-");
  readonly email = "admin@example.com";
  role = "admin";
  /** How many articles, and lists of comments, were asked for singly. */
  bodies = 0;
  /** By document id. */
  readonly articles = new Map<string, JsonObject>();
  readonly tickets = new Map<string, Ticket>();
  readonly categories: JsonObject[] = [{ id: 5 }];
  readonly sections: JsonObject[] = [{ id: OPEN_SECTION, category_id: 5, parent_section_id: null }];
  readonly groups: JsonObject[] = [6, 7, 8].map((id) => ({ id, name: `Group ${id}`, is_public: true }));
  readonly users: JsonObject[] = [
    { id: AGENT, name: "Ada Agent", email: "ada@example.com", role: "agent" },
    { id: CUSTOMER, name: "Carla Customer", email: "carla@example.org", role: "end-user" },
  ];
  /** The export of users: each once for every time that it changed. */
  private readonly changedUsers = [...this.users];
  private changes = 0;
  private exports = 0;

  addArticle(id: number, fields: JsonObject = {}): void {
    const locale = typeof fields.locale === "string" ? fields.locale : "en-us";
    this.articles.set(locale === "en-us" ? `${id}` : `${id}/${locale}`, {
      id,
      html_url: `https://acme.example.com/hc/${locale}/articles/${id}`,
      title: `Article ${id}`,
      body: `<p>How to set up product ${id}.</p>`,
      locale,
      source_locale: "en-us",
      draft: false,
      user_segment_id: null,
      user_segment_ids: [],
      permission_group_id: 3,
      section_id: OPEN_SECTION,
      label_names: [],
      edited_at: TIME,
      updated_at: TIME,
      ...fields,
    });
  }

  addTicket(id: number, fields: JsonObject = {}, isArchived = false): void {
    const description = `My printer ${id} does not print.`;
    const people = { requester_id: CUSTOMER, submitter_id: CUSTOMER, assignee_id: AGENT };
    const record = {
      id,
      subject: `Ticket ${id}`,
      description,
      status: isArchived ? "closed" : "open",
      is_public: true,
    };
    this.tickets.set(`${id}`, {
      record: { ...record, ...people, tags: [], created_at: TIME, updated_at: TIME, ...fields },
      comments: [],
      position: 0,
      isArchived,
    });
    this.comment(`${id}`, description, { author_id: CUSTOMER });
  }

  comment(id: string, body: string, fields: JsonObject = {}): void {
    const comment = {
      id: 1000 + this.changes,
      type: "Comment",
      body,
      public: true,
      author_id: AGENT,
      created_at: TIME,
    };
    this.tickets.get(id)?.comments.push({ ...comment, ...fields });
    this.change(id, {});
  }

  /** Leaves `updated_at` alone, as a change of audience or one by the system does. */
  change(id: string, fields: JsonObject): void {
    const ticket = this.tickets.get(id);
    this.changes++;
    if (ticket) ticket.position = ticket.record.generated_timestamp = this.changes;
    Object.assign(ticket?.record ?? this.articles.get(id) ?? {}, fields);
  }

  changeUser(id: number, fields: JsonObject): void {
    this.changedUsers.push(Object.assign(this.users.find((user) => user.id === id) ?? {}, fields));
  }

  edit(id: string, text = `Edit number ${this.changes}.`): void {
    if (this.tickets.has(id)) this.comment(id, text);
    else this.change(id, { body: `<p>${text}</p>` });
  }

  restrict(id: string): void {
    for (const comment of this.tickets.get(id)?.comments ?? []) comment.public = false;
    this.change(id, this.tickets.has(id) ? { is_public: false } : { user_segment_ids: [7] });
  }

  /** An article goes to a hidden section, and a ticket to the archive. */
  move(id: string): void {
    const ticket = this.tickets.get(id);
    if (ticket) ticket.isArchived = true;
    else this.change(id, { section_id: HIDDEN_SECTION });
  }

  remove(id: string): void {
    if (!this.articles.delete(id)) this.change(id, { status: "deleted" });
  }

  protected answer({ url, headers }: Asked): Answer {
    const basic = `Basic ${btoa(`${this.email}/token:${this.token}`)}`;
    const isKnown = [basic, `Bearer ${this.token}`].includes(headers.authorization ?? "");
    const path = url.pathname.replace("/api/v2/", "");
    const query = url.searchParams;
    if (path === "users/me")
      return [
        200,
        {
          user: isKnown
            ? { ...this.users[0], role: this.role }
            : { id: null, name: "Anonymous user", role: "end-user" },
        },
      ];
    if (!isKnown) return [401, { error: "Couldn't authenticate you" }];
    if (path === "incremental/tickets/cursor") return this.exportPage(query);
    if (path === "incremental/users/cursor") {
      const users = this.changedUsers.slice(Number(query.get("cursor")));
      return [200, { users, after_cursor: `${this.changedUsers.length}`, end_of_stream: true }];
    }
    if (path === "groups") return pageOf("groups", this.groups, query);
    if (path === "help_center/locales") return [200, { locales: ["en-us", "de"], default_locale: "en-us" }];

    const ids = query.get("ids")?.split(",") ?? [];
    const tickets = [...this.tickets.values()].filter(({ record }) => record.status !== "deleted");
    // Archived tickets are in no ordinary list.
    const recent = tickets.filter(({ isArchived }) => !isArchived).map(({ record }) => record);
    const isAsked = ({ id }: JsonObject): boolean => ids.includes(JSON.stringify(id));
    if (path === "users/show_many") return [200, { users: this.users.filter(isAsked) }];
    if (path === "tickets/show_many") return [200, { tickets: recent.filter(isAsked) }];
    if (path === "tickets") return pageOf("tickets", recent, query);

    const [first, second, third = "", fourth] = path.split("/");
    if (first === "tickets") {
      const ticket = tickets.find(({ record }) => record.id === Number(second));
      if (!ticket) return NOT_FOUND;
      if (third === "") return [200, { ticket: ticket.record }];
      if (!query.has("page[after]")) this.bodies++;
      return pageOf("comments", ticket.comments, query);
    }
    if (third === "sections" || third === "categories") {
      const hasTranslations = query.get("include") === "translations";
      const places = this[third].map(({ translations = [], ...place }) => ({
        name: "General",
        locale: second,
        ...place,
        ...(hasTranslations && { translations }),
      }));
      return pageOf(third, places, query);
    }
    const articles = [...this.articles.values()].filter(({ locale }) => locale === second);
    if (fourth === undefined) return third === "articles" ? pageOf(third, articles, query) : NOT_FOUND;
    const article = articles.find(({ id }) => id === Number(fourth));
    this.bodies++;
    return article ? [200, { article }] : NOT_FOUND;
  }

  private exportPage(query: URLSearchParams): Answer {
    if (this.role !== "admin") return [403, { error: "Forbidden" }];
    if (!query.has("cursor") && !query.has("start_time")) return [400, { error: "InvalidValue" }];
    if (++this.exports % 3 === 0) return [429, { error: "TooManyRequests" }, { "retry-after": "60" }];
    const after = Number(atob(query.get("cursor") ?? ""));
    const rest = [...this.tickets.values()]
      .filter(({ position }) => position > after)
      .sort((a, b) => a.position - b.position);
    const page = rest.slice(0, PAGE_SIZE);
    const last = page.at(-1);
    const paging = { after_cursor: last ? btoa(`${last.position}`) : null, end_of_stream: rest.length <= PAGE_SIZE };
    return [200, { tickets: page.map(({ record }) => record), ...paging }];
  }
}

function pageOf(key: string, records: JsonObject[], query: URLSearchParams): Answer {
  const start = Number(query.get("page[after]"));
  const end = start + PAGE_SIZE;
  return [200, { [key]: records.slice(start, end), meta: { has_more: end < records.length, after_cursor: `${end}` } }];
}
