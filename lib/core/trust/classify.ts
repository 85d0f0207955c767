import type { Collaborator, RosterEntry, SourceRow } from "../policy/schema.ts";
import { accountKey, systemOf } from "./accounts.ts";
import { type Author, isTrusted, type Post, type Tier } from "./types.ts";

export type RowTrust = Pick<SourceRow, "collaborators" | "trusted_associations" | "origin">;
export type Classifier = (post: Pick<Post, "author" | "editor">, row?: RowTrust) => Tier;

/** Gives a post the tier of its author, unless somebody untrusted has edited it since. The text plays no part. */
export function createClassifier(roster: RosterEntry[]): Classifier {
  const findOnRoster = createFinder(roster);
  const collaboratorFinders = new WeakMap<Collaborator[], (author: Author) => Collaborator | undefined>();

  function isCollaborator(author: Author, { collaborators }: RowTrust): boolean {
    if (!collaborators) return false;
    const find = collaboratorFinders.get(collaborators) ?? createFinder(collaborators);
    collaboratorFinders.set(collaborators, find);
    return find(author) !== undefined;
  }

  function tierOf(author: Author | undefined, row: RowTrust): Tier {
    if (!author || isMissing(author)) return "unclassified";
    const associated = row.trusted_associations?.some((name) => name === author.association?.toUpperCase());
    const isOurs = associated || isStaff(author, row) || isCollaborator(author, row);
    return findOnRoster(author)?.tier ?? (isOurs ? "repo-trusted" : "external");
  }

  return ({ author, editor }, row = {}) => {
    const tier = tierOf(author, row);
    if (!author || !editor || !isTrusted(tier) || isSameAccount(author, editor)) return tier;
    const editorTier = tierOf(editor, row);
    return isTrusted(editorTier) ? tier : editorTier;
  };
}

/** In a public source only Zendesk's agents are staff, since anyone can join a public Slack workspace or Jira site. */
function isStaff(author: Author, { origin }: RowTrust): boolean {
  return author.isStaff === true && (origin !== "public" || author.system === "zendesk");
}

type Entry = Collaborator & { former_logins?: string[] };

function createFinder<T extends Entry>(entries: T[]): (author: Author) => T | undefined {
  const findOnGitHub = createGitHubFinder(entries.filter((entry) => systemOf(entry) === "github"));
  const elsewhere = new Map(
    entries
      .filter((entry) => systemOf(entry) !== "github")
      .map((entry) => [accountKey(entry, entry.id ?? entry.login), entry]),
  );
  return (author) => {
    if (systemOf(author) === "github") return findOnGitHub(author);
    // Only ASCII ids are looked up, since lower-casing would turn the Kelvin sign into a plain k.
    return /^[ -~]+$/.test(String(author.id ?? "")) ? elsewhere.get(accountKey(author, author.id ?? "")) : undefined;
  };
}

function createGitHubFinder<T extends Entry>(entries: T[]): (author: Author) => T | undefined {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const byLogin = new Map([
    ...entries.flatMap((entry) => (entry.former_logins ?? []).map((login) => [loginKey({ login }), entry] as const)),
    ...entries.map((entry) => [loginKey(entry), entry] as const),
  ]);
  return (author) => {
    const key = loginKey(author);
    const named = byLogin.get(key);
    // The entry `name[bot]` may also list `name`. That must not match an author who is known to be a person.
    const namesake = author.bot === false && named && loginKey(named) === `${key}[bot]` ? undefined : named;
    if (author.id === undefined) return namesake;
    return byId.get(author.id) ?? (namesake?.id === undefined ? namesake : undefined);
  };
}

/** REST stands `ghost` in for every deleted account. */
function isMissing(author: Author): boolean {
  if (systemOf(author) !== "github") return author.id === undefined && author.isStaff === undefined;
  const login = loginKey(author);
  return login === "ghost" || (login === "" && author.id === undefined);
}

function isSameAccount(one: Author, other: Author): boolean {
  if (systemOf(one) !== "github") return one.id !== undefined && one.id === other.id;
  return one.id !== undefined && other.id !== undefined ? one.id === other.id : loginKey(one) === loginKey(other);
}

/** No person can hold these logins, so they are bots even where the input or the roster does not say so. */
const GITHUBS_BOTS = /^(?:github-actions|dependabot)$/i;
const PLAIN_LOGIN = /^[\w-]*$/;

/** One bot is `name` of type Bot in GraphQL, `name[bot]` in REST and `app/name` in `gh`. */
function loginKey({ login = "", bot }: Author): string {
  if (GITHUBS_BOTS.test(login)) return `${login.toLowerCase()}[bot]`;
  if (!bot && PLAIN_LOGIN.test(login)) return login.toLowerCase();
  // Only ASCII is folded: the Kelvin sign's lower case is a plain k.
  const typed = login.replace(/^@/, "").replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const name = typed.replace(/^app\/|\[bot\]$/g, "");
  return bot || name !== typed ? `${name}[bot]` : name;
}
