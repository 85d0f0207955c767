// Waivers and withheld posts name their documents. An id may be a draft's title, and a waiver also tells which document
// holds something like a secret. Those who may not know that get the entry without the id.
import type { PolicyEdit } from "../../core/policy/edits.ts";
import { renameInEdit, renameInPolicy } from "../../core/policy/listed-ids.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { WORDLESS_ID } from "../../core/wordless-id.ts";
import { HIDDEN_ID } from "../../hidden-title.ts";
import { can } from "../../permissions.ts";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import { loadNamingById } from "../documents/naming.ts";
import { listedIn, loadRename, withShownIds } from "./shown-ids.ts";

interface Entry {
  source: string;
  document: string;
}

/** Returns the entry itself if the viewer may see its id. */
type Show = <T extends Entry>(entry: T) => T;

const withoutId: Show = (entry) => ({ ...entry, document: HIDDEN_ID });
const nameOf = ({ source, document }: Entry): { source: string; docId: string } => ({ source, docId: document });

export async function loadShow(
  db: Db,
  viewer: Actor,
  entries: Entry[],
): Promise<Record<"waivers" | "withheld_posts", Show>> {
  const worded = can(viewer, "queue:review") ? [] : entries.filter(({ document }) => !WORDLESS_ID.test(document));
  const naming = worded.length > 0 ? await loadNamingById(db, viewer, worded.map(nameOf)) : undefined;
  const show: Show = (entry) =>
    !naming || WORDLESS_ID.test(entry.document) || naming.isNamed(nameOf(entry)) ? entry : withoutId(entry);
  return { waivers: can(viewer, "run:read") ? show : withoutId, withheld_posts: show };
}

type EntryLists = Partial<Pick<Policy, "waivers" | "withheld_posts">>;

const entriesOf = ({ waivers = [], withheld_posts = [] }: EntryLists): Entry[] => [...waivers, ...withheld_posts];

export async function policyShownTo(db: Db, viewer: Actor, policy: Policy): Promise<Policy> {
  const show = await loadShow(db, viewer, entriesOf(policy));
  const posts = policy.withheld_posts?.map(show.withheld_posts);
  const shown = await withShownIds(db, viewer, (rename) => renameInPolicy(policy, rename));
  return { ...shown, waivers: policy.waivers.map(show.waivers), ...(posts && { withheld_posts: posts }) };
}

/** The revisions in which the viewer may see every id. A file cannot leave any out: it is signed, and a gate needs them. */
export async function exportableRevisions(db: Db, viewer: Actor, numbers: number[]): Promise<Set<number>> {
  if (can(viewer, "queue:review")) return new Set(numbers);
  const revisions = [];
  for (const number of new Set(numbers)) {
    // Not `loadStoredPolicy`, which would validate each revision of a page.
    const { json } = await db.revision.findFirstOrThrow({ where: { number }, select: { json: true } });
    const policy = JSON.parse(json) as Pick<Policy, "sources" | "hygiene"> & EntryLists;
    const { waivers = [], withheld_posts = [] } = policy;
    revisions.push({ number, waivers, withheld_posts, listed: listedIn((rename) => renameInPolicy(policy, rename)) });
  }
  const allListed = revisions.flatMap(({ listed }) => listed);
  const rename = await loadRename(db, viewer, allListed);
  const show = await loadShow(db, viewer, revisions.flatMap(entriesOf));
  const exportable = revisions.filter(
    ({ listed, waivers, withheld_posts }) =>
      listed.every((one) => rename(one) === one.id) &&
      waivers.every((one) => show.waivers(one) === one) &&
      withheld_posts.every((one) => show.withheld_posts(one) === one),
  );
  return new Set(exportable.map(({ number }) => number));
}

const namesDocument = (edit: PolicyEdit): edit is Extract<PolicyEdit, { section: "waivers" | "withheld_posts" }> =>
  edit.section === "waivers" || edit.section === "withheld_posts";

/** `typed` are ids that the viewer wrote in `include`. They stay, since hiding one would confirm that there is such a document. */
export async function editsShownTo(
  db: Db,
  viewer: Actor,
  edits: PolicyEdit[],
  typed: string[] = [],
): Promise<PolicyEdit[]> {
  const entries = edits
    .filter(namesDocument)
    .flatMap(({ before, after }): Entry[] => [before ?? [], after ?? []].flat());
  const shows = await loadShow(db, viewer, entries);
  const shown = await withShownIds(db, viewer, (rename) =>
    edits.map((edit) =>
      renameInEdit(edit, (listed) =>
        listed.list === "include" && typed.includes(listed.id) ? listed.id : rename(listed),
      ),
    ),
  );
  return shown.map((edit) => {
    if (!namesDocument(edit)) return edit;
    const [{ before, after }, show] = [edit, shows[edit.section]];
    return { ...edit, before: before && show(before), after: after && show(after) } as PolicyEdit;
  });
}
