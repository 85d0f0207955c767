import { mergeRow } from "./merge-row.ts";
import { same } from "./same.ts";
import { type FlatRow, flatRowSchema, type RowOverride, type SourceRow } from "./schema.ts";

const ROW_KEYS = Object.keys(flatRowSchema.shape) as (keyof FlatRow)[];
const STATUS_KEYS: (keyof FlatRow)[] = ["statuses", "requires_published", "include_archived"];

function pick(row: FlatRow, isWanted: (key: keyof FlatRow) => boolean): RowOverride {
  return Object.fromEntries(
    ROW_KEYS.filter((key) => row[key] !== undefined && isWanted(key)).map((key) => [key, row[key]]),
  );
}

/** A row as it holds for one assistant. Undefined if it does not reach it. A refusal that lists nobody holds for all. */
export function rowFor({ assistants, ...row }: SourceRow, assistant: string): FlatRow | undefined {
  if (!assistants) return row.decision === "refused" ? row : undefined;
  const own = Object.hasOwn(assistants, assistant) ? assistants[assistant] : undefined;
  return own && (pick(mergeRow(row, own), () => true) as FlatRow);
}

/**
 * The row that gives `assistant` exactly `flat`, and each other one of `names` exactly what `row` gave it. Undefined if
 * it would reach nobody.
 */
export function withRowFor(
  row: SourceRow | undefined,
  names: string[],
  assistant: string,
  flat: FlatRow | undefined,
): SourceRow | undefined {
  const keysOf = (name: string): number => Object.keys(row?.assistants?.[name] ?? {}).length;
  // The assistant that differed least supplies the shared keys, so that the row changes as little as it can.
  const others = names.filter((name) => name !== assistant).sort((a, b) => keysOf(a) - keysOf(b));
  const rows = [...others, assistant].flatMap((name) => {
    const own = name === assistant ? flat : row && rowFor(row, name);
    return own ? { name, own } : [];
  });
  const model = rows[0]?.own;
  if (!model) return undefined;

  // An assistant can replace a shared key but not take it away, so a key that one of them lacks is not shared.
  const shared = pick(model, (key) =>
    rows.every(({ own }) => own[key] !== undefined || mergeRow(model, { decision: own.decision })[key] === undefined),
  ) as FlatRow;
  const overrides = rows
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, own }) => {
      const inherited = { ...mergeRow(shared, { decision: own.decision }), decision: shared.decision };
      const differs = (key: keyof FlatRow): boolean => !same(own[key], inherited[key]);
      // An assistant that sets one status key inherits none of the others, so all of them are written out.
      const restatesStatuses = own.statuses !== undefined && STATUS_KEYS.some(differs);
      return [name, pick(own, (key) => differs(key) || (restatesStatuses && STATUS_KEYS.includes(key)))];
    });
  return { ...shared, assistants: Object.fromEntries(overrides) };
}
