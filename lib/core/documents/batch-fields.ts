import { isObject, type Json, type JsonObject } from "../document.ts";
import { InputError, type Place } from "../errors.ts";
import { denyMarkersOf } from "../policy/deny-markers.ts";
import type { SourceRow } from "../policy/schema.ts";
import type { Notice } from "../run/report.ts";
import { plainName } from "./fields.ts";
import { FACTS, hasField } from "./map-fields.ts";
import type { MetadataFields } from "./metadata-fields.ts";

/** Whether the names are the same but for one letter that is added, dropped or changed, or two that are swapped. */
function isAlike(a: string, b: string): boolean {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const rests = (skipA: number, skipB: number): boolean => a.slice(start + skipA) === b.slice(start + skipB);
  const isSwap = a[start] === b[start + 1] && a[start + 1] === b[start];
  return rests(1, 1) || rests(1, 0) || rests(0, 1) || (isSwap && rests(2, 2));
}

/** A dotted path of `value` that is spelled nearly as `path` is. */
function similarPath(value: Json | undefined, path: string, prefix = ""): string | undefined {
  if (!isObject(value) || prefix.length > path.length) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    const name = prefix + key;
    const found = isAlike(plainName(name), plainName(path)) ? name : similarPath(inner, path, `${name}.`);
    if (found) return found;
  }
  return undefined;
}

type Fact = keyof MetadataFields;

/** The facts that can keep a document out, and whether they can under a row. */
const CAN_HOLD: Partial<Record<Fact, (row: SourceRow) => boolean>> = {
  source: () => true,
  status: () => true,
  markers: (row) => denyMarkersOf(row).length > 0,
  date: (row) => row.condition?.max_age_days !== undefined,
};

/** Checks the option `fields` of a batch. A field that no document has may be misnamed, or lost on the way here. */
export class BatchFields {
  private readonly records: [JsonObject, Place][] = [];

  constructor(private readonly fields: MetadataFields = {}) {
    const key = Object.keys(fields).find((name) => !FACTS.some((fact) => fact === name));
    if (key === undefined) return;
    throw new InputError({ file: "options", key: `fields.${key}` }, `is not one of ${FACTS.join(", ")}`);
  }

  noteRecord(record: JsonObject, place: Place): void {
    this.records.push([record, place]);
  }

  noteMetadata(metadata: JsonObject, place: Place): void {
    this.noteRecord(metadata, place);
  }

  /** The facts whose named field no document has. Throws if one has a field of nearly that name. */
  missing(): Fact[] {
    const named = Object.values(this.fields) as (string | undefined)[];
    return FACTS.filter((fact) => {
      const path = this.fields[fact];
      if (path === undefined || this.records.length === 0) return false;
      if (this.records.some(([record]) => hasField(record, path))) return false;
      for (const [record, place] of this.records) {
        const similar = similarPath(record, path);
        if (similar && !named.includes(similar))
          throw new InputError(place, `has "${similar}", and ${this.lack(fact)}`);
      }
      return true;
    });
  }

  /** A missing field fails the batch if it could have kept out a document that one of `admitting` lets in. */
  conclude(missing: Fact[], admitting: SourceRow[]): Record<"failures" | "warnings", Notice[]> {
    const [failures, warnings]: [Notice[], Notice[]] = [[], []];
    for (const fact of missing) {
      const canHold = CAN_HOLD[fact];
      if (!canHold) continue;
      const fix = "; correct the name, or give documents without a value that field as null";
      (admitting.some(canHold) ? failures : warnings).push({ code: "field_missing", message: this.lack(fact) + fix });
    }
    return { failures, warnings };
  }

  private lack(fact: Fact): string {
    return `no document has the field "${this.fields[fact]}", which fields.${fact} names`;
  }
}
