import { stringify } from "yaml";
import { type Document, isObject, type JsonObject } from "../document.ts";
import type { AdmittedDocument } from "../gate/verdict.ts";
import { sha256, type WorkspaceKey } from "../key.ts";
import { createRowFinder } from "../policy/find-row.ts";
import { hygieneOf } from "../policy/hygiene.ts";
import type { Policy } from "../policy/schema.ts";
import { textAt } from "./authored-nodes.ts";
import { systemOf } from "./accounts.ts";
import { isThreadUrl } from "./conversation.ts";
import { createWithholdingFinder, withholdingHash, type WithholdingFinder } from "./mirror-withholding.ts";
import { PROJECTION_VERSION } from "./projection-version.ts";
import type { LegacyCause, WithheldCause } from "./types.ts";

// A mirror file is a projected thread as Markdown. Anyone can type `contentTrust` into front matter, so it counts
// only under a receipt: a keyed hash of the rest of the front matter, the body, and the settings it was projected by.

export interface MirrorKeys {
  policy: Policy;
  key: WorkspaceKey;
}

export type MirroredThread = Omit<AdmittedDocument, "receipt" | "id" | "source_space"> & {
  id?: string;
  source_space?: string;
};

/** Changes whenever the same thread could be projected differently. */
export function projectionSettingsHash(policy: Policy, source: string): string {
  const row = createRowFinder(policy)(source)?.row;
  const settings = [
    policy.roster.filter((entry) => systemOf(entry) === "github"),
    policy.denylist,
    policy.allowed_links,
    policy.secret_rules,
    row?.collaborators,
    row?.trusted_associations,
    hygieneOf(policy, row).boilerplate,
    // Masking settings are left out, since `check` masks a file with a receipt as it does any other.
    ...(row?.keep_personal_data ? [row.keep_personal_data] : []),
  ];
  const unordered = settings.map((list = []) => list.map((entry) => JSON.stringify(entry)).sort());
  return sha256(JSON.stringify([PROJECTION_VERSION, unordered])).slice(0, 16);
}

/** A sync writes thousands of files under one policy, which may block thousands of authors. */
const FINDERS = new WeakMap<Policy, { keyId: string; finder: WithholdingFinder }>();

function finderOf({ policy, key }: MirrorKeys): WithholdingFinder {
  const known = FINDERS.get(policy);
  const finder = known?.keyId === key.id ? known.finder : createWithholdingFinder(policy, key);
  FINDERS.set(policy, { keyId: key.id, finder });
  return finder;
}

/**
 * `accounts` is from `accountsOf`. Without it, a later block of any author withholds the whole file. `matched` is the
 * verdict's `matchedPlaces`, by which `check` can warn of an entry that names no post.
 */
export function mirrorFile(
  thread: MirroredThread,
  { policy, key }: MirrorKeys,
  accounts?: string,
  matched?: string[],
): string {
  const { id, source_space: source, title, url, metadata, authorTrust, contentTrust } = thread;
  // YAML takes these for line breaks, and nothing in front matter may start a line of its own.
  const json = JSON.stringify({ source, id, title, url, ...metadata, authorTrust, contentTrust }).replace(
    /[\x7f-\x9f\u2028\u2029]/g,
    " ",
  );
  const fields = JSON.parse(json) as JsonObject;
  const settings = projectionSettingsHash(policy, source ?? "");
  const withheld = withholdingHash(finderOf({ policy, key }).signed(fields, accounts)) || undefined;
  const terms = { settings, accounts, withheld, matched: withheld ? matched : undefined };
  const receipt = { key_id: key.id, ...terms, signature: sign(key, fields, terms, thread.text) };
  const style = {
    lineWidth: 0,
    defaultStringType: "QUOTE_DOUBLE",
    defaultKeyType: "PLAIN",
    doubleQuotedAsJSON: true,
  } as const;
  return `---\n${stringify({ ...fields, receipt }, style)}---\n${thread.text}`;
}

/** What a file was projected by. Receipts of earlier releases have only `settings`. */
interface Terms {
  settings: unknown;
  accounts?: string;
  withheld?: string;
  matched?: string[];
}

/** Line ends are left out of the signature, since git and editors convert them. */
function sign(key: WorkspaceKey, fields: JsonObject, terms: Terms, body: string): string {
  const settings = terms.accounts === undefined && terms.withheld === undefined ? terms.settings : terms;
  return key.digest("mirror-receipt", JSON.stringify([fields, settings, body.toWellFormed().replace(/\r+\n/g, "\n")]));
}

/** Whether a document says that it is a thread as Markdown. A link to anything else on GitHub does not say so. */
export function claimsToBeThread({ posts, url, metadata }: Document): boolean {
  if (posts) return false;
  const isClaim = (name: string): boolean =>
    /^content_?trust$/i.test(name) || (/^github_?url$/i.test(name) && isThreadUrl(textAt(metadata, name)));
  return isThreadUrl(url) || Object.keys(metadata).some(isClaim);
}

export interface ReceiptCheck {
  /** Why a mirrored thread cannot be taken as projected. Undefined means that its receipt holds. */
  fault?: LegacyCause;
  /** Set if the file may hold a post that the policy withholds. */
  withheldFor?: WithheldCause;
  /** From a receipt that holds: the `at` of each entry of `withheld_posts` that named a post. */
  matchedPlaces?: string[];
}

export function createReceiptCheck({ policy, key }: MirrorKeys): (document: Document) => ReceiptCheck {
  const settingsBySource = new Map<string, string>();
  const withholdings = finderOf({ policy, key });
  return (document) => {
    const { metadata, text, title = null, url = null } = document;
    const { receipt, ...fields } = metadata;
    const unsynced = withholdings.unsynced(document)[0]?.cause;
    const unsigned = (fault: LegacyCause): ReceiptCheck => ({
      fault,
      withheldFor: unsynced ?? withholdings.unsigned(document)[0]?.cause,
    });
    if (!isObject(receipt)) return unsigned("missing");
    if (receipt.key_id !== key.id) return unsigned("other_key");
    const [accounts, withheld] = [textAt(receipt, "accounts"), textAt(receipt, "withheld")];
    const matched = withheld && Array.isArray(receipt.matched) ? receipt.matched.map(String) : undefined;
    const terms = { settings: receipt.settings, accounts, withheld, matched };
    const signed = receipt.signature === sign(key, fields, terms, text);
    // A record gives its title and link beside its metadata, where the signature does not reach.
    if (!signed || url !== (fields.url ?? null) || (fields.title !== null && title !== fields.title)) {
      return unsigned("altered");
    }
    const due = withholdings.signed(fields, accounts);
    if (withholdingHash(due) !== (withheld ?? "")) return { fault: "outdated", withheldFor: unsynced ?? due[0]?.cause };
    const source = String(fields.source ?? "");
    if (!settingsBySource.has(source)) settingsBySource.set(source, projectionSettingsHash(policy, source));
    const isCurrent = receipt.settings === settingsBySource.get(source) && !unsynced;
    return isCurrent ? { matchedPlaces: matched } : { fault: "outdated", withheldFor: unsynced };
  };
}
