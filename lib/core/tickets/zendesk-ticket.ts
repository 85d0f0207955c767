import { type Document, isObject, type Json, type JsonObject, objectIn, objectsIn } from "../document.ts";
import { daysOf, flagOf, wordsOf } from "../documents/fields.ts";
import { nameOf } from "../documents/metadata-fields.ts";
import { InputError, type Place } from "../errors.ts";
import type { Person } from "../personal/types.ts";
import type { Author, Post } from "../trust/types.ts";
import { Directory } from "./directory.ts";
import { textIn } from "./json.ts";
import { closedDocument, ticketDocument } from "./ticket.ts";

/** Where an account export puts whole users, and where the API gives their ids. */
const USER_FIELDS = ["requester", "submitter", "assignee", "collaborator", "collaborators", "email_ccs", "followers"];
export const ID_FIELDS = [
  "requester_id",
  "submitter_id",
  "assignee_id",
  "collaborator_ids",
  "email_cc_ids",
  "follower_ids",
];
/** The channels by which an agent can open a ticket with an internal note. */
const AGENTS_CHANNEL = /^(?:web|api|voice|mobile|rule|)$/;
/** A ticket and its first comment are not always stamped in the same second. */
const OPENING_MS = 5000;
const COMPARED_CHARACTERS = 60;
const COMPARED_WORDS = 20;

export interface ZendeskContext {
  source?: string;
  /** The account's host, for a record without a `url`. */
  host?: string;
  users?: Directory;
  /** The ids of the groups whose tickets only their own agents may read. */
  privateGroups?: ReadonlySet<string | undefined>;
  /** Comments that were exported separately from the ticket. */
  comments?: JsonObject[];
}

export const groupOf = (ticket: JsonObject): string | undefined => nameOf(ticket.group_id ?? objectIn(ticket.group).id);

export const privateGroupIds = (groups: JsonObject[]): string[] =>
  groups.flatMap(({ id, is_public: isPublic }) => (flagOf(isPublic) === false && nameOf(id)) || []);

export function hostOf({ url }: JsonObject): string | undefined {
  return /^https:\/\/([\w.-]+)\/api\/v2\//.exec(textIn(url) ?? "")?.[1]?.toLowerCase();
}

export function zendeskSource(host: string | undefined, kind: "tickets" | "articles"): string {
  return host ? `zendesk/${host.replace(/\.zendesk\.com$/, "")}/${kind}` : `zendesk/${kind}`;
}

export function personOf(user: JsonObject): Person {
  const role = textIn(user.role);
  // A shared user belongs to another company's account, with which tickets are shared.
  const isStaff = role === undefined ? undefined : /^(?:agent|admin)$/.test(role) && !user.shared && !user.shared_agent;
  return { name: textIn(user.name), email: textIn(user.email), phone: textIn(user.phone), isStaff };
}

export function addZendeskUser(users: Directory, user: JsonObject): void {
  const id = nameOf(user.id);
  if (id !== undefined) users.add(id, personOf(user));
}

/** The users that a ticket of an account export holds. */
export function usersIn(ticket: JsonObject): JsonObject[] {
  const authors = objectsIn(ticket.comments).map(({ author }) => author);
  return [...USER_FIELDS.flatMap((key) => ticket[key]), ...objectsIn(ticket.users), ...authors].filter(isObject);
}

export const commentText = ({ body, plain_body: plain, html_body: html }: JsonObject): string =>
  textIn(body) ?? textIn(plain) ?? textIn(html) ?? "";

export const withoutSpaces = (text: string): string => text.replace(/\s+/g, "");

const timeOf = ({ created_at: created }: JsonObject): number => Date.parse(textIn(created) ?? "");
const isPublic = (comment: JsonObject): boolean => flagOf(comment.public) === true;
const userId = (record: JsonObject, role: string): string | undefined =>
  nameOf(record[`${role}_id`] ?? objectIn(record[role]).id);

/** Oldest first, and each once. A comment that any copy shows as private has been made so. */
function inOrder(comments: JsonObject[]): JsonObject[] {
  const byId = new Map<string | number, JsonObject>();
  for (const [index, comment] of comments.entries()) {
    const id = nameOf(comment.id) ?? index;
    const known = byId.get(id);
    byId.set(id, known ? { ...known, ...comment, public: isPublic(known) && isPublic(comment) } : comment);
  }
  return [...byId.values()].sort((a, b) => timeOf(a) - timeOf(b) || 0);
}

/** Whether a text has most of another's first words, whatever markup either has. */
function repeatsWords(text: string, other: string): boolean {
  const words = other.match(/[\p{L}\p{N}]+/gu)?.slice(0, COMPARED_WORDS) ?? [];
  const known = new Set(text.match(/[\p{L}\p{N}]+/gu));
  return words.filter((word) => known.has(word)).length * 2 > words.length;
}

/** The comment that the ticket's `description` repeats, though not always to the letter. */
function openingOf(ticket: JsonObject, comments: JsonObject[]): JsonObject | undefined {
  const startOf = (text: string): string => withoutSpaces(text).slice(0, COMPARED_CHARACTERS);
  const description = textIn(ticket.description);
  const [first] = comments;
  if (description === undefined) return first;
  const start = startOf(description);
  const repeated = comments.find((comment) => startOf(commentText(comment)) === start);
  if (repeated || !first || isPublic(first)) return repeated;
  const delay = timeOf(first) - timeOf(ticket);
  const isOpening = Number.isNaN(delay) ? repeatsWords(commentText(first), description) : delay <= OPENING_MS;
  return isOpening ? first : undefined;
}

/** `is_public` only says that some comment is, so the first may be a note where an agent opened it for a customer. */
function mayOpenWithNote(ticket: JsonObject, users: Directory): boolean {
  const [requester, submitter = requester] = [userId(ticket, "requester"), userId(ticket, "submitter")];
  if (submitter === requester || users.get(submitter)?.isStaff === false) return false;
  return AGENTS_CHANNEL.test(textIn(objectIn(ticket.via).channel) ?? "");
}

/** The senders and recipients of an email or a call. */
function correspondents(record: JsonObject, users: Directory, ownAddress: Json | undefined): Person[] {
  const { from, to } = objectIn(objectIn(record.via).source);
  const byStaff = users.get(userId(record, "author") ?? userId(record, "requester"))?.isStaff === true;
  const partyOf = ({ name, address, phone }: JsonObject): Person => ({
    name: textIn(name),
    email: textIn(address),
    phone: textIn(phone),
  });
  const copied = [objectIn(from).original_recipients, objectIn(to).email_ccs].flatMap((list) =>
    Array.isArray(list) ? list : [],
  );
  return [
    { ...partyOf(objectIn(from)), isStaff: byStaff },
    // What a customer sends goes to the help desk, whose name is nobody's.
    byStaff ? partyOf(objectIn(to)) : {},
    ...copied.map((one) => users.get(nameOf(one)) ?? { email: /@/.test(nameOf(one) ?? "") ? nameOf(one) : undefined }),
  ].filter(({ email }) => email === undefined || email !== ownAddress);
}

export function zendeskTicketToDocument(ticket: JsonObject, context: ZendeskContext, place: Place): Document {
  const id = nameOf(ticket.id);
  if (id === undefined) throw new InputError({ ...place, key: "id" }, "is required");
  const host = hostOf(ticket) ?? context.host;
  const users = context.users ?? new Directory();
  for (const user of usersIn(ticket)) addZendeskUser(users, user);

  const comments = inOrder([...objectsIn(ticket.comments), ...(context.comments ?? [])]);
  const description = textIn(ticket.description) ?? "";
  const opening = openingOf(ticket, comments);
  const shown = comments.filter(isPublic);
  const state = textIn(ticket.status)?.toLowerCase();
  const markers = wordsOf(ticket.tags);
  const updated = textIn(ticket.updated_at) ?? textIn(ticket.created_at);
  const facts = {
    id,
    source: context.source ?? zendeskSource(host, "tickets"),
    markers,
    updatedOn: daysOf(updated)[0],
  };
  if (state === "deleted" || ticket.deleted_at || markers.includes("spam")) {
    return closedDocument({ ...facts, status: "deleted" });
  }
  const isInPrivateGroup =
    context.privateGroups?.has(groupOf(ticket)) || flagOf(objectIn(ticket.group).is_public) === false;
  if (isInPrivateGroup || flagOf(ticket.is_public) === false || (opening && shown.length === 0)) {
    return closedDocument({ ...facts, status: "restricted" });
  }

  const authorOf = (account: string | undefined): Author | undefined =>
    account === undefined ? undefined : { system: "zendesk", id: account, isStaff: users.get(account)?.isStaff };
  const postOf = (comment: JsonObject, index: number): Post => ({
    at: comment === opening ? "body" : `comment:${nameOf(comment.id) ?? index}`,
    text: commentText(comment),
    // Zendesk flags an email whose sender it could not verify. As its editor, the sender lends no trust but can be blocked.
    [objectIn(comment.metadata).trusted === false ? "editor" : "author"]: authorOf(userId(comment, "author")),
    createdAt: textIn(comment.created_at),
  });
  // Either of the two may have written the subject and the description, so both must be trusted.
  const byline = {
    author: authorOf(userId(ticket, "requester")),
    editor: authorOf(userId(ticket, "submitter")),
    createdAt: textIn(ticket.created_at),
  };
  const isDoubtful = !opening && description !== "" && mayOpenWithNote(ticket, users);
  const subject = textIn(ticket.subject)?.trim();
  // A ticket without a subject of its own gets the start of its first comment as one.
  const isFromNote =
    (opening ? !isPublic(opening) : isDoubtful) &&
    withoutSpaces(description).startsWith(withoutSpaces(subject ?? "").replace(/(?:\.{3}|…)$/, ""));
  const accounts = [
    ...ID_FIELDS.flatMap((key) => ticket[key]).map(nameOf),
    ...usersIn(ticket).map((user) => nameOf(user.id)),
    ...comments.map((comment) => userId(comment, "author")),
  ];
  return ticketDocument(
    {
      facts: { ...facts, status: "published" },
      derivedUrl: host && /^\d+$/.test(id) ? `https://${host}/agent/tickets/${id}` : undefined,
      posts: [
        ...(subject && !isFromNote ? [{ at: "title", text: subject, ...byline }] : []),
        ...(opening || isDoubtful ? [] : [{ at: "body", text: description, ...byline }]),
        ...shown.map(postOf),
      ],
      hasUnmarkedPosts: isDoubtful || comments.some((comment) => flagOf(comment.public) === undefined),
      details: { state, type: textIn(ticket.type), priority: textIn(ticket.priority), updated_at: updated },
      people: [
        ...accounts.map((account) => users.get(account)),
        ...usersIn(ticket).flatMap((user) => (user.id ? [] : personOf(user))),
        ...[ticket, ...comments].flatMap((record) => correspondents(record, users, ticket.recipient)),
        { email: textIn(ticket.recipient), isStaff: true },
      ],
      attachments: shown.reduce((sum, comment) => sum + objectsIn(comment.attachments).length, 0),
    },
    users,
  );
}
