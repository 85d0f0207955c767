import { plural } from "../../core/plural.ts";
import { describeRoles, type Role, type Scope } from "../../permissions.ts";
import type { AuditEntry } from "../db/generated/client.ts";
import type { Settings } from "../settings/settings.ts";
import type { AuditNoun } from "./topics.ts";

interface Details {
  roles?: Role[];
  client?: string;
  cause?: string;
  before?: Role[];
  scopes?: Scope[];
  title?: string;
  format?: string;
  source?: string;
  id?: string;
  documents?: string[];
  revision?: number | null;
  revisions?: number;
  confirmed?: number;
  /** False for someone who joined through the identity provider without an invitation. */
  invited?: boolean;
  selfApproved?: boolean;
  isKept?: boolean;
  from?: string | null;
  writer?: string | null;
  url?: string | null;
  settings?: Partial<Settings>;
  sources?: string[];
  /** The denied names, logins, links, rules and assistants that a change touches. */
  names?: string[];
  /** For an incident's purge step: the index, or one copy. */
  part?: string;
  assistant?: string;
  index?: string | null;
  noted?: number[];
  /** How many items of a group were resolved. */
  count?: number;
  topic?: string;
  to?: string;
  /** The last entry of an export that can be verified. */
  head?: number;
}

const MAX_NAMED = 5;
const LIST = new Intl.ListFormat("en-GB");

function listOf(names: string[]): string {
  const more = names.length - MAX_NAMED;
  return LIST.format(more > 0 ? [...names.slice(0, MAX_NAMED), `${more} more`] : names);
}

function describeSettings({ rawTextDays, runDays, copies }: Partial<Settings>): string {
  const parts = [
    rawTextDays && `raw text to expire after ${plural(rawTextDays, "day")}`,
    runDays && `old runs to be deleted after ${plural(runDays, "day")}`,
    runDays === null && "every run to be kept",
    copies && `the copies that an incident must purge to ${listOf(copies) || "none"}`,
  ].filter((part) => typeof part === "string");
  return parts.length > 0 ? `Set ${LIST.format(parts)}` : "Saved the settings";
}

/** A change's title and, unless the title names each, its sources. */
function about({ title, sources = [] }: Details): string {
  if (title === undefined) return "";
  if (sources.every((source) => `${title} `.includes(` ${source} `))) return `: ${title}`;
  return `: ${title} (${sources.length > 1 ? "sources" : "source"} ${listOf(sources)})`;
}

const SIGN_IN_FAILURES: Record<string, string> = {
  "wrong-password": "the password was wrong",
  "no-password": "the account cannot sign in with a password",
  unknown: "no account has that address",
  disabled: "the account is disabled",
  unverified: "the identity provider has not verified the address",
  mismatch: "the identity provider gave another address than the account’s",
  taken: "the account belongs to someone else at the identity provider",
  // Release 0.2 recorded this one cause for a wrong password, no password, and an unknown or disabled account.
  password: "the address and password were not accepted",
};

function describeGrant(email: string, { cause }: Details): string {
  const held = `Held back the security engineer’s role of ${email} until a second person confirms it`;
  if (cause === "reset") return `${held}, since their password was set through a link`;
  if (cause === "enable") return `${held}, since their account was enabled again`;
  return `Asked for ${email} to be a security engineer, which waits for a second person`;
}

/** The roles stay as they were where the only one given is the security engineer's, which waits for a second person. */
function describeRoleChange(email: string, { before = [], roles = [] }: Details): string {
  const [was, is] = [describeRoles(before), describeRoles(roles)];
  if (was === is) return `Saved the roles of ${email}, which left those in force as they were (${is})`;
  return `Changed the roles of ${email} from ${was} to ${is}`;
}

function describeExport(log: string, { format = "", topic, from, to }: Details): string {
  const isPart = log !== "audit log" || topic || from || to;
  return `Exported ${isPart ? "part of " : ""}the audit log as ${format.toUpperCase()}`;
}

const forAssistant = (assistant?: string): string => (assistant ? ` for ${assistant}` : "");
const making = (revision: Details["revision"]): string => (revision ? `, which made revision ${revision}` : "");

type Sentence = (subject: string, details: Details) => string;

/** A new action needs a sentence here, and its noun needs a topic in topics.ts. Otherwise it does not compile. */
const SENTENCES = {
  "session.open": () => "Signed in",
  "session.fail": (email, { client, cause = "" }) =>
    `Was refused as ${email} from ${client}: ${SIGN_IN_FAILURES[cause] ?? cause}`,
  "session.fail-often": () => "Sign-ins failed so often that further failures of this hour are not listed",
  "grant.open": describeGrant,
  "grant.confirm": (email) => `Confirmed ${email} as a security engineer`,
  "grant.refuse": (email) => `Refused ${email} as a security engineer`,
  "person.bind": () => "Joined their account to the identity provider",
  "person.reset-link": (email) => `Made a link that sets the password of ${email}`,
  "person.reset-password": (_, { from }) => `Set their password through a link from ${from}`,
  "invitation.create": (email, { roles = [] }) => `Invited ${email} as ${describeRoles(roles)}`,
  "invitation.revoke": (email) => `Revoked the invitation of ${email}`,
  "person.join": (_, { roles = [] }) =>
    roles.length > 0 ? `Joined as ${describeRoles(roles)}` : "Joined with no role",
  "person.change-roles": describeRoleChange,
  "person.correct-address": (email, { from }) => `Changed the address ${from} to ${email}`,
  "person.groups-unknown": (email) => `Did not list the groups of ${email}, so groups gave and took no role`,
  "person.withhold": (email, { roles = [] }) =>
    `Listed no group that makes ${email} ${describeRoles(roles)}, so their invitation did not give that`,
  "person.change-password": () => "Changed their password",
  "person.disable": (email) => `Disabled ${email}`,
  "person.enable": (email) => `Enabled ${email}`,
  "token.create": (name, { scopes = [], assistant }) =>
    `Created the token “${name}”${forAssistant(assistant)} with ${LIST.format(scopes)}`,
  "export.upload": (files) => `Began to upload an export of ${files}`,
  "export.attach": (request, { source = "" }) => `Dropped an export for ${source} on ${request}`,
  "export.delete": (request, { cause = "", isKept }) =>
    isKept
      ? `Stopped using the export of ${request}, because ${cause}. Its files stay for another use`
      : `Deleted the export of ${request}, because ${cause}`,
  "raw-text.download": (source, { assistant }) =>
    `Downloaded the delivered documents of ${source}${assistant ? ` for ${assistant}` : ""}`,
  "token.revoke": (name) => `Revoked the token “${name}”`,
  "change.propose": (change, details) => `Proposed ${change}${about(details)}`,
  "change.tighten": (change, details) =>
    `Made ${change}, which needed no approval${making(details.revision)}${about(details)}`,
  "change.edit": (change, details) => `Edited ${change}${about(details)}`,
  "change.comment": (change, details) => `Commented on ${change}${about(details)}`,
  "change.approve": (change, details) =>
    `Approved ${details.selfApproved ? "their own " : ""}${change}${making(details.revision)}${about(details)}`,
  "change.refuse": (change, details) => `Refused ${change}${making(details.revision)}${about(details)}`,
  "change.withdraw": (change, details) => `Withdrew ${change}${about(details)}`,
  "policy.export": (revision, { format = "", assistant }) =>
    `Exported ${revision}${forAssistant(assistant)} as ${format.toUpperCase()}`,
  "signing-key.rotate": (key, { revision }) => `Rotated the signing key to ${key}${making(revision)}`,
  "audit.export": describeExport,
  "key.read": (key) => `Fetched the workspace’s ${key}`,
  "run.upload": (run) => `Uploaded ${run}`,
  "index.audit": (index) => `Uploaded an audit of the index ${index}`,
  "index.remove-audit": (name) => `Removed an audit of the index ${name}`,
  "pipeline.retire": (name, { index }) => `Retired the pipeline ${name}${index ? ` of the index ${index}` : ""}`,
  "index.confirm": (index, { confirmed = 0 }) => `Confirmed ${plural(confirmed, "removal")} from the ${index}`,
  "runner.order": (source) => `Asked for a sync of ${source}`,
  "runner.remove": (destination) => `Removed the runner of the destination ${destination}`,
  "survey.order": (source) => `Asked for a survey of ${source}`,
  "survey.upload": (sources) => `Uploaded a survey of ${sources}`,
  "raw-text.read": (_, { id, source }) => `Read the raw text of ${id} in ${source}`,
  "raw-text.read-diff": (_, { source, documents = [] }) =>
    `Compared ${documents[0]} in ${source} with the copy that was kept, ${documents[1]}`,
  "raw-text.read-proposals": (source) => `Read the blocks that repeat in ${source}`,
  "raw-text.read-context": (finding, { documents = [] }) =>
    `Read the masked context of ${finding} in ${plural(documents.length, "document")}`,
  "playbook.open": (playbook, { id, source }) => `Opened ${playbook} for a post of ${id} in ${source}`,
  "playbook.neutralize": (playbook) => `Marked the post of ${playbook} as hidden or edited`,
  "playbook.resync": (playbook) => `Marked the thread of ${playbook} as re-synced`,
  "playbook.accept": (playbook) => `Found what remains of the post of ${playbook} harmless`,
  "playbook.confirm": (playbook) => `Confirmed that the post of ${playbook} is gone`,
  "playbook.warn": (playbook) => `Marked the warning of ${playbook} as sent`,
  "playbook.drop": (playbook) => `Dropped ${playbook} without a warning`,
  "incident.open": (incident) => `Opened ${incident}`,
  "incident.reopen": (incident) => `Reopened ${incident}`,
  "incident.assign": (step, { part }) => `Assigned ${step}${part ? `: ${part}` : ""}`,
  "incident.sign": (step, { part }) => `Signed off ${step}${part ? `: ${part}` : ""}`,
  "incident.state-exposure": (incident) => `Stated the exposure of ${incident}`,
  "incident.dismiss": (incident) => `Dismissed ${incident} as a false alarm`,
  "incident.export": (incident) => `Exported the report of ${incident}`,
  "item.claim": (item, { from }) => (from ? `Took ${item} over from ${from}` : `Claimed ${item}`),
  "item.release": (item) => `Released ${item}`,
  "item.resolve": (items, { noted = [] }) =>
    `Resolved ${items}${noted.length > 0 ? `, with ${plural(noted.length, "note")}` : ""}`,
  "item.resolve-group": (groups, { count = 0, noted = [] }) =>
    `Resolved ${groups} of the queue in ${plural(count, "item")}${noted.length > 0 ? `, and added ${plural(noted.length, "note")}` : ""}`,
  "item.reopen": (items) => `Reopened ${items}`,
  "item.note": (item) => `Added a note to ${item}`,
  "document.ask": (document, { assistant }) => `Asked for ${document} to be let in${forAssistant(assistant)}`,
  "settings.change": (_, { settings = {} }) => describeSettings(settings),
  "task.upload": (questions) => `Sent ${questions} to the writing tasks`,
  "task.update": (task, { writer, url }) =>
    `Updated ${task}, which has ${writer ? `${writer} as its` : "no"} writer${url ? ` and is published at ${url}` : ""}`,
  "task.delete": (task) => `Deleted ${task}`,
  "notice.test": () => "Asked for a test notice",
  "example.load": (change, { revision, revisions }) =>
    revisions
      ? `Loaded the example, making revisions 1 to ${revisions}`
      : `Loaded the example as ${change}${making(revision)}`,
} satisfies Record<`${AuditNoun}.${string}`, Sentence>;

/** `noun.verb`, such as `change.approve`. */
export type AuditAction = keyof typeof SENTENCES;

export function detailsOf({ details }: AuditEntry): Details {
  return JSON.parse(details) as Details;
}

/** What the actor did, in plain words. An action without a sentence, such as another release's, shows its code. */
export function describeEntry(entry: AuditEntry): string {
  const { action, subject } = entry;
  const sentence = (SENTENCES as Record<string, Sentence | undefined>)[action];
  return sentence?.(subject, detailsOf(entry)) ?? `${action}: ${subject}`;
}
