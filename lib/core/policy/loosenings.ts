import { KIND_LABELS } from "./describe-personal.ts";
import { denyKey } from "../documents/markers.ts";
import { loosenedKinds } from "../personal/settings.ts";
import { accountKey, systemOf } from "../trust/accounts.ts";
import { createLinkFilter } from "../trust/sanitizer/addresses.ts";
import { assistantNames, flatPolicy, possibleSuccessors } from "./assistants.ts";
import { denyMarkersOf } from "./deny-markers.ts";
import { diffPolicies, type EntryOf, labelOf, type PolicyEdit, rowKey, type SectionName } from "./edits.ts";
import { DEFAULT_FLOOR } from "./hygiene.ts";
import { isPublic } from "./find-row.ts";
import { coversGlob } from "./globs.ts";
import { SIGNAL_WORDS } from "../review/signal-words.ts";
import { same } from "./same.ts";
import type { Collaborator, FlatRow, Policy } from "./schema.ts";
import { sourceKey } from "./source-names.ts";
import { type AdmissibleStatus, statusesOf } from "./statuses.ts";
import { withholdingSignals } from "./withholding.ts";

const CHANGES_BOILERPLATE = "changes what is stripped from pages";

/**
 * Each way in which `after` could let more in than `before`, in words. None means that the change only tightens.
 * Whatever is not plainly harmless counts, so a mistake here costs a review and never a leak.
 */
export function loosenings(before: Policy, after: Policy): string[] {
  return findLoosenings(before, after).map(({ words }) => words);
}

interface Loosening {
  /** The `rowKey` of the row that lets more in, absent if the loosening is of the whole policy. */
  row?: string;
  words: string;
}

function findLoosenings(before: Policy, after: Policy): Loosening[] {
  const ways = diffPolicies(before, after).flatMap((edit) => {
    const judge = SECTIONS[edit.section] as Judge<unknown>;
    return judge(edit.before, edit.after, before, after)
      .filter((way) => way !== false)
      .map((way) => ({ row: rowKey(edit), words: `${labelOf(edit)}: ${way}` }));
  });
  return [...ways, ...assistantLoosenings(before, after)];
}

/** The indexes of the edits whose rows let more in. Renaming a row drops one and adds another, so both names count. */
export function looseningEdits(before: Policy, after: Policy, edits: PolicyEdit[]): number[] {
  const rows = new Set(findLoosenings(before, after).map(({ row }) => row));
  return edits.flatMap((edit, index) => {
    const keys = [rowKey(edit), rowKey({ ...edit, before: edit.after ?? edit.before } as PolicyEdit)];
    return keys.some((key) => rows.has(key)) ? index : [];
  });
}

/** Why a change with these loosenings needs approval. */
export function summarizeLoosenings(ways: string[]): string {
  return ways.every((way) => way.endsWith(CHANGES_BOILERPLATE))
    ? "This changes the text of pages, so it needs approval"
    : "This lets more in, and an assistant may repeat it before it can be removed";
}

/** Where a policy names assistants, its rows are judged by what they give each. */
function assistantLoosenings(before: Policy, after: Policy): Loosening[] {
  if (!after.assistants) {
    // The file does not say whose pipelines get these rows, so they cannot be compared with any assistant's.
    const admits = Object.values(after.sources).some(({ decision }) => decision !== "refused");
    const words = "assistants: names none, so every row applies to the first assistant";
    return before.assistants && admits ? [{ words }] : [];
  }
  const successors = before.assistants ? [] : possibleSuccessors(before, after);
  return assistantNames(after).flatMap((assistant) => {
    const continues = successors.length === 1 && successors[0] === assistant;
    const had = continues ? before : flatPolicy(before, assistant);
    const rows = new Map(Object.entries(had.sources).map(([name, row]) => [sourceKey(name), row]));
    return Object.entries(flatPolicy(after, assistant).sources).flatMap(([name, row]) =>
      rowLoosenings(name, rows.get(sourceKey(name)), row).map((way) => ({
        row: rowKey({ section: "sources", before: null, after: { name, row } }),
        words: `${name} for ${assistant}: ${way}`,
      })),
    );
  });
}

type Judge<Entry> = (before: Entry | null, after: Entry | null, policy: Policy, next: Policy) => (string | false)[];

const SECTIONS: { [Name in SectionName]: Judge<EntryOf<Name>> } = {
  // An assistant's sources were reviewed for its earlier audience.
  assistants: (before, after) => [!!before && !!after && "changes who gets its answers"],
  sources: (before, after, policy, next) =>
    after && !policy.assistants && !next.assistants ? rowLoosenings(after.name, before?.row, after.row) : [],
  roster: (before, after, { roster }) => [
    (gainsTrust(before, after, roster) || (!!after && before?.tier !== after.tier)) && "trusts an author",
    gainsTrust(before, after, roster) &&
      (after?.system === "zendesk" || after?.system === "jira") &&
      "by default, stops masking their names and contact details in tickets",
  ],
  denylist: (_before, after) => [after === null && "drops a name from the denylist"],
  allowed_links: (_before, after, policy) => [
    after !== null && !createLinkFilter(policy.allowed_links)(after) && "allows a link",
  ],
  secret_rules: (before, after) => [
    !!before &&
      JSON.stringify(after) !== JSON.stringify({ ...before, confidence: "high" }) &&
      "drops or alters a secret rule",
  ],
  waivers: (before, after) => [
    !!after && (!before || after.expires > before.expires || after.key_id !== before.key_id) && "waives a finding",
  ],
  erasures: (before, after) => [
    !!before &&
      (before.kind !== after?.kind || before.key_id !== after.key_id) &&
      "drops an erasure, so the erased value can be indexed again",
  ],
  blocked_authors: (before, after) => [
    !!before && !after && "unblocks an author",
    !!before?.login && !!after && before.login !== after.login && "stops blocking a login",
  ],
  withheld_posts: (_before, after) => [after === null && "lets a withheld post in"],
  // Stripping a block can lift a page over a quality threshold, and may take a warning out of it.
  boilerplate: () => [CHANGES_BOILERPLATE],
  hygiene: (before, after) => [relaxesStage(before?.settings, after?.settings) && "relaxes this check"],
};

export function rowLoosenings(name: string, before: FlatRow | undefined, after: FlatRow): string[] {
  const postpones = !!before && after.review_by > before.review_by && "extends the review date";
  if (after.decision === "refused") return before?.decision === "refused" && postpones ? [postpones] : [];
  if (!before || before.decision === "refused") return ["allows the source"];
  const ways = Object.values(ROW_KEYS).map((judge) => judge?.(before, after, name));
  return [...ways, postpones].filter((way) => typeof way === "string");
}

const STATUS_NOUNS: Record<AdmissibleStatus, string> = {
  published: "published documents",
  draft: "drafts",
  unknown: "documents of unknown status",
  archived: "archived documents",
};

type RowJudge = (before: FlatRow, after: FlatRow, name: string) => string | false;

/**
 * Every key of a row, so that a new one does not compile until it has been judged. Null marks a key that needs no judge
 * of its own.
 */
const ROW_KEYS: Record<keyof FlatRow, RowJudge | null> = {
  decision: null,
  reason: null,
  owner: null,
  review_by: null,
  condition: ({ condition: before = {}, ...row }, { condition: after = {} }) =>
    ((before.marker !== undefined && before.marker !== after.marker) ||
      (after.max_age_days ?? Infinity) > (before.max_age_days ?? Infinity) ||
      (!statusesOf(row).includes("draft") &&
        after.draft_marker !== undefined &&
        after.draft_marker !== before.draft_marker)) &&
    "weakens the condition",
  statuses(before, after) {
    const added = statusesOf(after).filter((status) => !statusesOf(before).includes(status));
    return added.length > 0 && `lets in ${added.map((status) => STATUS_NOUNS[status]).join(" and ")}`;
  },
  // Short forms of `statuses`, and judged with it.
  requires_published: null,
  include_archived: null,
  include: ({ include: before }, { include: after = ["**"] }) =>
    !!before && after.some((glob) => !before.some((earlier) => coversGlob(earlier, glob))) && "includes more documents",
  deny_markers(before, after) {
    const kept = new Set(denyMarkersOf(after).map(denyKey));
    const dropped = denyMarkersOf(before).filter((marker) => !kept.has(denyKey(marker)));
    return dropped.length > 0 && `lets in documents marked ${dropped.join(", ")}`;
  },
  url_template: (before, after) =>
    after.url_template !== undefined && after.url_template !== before.url_template && "gives documents a new link",
  on_secret: (before, after) =>
    before.on_secret !== "hold" && after.on_secret === "hold" && "lets the build pass despite a secret",
  exclude: (before, after) => lacksAny(after.exclude, before.exclude) && "drops an exclusion",
  // Both changes of origin loosen. A public source admits a document with its secret cut out, where an internal one
  // holds it. An internal source is not projected.
  origin: (before, after, name) =>
    isPublic(name, before) !== isPublic(name, after) &&
    (isPublic(name, after)
      ? "lets in documents that hold a secret, without it"
      : "stops treating the source as public"),
  collaborators: ({ collaborators: before = [] }, { collaborators: after = [] }) =>
    (lacksAny(before, after) || before.some((one) => lacksAny(after, [one]) && gainsTrust(one, null, before))) &&
    "trusts an author",
  trusted_associations: (before, after) =>
    lacksAny(before.trusted_associations, after.trusted_associations) && "trusts more authors by their association",
  // What a row overrides depends on the policy's own settings, which the same change may alter.
  hygiene: ({ hygiene: before }, { hygiene: after }) =>
    JSON.stringify(before) !== JSON.stringify(after) &&
    (same({ ...before, boilerplate: undefined }, { ...after, boilerplate: undefined })
      ? CHANGES_BOILERPLATE
      : "changes its own hygiene settings"),
  on_signal(before, after) {
    const dropped = withholdingSignals(before).filter((id) => after.on_signal?.[id] !== "withhold");
    return (
      dropped.length > 0 && `lets in posts flagged as ${dropped.map((id) => `“${SIGNAL_WORDS[id].label}”`).join(", ")}`
    );
  },
  personal_data: (before, after) => {
    const kinds = loosenedKinds(before, after);
    return (
      kinds.length > 0 &&
      `lets more personal data in (${kinds.map((kind) => KIND_LABELS[kind].toLowerCase()).join(", ")})`
    );
  },
  keep_personal_data: (before, after) =>
    lacksAny(before.keep_personal_data, after.keep_personal_data) && "keeps more personal data",
  review_text: (before, after) =>
    !before.review_text && !!after.review_text && "sends the text of held pages to the console",
};

type Settings = Record<string, unknown>;

/** A row can turn a stage on by itself and inherit the rest, so even a stage that was off is compared. */
function relaxesStage(before: Settings = { enabled: false }, after: Settings | undefined): boolean {
  if (!after || (after.enabled === false && before.enabled !== false)) return true;
  return Object.keys({ ...before, ...after }).some((key) => {
    const [was, is] = [before[key], after[key]];
    if (key === "enabled" || JSON.stringify(was) === JSON.stringify(is)) return false;
    if (key === "exempt") return lacksAny(was as string[], is as string[]);
    if (key === "required" || key === "classes") return lacksAny(is as unknown[], was as unknown[]);
    if (key === "floor") return Number(is ?? DEFAULT_FLOOR) > Number(was ?? DEFAULT_FLOOR);
    return key.startsWith("min_") ? Number(is ?? 0) < Number(was ?? 0) : Number(is ?? 1) > Number(was ?? 1);
  });
}

function lacksAny<T>(list: T[] = [], wanted: T[] = []): boolean {
  const present = new Set(list.map((item) => JSON.stringify(item)));
  return wanted.some((item) => !present.has(JSON.stringify(item)));
}

type Trusted = Collaborator & { former_logins?: string[] };

const loginsOf = ({ system, login, former_logins: former = [] }: Trusted): string[] =>
  [login, ...former].map((name) => accountKey({ system }, name.replace(/^app\/|\[bot\]$/gi, "")));

/**
 * Removing a roster entry can also give trust: while an entry ties a login to an id, no other account with that login
 * is trusted. Without it, another entry that lists the login may match.
 */
function gainsTrust(before: Trusted | null, after: Trusted | null, all: Trusted[]): boolean {
  if (!before) return true;
  if (
    after &&
    (after.id !== before.id ||
      systemOf(after) !== systemOf(before) ||
      lacksAny([before.login, ...(before.former_logins ?? [])], [after.login, ...(after.former_logins ?? [])]))
  )
    return true;
  const holders = holdersOfLogins(all);
  return loginsOf(before).some((login) => holders.get(login)?.some((other) => other !== before));
}

/** Cached for each list, since a change may remove thousands of its entries. */
const HOLDERS = new WeakMap<Trusted[], Map<string, Trusted[]>>();

function holdersOfLogins(all: Trusted[]): Map<string, Trusted[]> {
  const known = HOLDERS.get(all);
  if (known) return known;
  const holders = new Map<string, Trusted[]>();
  for (const one of all) for (const login of loginsOf(one)) holders.set(login, [...(holders.get(login) ?? []), one]);
  HOLDERS.set(all, holders);
  return holders;
}
