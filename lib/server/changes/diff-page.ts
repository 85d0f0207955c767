import { describeFields, type FieldChange, SECTION_LABELS } from "../../core/policy/describe.ts";
import { labelOf, type PolicyEdit, type SectionName } from "../../core/policy/edits.ts";
import { type ListPage, type ListQuery, pageOf } from "../operation/list-page.ts";

/** A field is several elements of a page, so the limit is lower than that of other lists. */
const PAGE_CHARACTERS = 25_000;
const PIECE = /.{1,10000}/gsu;

export type DiffKind = "added" | "removed" | "changed";

export interface DiffRow {
  /** The edit's index in the list of edits. */
  index: number;
  section: SectionName;
  kind: DiffKind;
  label: string;
  /** For an edit of a source. */
  source?: { name: string; assistant?: string };
  loosens: boolean;
  fields: FieldChange[];
  /** An edit that is too long for a page comes in parts. */
  part?: [number: number, of: number];
}

export interface DiffPage extends ListPage<DiffRow> {
  /** These count all edits, on whichever page. */
  edits: number;
  loosening: number;
  totals: { section: SectionName; kind: DiffKind; count: number }[];
}

/** One page of a diff. The edits whose indexes are in `loosening` come first, and nothing of any edit is left out. */
export function diffPageOf(edits: PolicyEdit[], query: ListQuery, loosening: number[] = []): DiffPage {
  const loosens = new Set(loosening);
  const rows = edits.map((edit, index) => toRow(edit, index, loosens.has(index)));
  const totals = new Map<string, DiffPage["totals"][number]>();
  for (const { section, kind } of rows) {
    totals.set(`${section} ${kind}`, { section, kind, count: (totals.get(`${section} ${kind}`)?.count ?? 0) + 1 });
  }
  const ordered = rows.sort((a, b) => Number(b.loosens) - Number(a.loosens)).flatMap(inParts);
  const page = pageOf(ordered, query, { characters: PAGE_CHARACTERS, textOf });
  return { ...page, edits: edits.length, loosening: loosens.size, totals: [...totals.values()] };
}

function toRow(edit: PolicyEdit, index: number, loosens: boolean): DiffRow {
  const kind = edit.before === null ? "added" : edit.after === null ? "removed" : "changed";
  const row: DiffRow = {
    index,
    section: edit.section,
    kind,
    label: labelWithDocument(edit),
    loosens,
    fields: describeFields(edit),
  };
  const source = edit.section === "sources" && (edit.after ?? edit.before);
  return source ? { ...row, source: { name: source.name, assistant: edit.assistant } } : row;
}

function inParts(row: DiffRow): DiffRow[] {
  if (JSON.stringify(row.fields).length <= PAGE_CHARACTERS) return [row];
  const pieces = row.fields.flatMap(({ field, before, after }) => {
    const [old, next] = [before?.match(PIECE) ?? [], after?.match(PIECE) ?? []];
    const length = Math.max(old.length, next.length);
    return Array.from({ length }, (_, at) => ({ field, before: old[at], after: next[at] }));
  });
  return pieces.map((piece, at) => ({ ...row, fields: [piece], part: [at + 1, pieces.length] }));
}

function textOf({ label, section, kind, fields }: DiffRow): string {
  return [label, SECTION_LABELS[section], kind, ...fields.flatMap(({ before, after }) => [before, after])].join("\n");
}

/** A label leaves out an id that some may not see. Here the edit is as its viewer may see it. */
function labelWithDocument(edit: PolicyEdit): string {
  const label = labelOf(edit);
  if (edit.section !== "waivers" && edit.section !== "withheld_posts") return label;
  const suffix = `: ${(edit.after ?? edit.before)?.document}`;
  return label.endsWith(suffix) ? label : label + suffix;
}
