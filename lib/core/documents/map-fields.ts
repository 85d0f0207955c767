import { isObject, type Json, type JsonObject } from "../document.ts";
import { InputError, type Place } from "../errors.ts";
import { plainName } from "./fields.ts";
import { labelsOf } from "./markers.ts";
import { type MetadataFields, valueAt } from "./metadata-fields.ts";

/** The key of the native record that each option fills. */
export const RECORD_KEYS: Record<keyof MetadataFields, string> = {
  id: "id",
  source: "source_space",
  status: "status",
  markers: "markers",
  text: "text",
  title: "title",
  url: "url",
  date: "updated_at",
};

export const FACTS = Object.keys(RECORD_KEYS) as (keyof MetadataFields)[];

const mapsFields = (fields: MetadataFields = {}): boolean => FACTS.some((fact) => fields[fact] !== undefined);

/** Whether a record has the field, even with nothing in it. */
export function hasField(record: Json | undefined, path: string | undefined): boolean {
  if (!isObject(record) || path === undefined) return false;
  const wanted = plainName(path);
  return Object.entries(record).some(([key, value]) => {
    const name = plainName(key);
    if (name === wanted) return true;
    return wanted.startsWith(`${name}.`) && (value === null || hasField(value, wanted.slice(name.length + 1)));
  });
}

/** An object with no recognizable label is kept so that it is refused later: it may be a denied marker. */
function asLabels(item: Json): Json[] {
  const labels = isObject(item) ? labelsOf(item) : [];
  return labels.length > 0 ? labels : [item];
}

/** Converts any record to the native format: each field that an option names replaces the record's own. */
export function mapFields(record: JsonObject, fields: MetadataFields | undefined, place: Place): JsonObject {
  if (!fields || !mapsFields(fields)) return record;
  const mapped: JsonObject = {};
  for (const fact of FACTS) {
    const [key, path] = [RECORD_KEYS[fact], fields[fact]];
    const isNamed = hasField(record, path);
    const value = (isNamed ? valueAt(record, path as string) : valueAt(record, key)) ?? null;
    if (path !== undefined && !isNamed && (fact === "id" || fact === "text") && !hasField(record, key)) {
      throw new InputError(place, `has no field "${path}", which --${fact}-field names`);
    }
    mapped[key] = value;
  }
  if (hasField(record, fields.text) || (hasField(record, "text") && record.text !== null)) mapped.text ??= "";
  if (typeof mapped.text === "number") mapped.text = String(mapped.text);
  // A number or a boolean is not a status that the gate knows.
  if (typeof mapped.status !== "string") mapped.status = null;
  if (typeof mapped.markers === "object" && mapped.markers !== null)
    mapped.markers = [mapped.markers].flat().flatMap(asLabels);
  // Another system's `metadata` was not written to be indexed.
  return hasField(record, fields.text) ? mapped : { ...mapped, metadata: valueAt(record, "metadata") ?? null };
}

/**
 * Every place where a record can say that it is private, a draft or confidential: its own fields, its `metadata`, the
 * objects around its text, and the field of its status. Mapping drops these, so they are taken from the record as given.
 */
export function marksOf(record: JsonObject, fields: MetadataFields = {}): JsonObject[] {
  const { id, text, title, url, source, status } = fields;
  const content = ["id", "text", "title"];
  for (const path of [id, text, title, url, source]) if (path) content.push(plainName(path));
  const steps = text?.split(".") ?? [];
  const paths = new Set(["metadata", ...steps.slice(1).map((_, index) => steps.slice(0, index + 1).join("."))]);
  const withoutContent = (object: JsonObject, prefix: string): JsonObject =>
    Object.fromEntries(Object.entries(object).filter(([key]) => !content.includes(plainName(prefix + key))));
  const marks = [withoutContent(record, "")];
  for (const path of paths) {
    const object = valueAt(record, path);
    if (isObject(object)) marks.push(withoutContent(object, `${path}.`));
  }
  if (status !== undefined) marks.push({ status: labelsOf(valueAt(record, status)) });
  return marks;
}

/** The records of a reply such as `{ "items": [...] }`, if the items have the text field. */
export function wrappedRecords(reply: JsonObject, fields: MetadataFields | undefined): JsonObject[] | undefined {
  const path = fields?.text;
  if (path === undefined || hasField(reply, path) || "text" in reply || hasField(reply, fields?.id ?? "id")) {
    return undefined;
  }
  const lists = Object.values(reply).filter((list) => Array.isArray(list) && hasField(list[0], path));
  return lists.length === 1 ? (lists[0] as Json[]).filter(isObject) : undefined;
}
