// The lists of a policy that can name a document: `include`, `exclude`, and those of the hygiene stages.
import type { PolicyEdit, StageEntry } from "./edits.ts";
import type { Hygiene } from "./hygiene.ts";
import type { Policy, SourceRow } from "./schema.ts";

export interface ListedId {
  id: string;
  /** Undefined in a list that applies to every source. */
  source?: string;
  list: "include" | "exclude" | "exempt" | "patterns" | "required";
}

/** Gives what is to stand in an entry's place. */
export type Rename = (listed: ListedId) => string;

function renameInHygiene(hygiene: Hygiene, source: string | undefined, rename: Rename): Hygiene {
  const all = (list: ListedId["list"], ids: string[]): string[] => ids.map((id) => rename({ id, source, list }));
  const renamed = structuredClone(hygiene);
  const { near_duplicates: duplicates, quality, coverage } = renamed;
  for (const stage of [duplicates, quality]) if (stage?.exempt) stage.exempt = all("exempt", stage.exempt);
  for (const one of quality?.classes ?? []) one.patterns = all("patterns", one.patterns);
  for (const one of coverage?.required ?? [])
    one.id = rename({ id: one.id, source: one.source ?? source, list: "required" });
  return renamed;
}

type Lists = Pick<SourceRow, "include" | "exclude" | "hygiene"> & { assistants?: Record<string, Lists> };

export function renameInRow<Row extends Lists>(row: Row, source: string, rename: Rename): Row {
  const { include, exclude, hygiene, assistants } = row;
  const own = Object.entries(assistants ?? {}).map(([name, keys]) => [name, renameInRow(keys, source, rename)]);
  return {
    ...row,
    ...(include && { include: include.map((id) => rename({ id, source, list: "include" })) }),
    ...(exclude && { exclude: exclude.map((id) => rename({ id, source, list: "exclude" })) }),
    ...(hygiene && { hygiene: renameInHygiene(hygiene, source, rename) }),
    ...(assistants && { assistants: Object.fromEntries(own) }),
  };
}

export function renameInPolicy<Some extends Pick<Policy, "sources" | "hygiene">>(policy: Some, rename: Rename): Some {
  const rows = Object.entries(policy.sources).map(([name, row]) => [name, renameInRow(row, name, rename)]);
  const hygiene = policy.hygiene && renameInHygiene(policy.hygiene, undefined, rename);
  return { ...policy, sources: Object.fromEntries(rows), ...(hygiene && { hygiene }) };
}

function renameInStage({ stage, settings }: StageEntry, rename: Rename): StageEntry {
  return { stage, settings: renameInHygiene({ [stage]: settings }, undefined, rename)[stage] ?? settings };
}

export function renameInEdit(edit: PolicyEdit, rename: Rename): PolicyEdit {
  if (edit.section === "hygiene") {
    const [before = null, after = null] = [edit.before, edit.after].map((one) => one && renameInStage(one, rename));
    return { ...edit, before, after };
  }
  if (edit.section !== "sources") return edit;
  const [before = null, after = null] = [edit.before, edit.after].map(
    (one) => one && { name: one.name, row: renameInRow(one.row, one.name, rename) },
  );
  return { ...edit, before, after };
}
