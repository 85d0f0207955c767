import { type Document, isObject, type Json, type JsonObject, objectIn, objectsIn } from "../document.ts";
import { flagOf, wordsOf } from "../documents/fields.ts";
import { nameOf } from "../documents/metadata-fields.ts";
import type { Person } from "../personal/types.ts";
import type { Author, Post } from "../trust/types.ts";
import { adfToMarkdown, type Mention } from "./adf.ts";
import { jiraDay, jiraTime } from "./jira-dates.ts";
import { JiraDirectory } from "./jira-directory.ts";
import { isSet, textIn } from "./json.ts";
import { JIRA_KEY } from "./recognize.ts";
import { closedDocument, ticketDocument } from "./ticket.ts";
import { wikiToMarkdown } from "./wiki-markup.ts";

export interface JiraContext {
  source?: string;
  users?: JiraDirectory;
  /** Another issue of its file shows that the security level was exported. */
  hasSecurityField?: boolean;
  /** Comments that were exported separately from the issue. */
  comments?: JsonObject[];
}

/** Cloud's account id, or Data Center's username. */
const accountOf = ({ accountId, name }: JsonObject): string | undefined => textIn(accountId) ?? textIn(name);

/** Only Cloud says what an account is. An app is not staff, since it may relay what anyone wrote. */
function personOf({ displayName, emailAddress, name, accountType }: JsonObject): Person {
  return {
    name: textIn(displayName),
    email: textIn(emailAddress) ?? (textIn(name)?.includes("@") ? textIn(name) : undefined),
    isStaff: accountType === undefined ? undefined : accountType === "atlassian",
  };
}

const isUser = (value: Json | undefined): value is JsonObject =>
  isObject(value) && ("displayName" in value || "accountId" in value || "emailAddress" in value);

const commentsIn = ({ comment }: JsonObject): JsonObject[] => objectsIn(isObject(comment) ? comment.comments : comment);

/** Everyone in a field, such as the reporter or the request's participants, and the comments' authors. */
function usersOf(fields: JsonObject, comments: JsonObject[]): JsonObject[] {
  const authors = comments.flatMap(({ author, updateAuthor }) => [author, updateAuthor]);
  return [...Object.values(fields).flat(), ...authors].filter(isUser);
}

export function addJiraUsers(users: JiraDirectory, issue: JsonObject, others: JsonObject[] = []): void {
  const fields = objectIn(issue.fields);
  const comments = [...commentsIn(fields), ...others];
  const isRequest = mayBeRequest(fields);
  for (const user of usersOf(fields, comments)) {
    const account = accountOf(user);
    if (account === undefined) continue;
    users.add(account, personOf(user));
    if (isRequest) users.inServiceProjects.add(account);
  }
  // An email from someone who is not on the request can become an internal comment too.
  const notes = comments.filter((one) => isPublic(one, isRequest) === false && one.jsdAuthorCanSeeRequest !== false);
  for (const user of [fields.assignee, ...notes.map(({ author }) => author)]) {
    const account = accountOf(objectIn(user));
    if (account !== undefined) users.agents.add(account);
  }
}

/** A team-managed project has no security levels, and restricts an issue to roles instead. */
export function isRestricted({ security, issuerestriction }: JsonObject): boolean {
  return isSet(security) || Object.values(objectIn(objectIn(issuerestriction).issuerestrictions)).some(isSet);
}

/**
 * Every issue has a `workratio` and nobody requests it by name, so its presence means that the fields were not picked by name.
 */
const hasAllFields = (fields: JsonObject): boolean => "workratio" in fields;

/** Data Center leaves `security` out where an issue has no level. */
export const showsSecurity = (fields: JsonObject): boolean => "security" in fields || hasAllFields(fields);

/**
 * Whether the issue may be a Service Management request: it has a request type or an SLA, or nothing shows another kind
 * of project.
 */
function mayBeRequest(fields: JsonObject): boolean {
  const isSign = (value: Json): boolean => isObject(value) && ("requestType" in value || "completedCycles" in value);
  if (Object.values(fields).some(isSign)) return true;
  const type = textIn(objectIn(fields.project).projectTypeKey);
  return type === undefined ? !hasAllFields(fields) : !/^(?:software|business|product_discovery)$/.test(type);
}

/** Undefined where the export does not say. */
function isPublic(comment: JsonObject, isRequest: boolean): boolean | undefined {
  const property = objectsIn(comment.properties).find(({ key }) => key === "sd.public.comment");
  const isInternal = flagOf(objectIn(property?.value).internal);
  const marks = [flagOf(comment.jsdPublic), flagOf(comment.public), isInternal === undefined ? undefined : !isInternal];
  if (isSet(comment.visibility) || marks.includes(false)) return false;
  // A customer cannot write an internal comment.
  return marks.includes(true) || !isRequest || objectIn(comment.author).accountType === "customer" || undefined;
}

export function jiraIssueToDocument(issue: JsonObject, context: JiraContext): Document {
  const id = (textIn(issue.key) ?? "").toUpperCase();
  const fields = objectIn(issue.fields);
  const updated = textIn(fields.updated) ?? textIn(fields.created);
  const facts = {
    id,
    source: context.source ?? `jira/${JIRA_KEY.exec(id)?.[1]}`,
    markers: wordsOf(fields.labels),
    updatedOn: jiraDay(updated),
  };
  if (isRestricted(fields)) return closedDocument({ ...facts, status: "restricted" });

  const users = context.users ?? new JiraDirectory();
  addJiraUsers(users, issue, context.comments);
  const all = [...commentsIn(fields), ...(context.comments ?? [])];
  const copies = new Map<string, JsonObject[]>();
  for (const [index, comment] of all.entries()) {
    const key = nameOf(comment.id) ?? String(index + 1);
    copies.set(key, [...(copies.get(key) ?? []), comment]);
  }
  const isRequest = mayBeRequest(fields);
  const comments = [...copies].map(([key, versions]) => {
    const marks = versions.map((comment) => isPublic(comment, isRequest));
    return { key, comment: versions.at(-1) ?? {}, isShown: marks.includes(false) ? false : marks.find(Boolean) };
  });

  const people = usersOf(fields, all).map((user) => users.get(accountOf(user)) ?? personOf(user));
  const mention: Mention = (account, name) => {
    const known = users.get(account);
    people.push(known ?? {}, name && name !== known?.name ? { name, isStaff: known?.isStaff } : {});
    return `@${name ?? known?.name ?? "someone"}`;
  };
  const markdownOf = (body: Json | undefined): string =>
    isObject(body) ? adfToMarkdown(body, mention) : wikiToMarkdown(textIn(body) ?? "", mention);
  const authorOf = (user: Json | undefined): Author | undefined => {
    const account = accountOf(objectIn(user));
    return account === undefined ? undefined : { system: "jira", id: account, isStaff: users.get(account)?.isStaff };
  };
  // The reporter can be changed later, so whoever created the issue must be trusted too.
  const byline = {
    author: authorOf(fields.reporter ?? fields.creator),
    editor: authorOf(fields.creator),
    createdAt: jiraTime(textIn(fields.created)),
  };
  const posts: Post[] = [
    { at: "title", text: textIn(fields.summary)?.trim() ?? id, ...byline },
    { at: "body", text: markdownOf(fields.description), ...byline },
    ...comments
      .filter(({ isShown }) => isShown)
      .map(({ key, comment: { body, author, updateAuthor, created } }) => ({
        at: `comment:${key}`,
        text: markdownOf(body),
        author: authorOf(author),
        editor: authorOf(updateAuthor),
        createdAt: jiraTime(textIn(created)),
      })),
  ];
  const nameIn = (key: string): string | undefined => textIn(objectIn(fields[key]).name);
  // An app's replies come through Atlassian's gateway, which serves no pages.
  const site = /^(https?:\/\/(?!api\.atlassian\.com)\S+?)\/rest\/(?:api|agile)\//.exec(textIn(issue.self) ?? "")?.[1];
  // A search's default fields have `workratio` and `security`, but not a team-managed project's restrictions.
  const hidesRoles = objectIn(fields.project).simplified === true && !("issuerestriction" in fields);
  const openStatus = (context.hasSecurityField || showsSecurity(fields)) && !hidesRoles ? "published" : "unknown";
  return ticketDocument(
    {
      facts: { ...facts, status: isSet(fields.archiveddate) ? "archived" : openStatus },
      derivedUrl: site && `${site}/browse/${id}`,
      posts,
      hasUnmarkedPosts: comments.some(({ isShown }) => isShown === undefined),
      details: {
        state: nameIn("status"),
        type: nameIn("issuetype"),
        priority: nameIn("priority"),
        resolution: nameIn("resolution"),
        updated_at: jiraTime(updated),
      },
      people,
      attachments: objectsIn(fields.attachment).length,
    },
    users,
  );
}
