import { isObject, type Json, type JsonObject } from "../document.ts";
import { InputError, type Place } from "../errors.ts";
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

/**
 * Checks the option `fields` of a batch. Its few documents may all lack a field, so one that none has is an error only
 * where a document has a field of nearly that name.
 */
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

  /** Throws for a mistyped field name. Warns of each other missing field that could have kept a document out. */
  conclude(): Notice[] {
    const named = Object.values(this.fields) as (string | undefined)[];
    return FACTS.flatMap((fact) => {
      const path = this.fields[fact];
      if (path === undefined || this.records.length === 0) return [];
      if (this.records.some(([record]) => hasField(record, path))) return [];
      const problem = `no document has the field "${path}", which fields.${fact} names`;
      for (const [record, place] of this.records) {
        const similar = similarPath(record, path);
        if (similar && !named.includes(similar)) throw new InputError(place, `has "${similar}", and ${problem}`);
      }
      return fact === "markers" || fact === "status" ? { code: "field_missing", message: problem } : [];
    });
  }
}
