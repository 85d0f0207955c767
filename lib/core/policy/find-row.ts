import { rememberLast } from "../remember-last.ts";
import type { Policy, SourceRow } from "./schema.ts";
import { isGitHubSource, isWildcard, matchesWildcard, sourceKey } from "./source-names.ts";

export interface NamedRow {
  /** The row's name in the policy: the source's own, or a wildcard. */
  name: string;
  row: SourceRow;
}

export type RowFinder = (source: string) => NamedRow | undefined;

/** Finds the row that governs a source. An exact row beats a wildcard; no row means denied. */
export function createRowFinder(policy: Pick<Policy, "sources">): RowFinder {
  const rows = Object.entries(policy.sources).map(([name, row]) => ({ name, row }));
  const exact = new Map(rows.map((named) => [sourceKey(named.name), named]));
  const wildcards = rows.filter(({ name }) => isWildcard(name));
  return rememberLast(
    (source) => exact.get(sourceKey(source)) ?? wildcards.find(({ name }) => matchesWildcard(name, source)),
  );
}

export function isPublic(source: string, row: SourceRow): boolean {
  return row.origin ? row.origin === "public" : isGitHubSource(source);
}
