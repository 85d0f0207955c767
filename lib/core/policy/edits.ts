import { z } from "zod";
import { WORDLESS_ID } from "../wordless-id.ts";
import { accountKey, accountLabel } from "../trust/accounts.ts";
import { rowFor, withRowFor } from "./assistant-rows.ts";
import { assistantNames } from "./assistants.ts";
import { blockKey, boilerplateSchema, type Hygiene, STAGE_NAMES, STAGE_SCHEMAS, type StageName } from "./hygiene.ts";
import { same } from "./same.ts";
import {
  allowedLinkSchema,
  assistantNameSchema,
  assistantSchema,
  blockedAuthorSchema,
  deniedNameSchema,
  erasureSchema,
  type Policy,
  rosterEntrySchema,
  secretRuleSchema,
  sourceNameSchema,
  sourceRowSchema,
  waiverSchema,
  withheldPostSchema,
} from "./schema.ts";
import { sourceKey } from "./source-names.ts";
import { waiverKey } from "./waivers.ts";
import { blockedAuthorKey, blockedAuthorLabel, withheldPostKey } from "./withholding.ts";

// A policy seen as sections of keyed entries, so that one kind of edit, diff and conflict check serves them all.

const sourceEntrySchema = z.object({ name: sourceNameSchema, row: sourceRowSchema });
export type SourceEntry = z.output<typeof sourceEntrySchema>;

export type StageEntry = { stage: StageName; settings: NonNullable<Hygiene[StageName]> };

const stageSchemas = STAGE_NAMES.map((stage) => z.object({ stage: z.literal(stage), settings: STAGE_SCHEMAS[stage] }));
const stageEntrySchema: z.ZodType<StageEntry> = z.discriminatedUnion(
  "stage",
  stageSchemas as [(typeof stageSchemas)[number]],
);

interface Section<Entry> {
  schema: z.ZodType<Entry>;
  /** Entries with the same key are the same row. */
  key(entry: Entry): string;
  label(entry: Entry): string;
  read(policy: Policy): Entry[];
  write(entries: Entry[]): Partial<Policy>;
}

const section = <Entry>(definition: Section<Entry>): Section<Entry> => definition;

const SECTIONS = {
  assistants: section({
    schema: z.object({ name: assistantNameSchema, ...assistantSchema.shape }),
    key: ({ name }) => name,
    label: ({ name }) => name,
    read: (policy) => Object.entries(policy.assistants ?? {}).map(([name, settings]) => ({ name, ...settings })),
    write: (entries) => ({ assistants: Object.fromEntries(entries.map(({ name, ...settings }) => [name, settings])) }),
  }),
  sources: section({
    schema: sourceEntrySchema,
    key: ({ name }) => sourceKey(name),
    label: ({ name }) => name,
    read: (policy) => Object.entries(policy.sources).map(([name, row]) => ({ name, row })),
    write: (entries) => ({ sources: Object.fromEntries(entries.map(({ name, row }) => [name, row])) }),
  }),
  roster: section({
    schema: rosterEntrySchema,
    key: (entry) => accountKey(entry, entry.login),
    label: (entry) => accountLabel(entry),
    read: (policy) => policy.roster,
    write: (roster) => ({ roster }),
  }),
  denylist: section({
    schema: deniedNameSchema,
    key: (name) => name.toLowerCase(),
    label: (name) => name,
    read: (policy) => policy.denylist,
    write: (denylist) => ({ denylist }),
  }),
  allowed_links: section({
    schema: allowedLinkSchema,
    key: (link) => new URL(link).href,
    label: (link) => link,
    read: (policy) => policy.allowed_links,
    write: (links) => ({ allowed_links: links }),
  }),
  secret_rules: section({
    schema: secretRuleSchema,
    key: ({ id }) => id,
    label: ({ id }) => id,
    read: (policy) => policy.secret_rules,
    write: (rules) => ({ secret_rules: rules }),
  }),
  waivers: section({
    schema: waiverSchema,
    key: (waiver) => waiverKey(waiver),
    // A label goes into titles and comments that every role reads, so it does not name the document.
    label: ({ source, fingerprint }) => `${fingerprint.slice(0, 12)} in ${source}`,
    read: (policy) => policy.waivers,
    write: (waivers) => ({ waivers }),
  }),
  erasures: section({
    schema: erasureSchema,
    key: ({ hash }) => hash,
    label: ({ kind, hash, reference }) => `${kind} hash ${hash.slice(0, 12)}${reference ? ` (${reference})` : ""}`,
    read: (policy) => policy.erasures ?? [],
    write: (erasures) => ({ erasures }),
  }),
  blocked_authors: section({
    schema: blockedAuthorSchema,
    key: (entry) => blockedAuthorKey(entry),
    label: (entry) => blockedAuthorLabel(entry),
    read: (policy) => policy.blocked_authors ?? [],
    write: (entries) => ({ blocked_authors: entries }),
  }),
  withheld_posts: section({
    schema: withheldPostSchema,
    key: (entry) => withheldPostKey(entry),
    // Every role reads a label, so it leaves out an id with words, which may be a draft's title.
    label: ({ source, document, at }) =>
      WORDLESS_ID.test(document) ? `${at} of ${source}: ${document}` : `${at} of a document in ${source}`,
    read: (policy) => policy.withheld_posts ?? [],
    write: (entries) => ({ withheld_posts: entries }),
  }),
  boilerplate: section({
    schema: boilerplateSchema,
    key: ({ text }) => blockKey(text),
    label: ({ text }) => `“${text.length > 60 ? `${text.slice(0, 60).toWellFormed()}…` : text}”`.replace(/\s+/g, " "),
    read: (policy) => policy.hygiene?.boilerplate ?? [],
    write: (blocks) => ({ hygiene: blocks.length > 0 ? { boilerplate: blocks } : {} }),
  }),
  hygiene: section({
    schema: stageEntrySchema,
    key: ({ stage }) => stage,
    label: ({ stage }) => stage.replace("_", "-"),
    read: ({ hygiene }) =>
      STAGE_NAMES.flatMap((stage) => (hygiene?.[stage] ? { stage, settings: hygiene[stage] } : [])),
    write: (entries) => ({ hygiene: Object.fromEntries(entries.map(({ stage, settings }) => [stage, settings])) }),
  }),
};

export type SectionName = keyof typeof SECTIONS;
export type EntryOf<Name extends SectionName> = (typeof SECTIONS)[Name] extends Section<infer Entry> ? Entry : never;

/** One row added (`before` is null), changed or removed (`after` is null). `before` is what its author saw. */
export type PolicyEdit<Names extends SectionName = SectionName> = {
  [Name in Names]: {
    section: Name;
    before: EntryOf<Name> | null;
    after: EntryOf<Name> | null;
    /** Makes an edit of a source one of this assistant's flat row, which leaves the other assistants' as they are. */
    assistant?: string;
  };
}[Names];

const SECTION_NAMES = Object.keys(SECTIONS) as SectionName[];
const sectionOf = (name: SectionName): Section<unknown> => SECTIONS[name] as Section<unknown>;

const editSchemas = SECTION_NAMES.map((name) => {
  const entry = sectionOf(name).schema.nullable();
  return z.object({ section: z.literal(name), before: entry, after: entry, assistant: assistantNameSchema.optional() });
});

export const policyEditSchema = z
  .discriminatedUnion("section", editSchemas as [(typeof editSchemas)[number]])
  .refine(({ before, after }) => before !== null || after !== null, "needs a before or an after")
  .refine(
    ({ section, before, after, assistant }) =>
      assistant === undefined ||
      (section === "sources" && [before, after].every((entry) => !(entry as SourceEntry | null)?.row.assistants)),
    "for one assistant must be of a source, whose row lists no assistants",
  ) as z.ZodType<PolicyEdit, { section: SectionName; before: unknown; after: unknown; assistant?: string }>;

export function labelOf({ section, before, after, assistant }: PolicyEdit): string {
  const label = sectionOf(section).label(after ?? before);
  return assistant === undefined ? label : `${label} for ${assistant}`;
}

/** Edits with the same key change the same row. */
export function editKey({ section, before, after, assistant = "" }: PolicyEdit): string {
  return `${section} ${assistant} ${sectionOf(section).key(before ?? after)}`;
}

/** Like `editKey`, but equal for all edits of one source, whichever assistant they are for. */
export function rowKey(edit: PolicyEdit): string {
  return editKey({ ...edit, assistant: undefined });
}

/** Finds the row that an edit is about, as `policy` has it. */
export function createEntryFinder(policy: Policy): (edit: PolicyEdit) => unknown {
  const sections: Partial<Record<SectionName, Map<string, unknown>>> = {};
  return ({ section, before, after, assistant }) => {
    const entries = (sections[section] ??= keyed(policy, section));
    return viewOf(entries, assistant, assistantNames(policy)).get(sectionOf(section).key(before ?? after)) ?? null;
  };
}

interface Entries {
  get(key: string): unknown;
  set(key: string, entry: unknown): void;
  delete(key: string): void;
}

/** A section's entries as an edit sees them: whole, or for an edit of one assistant's source, as its flat rows. */
function viewOf(entries: Map<string, unknown>, assistant: string | undefined, names: string[]): Entries {
  if (assistant === undefined) return entries;
  const sources = entries as Map<string, SourceEntry>;
  function put(key: string, flat?: SourceEntry): void {
    const whole = sources.get(key);
    const name = whole?.name ?? flat?.name;
    const row = withRowFor(whole?.row, names, assistant as string, flat?.row);
    if (name !== undefined && row) sources.set(key, { name, row });
    else sources.delete(key);
  }
  return {
    get(key) {
      const whole = sources.get(key);
      const row = whole && rowFor(whole.row, assistant);
      return row && { name: whole.name, row };
    },
    set: (key, entry) => put(key, entry as SourceEntry),
    delete: (key) => put(key),
  };
}

function keyed(policy: Policy, name: SectionName): Map<string, unknown> {
  const { read, key } = sectionOf(name);
  return new Map(read(policy).map((entry) => [key(entry), entry]));
}

export function diffPolicies(from: Policy, to: Policy): PolicyEdit[] {
  return SECTION_NAMES.flatMap((section) => {
    const [before, after] = [keyed(from, section), keyed(to, section)];
    return [...new Set([...before.keys(), ...after.keys()])]
      .filter((key) => !same(before.get(key), after.get(key)))
      .map((key) => ({ section, before: before.get(key) ?? null, after: after.get(key) ?? null }) as PolicyEdit);
  });
}

export interface Applied {
  /** With each section sorted by key. The rules that span rows have not been checked. */
  policy: Policy;
  /** The edits whose row is no longer what their author saw. They were not applied. */
  conflicts: PolicyEdit[];
}

export function applyPolicyEdits(policy: Policy, edits: PolicyEdit[]): Applied {
  const conflicts: PolicyEdit[] = [];
  let assistants: string[] = [];
  const sections = SECTION_NAMES.map((name) => {
    const { key, write } = sectionOf(name);
    const entries = keyed(policy, name);
    for (const edit of edits.filter(({ section }) => section === name)) {
      const [from, to] = [edit.before, edit.after].map((entry) => (entry === null ? undefined : key(entry)));
      const seen = viewOf(entries, edit.assistant, assistants);
      const changedMeanwhile = from !== undefined && !same(seen.get(from), edit.before);
      const takenMeanwhile = to !== undefined && to !== from && seen.get(to) !== undefined;
      const assistantIsGone = edit.assistant !== undefined && !assistants.includes(edit.assistant);
      if (changedMeanwhile || takenMeanwhile || assistantIsGone) {
        conflicts.push(edit);
        continue;
      }
      if (from !== undefined && from !== to) seen.delete(from);
      if (to !== undefined) seen.set(to, edit.after);
    }
    // This section comes first, so that the edits of sources see the assistants that the same change adds.
    if (name === "assistants") assistants = [...entries.keys()];
    return write([...entries.keys()].sort().map((sorted) => entries.get(sorted)));
  });
  // Two sections share `hygiene`, which a policy without any leaves out.
  const hygiene: Hygiene = Object.assign({}, ...sections.map((written) => written.hygiene));
  const edited: Policy = Object.assign({ ...policy }, ...sections, { hygiene });
  if (Object.keys(hygiene).length === 0) delete edited.hygiene;
  if (edited.erasures?.length === 0) delete edited.erasures;
  if (edited.blocked_authors?.length === 0) delete edited.blocked_authors;
  if (edited.withheld_posts?.length === 0) delete edited.withheld_posts;
  if (assistants.length === 0) delete edited.assistants;
  return { policy: edited, conflicts };
}
