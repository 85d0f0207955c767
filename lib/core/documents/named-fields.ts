import type { JsonObject } from "../document.ts";
import { InputError, type Place } from "../errors.ts";
import { plainName } from "./fields.ts";
import { FACTS, hasField } from "./map-fields.ts";
import type { MetadataFields } from "./metadata-fields.ts";

type Fact = keyof MetadataFields;

const MAX_NAMES = 40;
/** A longer name is left out and not cut, since a part of a secret would not be masked. */
const MAX_NAME_CHARACTERS = 60;

function listed(names: Iterable<string>): string {
  const all = [...names];
  const shown = all.filter(({ length }) => length > 0 && length <= MAX_NAME_CHARACTERS).slice(0, MAX_NAMES);
  return [...shown, ...(shown.length < all.length ? ["…"] : [])].join(", ") || "none";
}

/**
 * Stops a run in which a `--…-field` option names a field that no record has. Otherwise a mistyped option would read
 * as "no status" or "no markers", and let in what it was given to keep out.
 */
export class NamedFields {
  private readonly missing: Set<Fact>;
  /** For each option, the first record that could have had its field. */
  private readonly firstWithout = new Map<Fact, Place>();
  private readonly names = new Set<string>();
  private wholeTable?: { place: Place; columns: string[] };

  constructor(private readonly fields: MetadataFields = {}) {
    this.missing = new Set(FACTS.filter((fact) => fields[fact] !== undefined));
  }

  /** Whether every named field has been seen, so that no further record needs to be noted. */
  get areFound(): boolean {
    return this.missing.size === 0;
  }

  noteRecord(record: JsonObject, place: Place): void {
    this.note(record, [...this.missing], place);
  }

  /** A framework's document has its text outside its metadata. */
  noteMetadata(metadata: JsonObject, place: Place): void {
    const facts = [...this.missing].filter((fact) => fact !== "text");
    this.note(metadata, facts, place);
  }

  /** A header shows at once what a table has. Its own `id` and `text` can stand in for the options' columns. */
  noteHeader(columns: string[], place: Place): void {
    const plain = columns.map(plainName);
    for (const fact of FACTS) {
      const path = this.fields[fact];
      if (path === undefined || plain.includes(plainName(path))) continue;
      if ((fact === "id" || fact === "text") && plain.includes(fact)) continue;
      throw new InputError(place, `has no column ${this.named(fact)}; its columns are ${listed(columns)}`);
    }
    this.noteRecord(Object.fromEntries(columns.map((name) => [name, null])), place);
  }

  /** A table that is read as one document, as is any whose column of text was mistyped. */
  noteWholeTable(columns: string[], place: Place): void {
    this.wholeTable ??= { place, columns };
  }

  /** To be called once all of a run's inputs are read. */
  requireFound(): void {
    for (const fact of this.missing) {
      const place = this.firstWithout.get(fact);
      if (!place) continue;
      const problem = `no record has the field ${this.named(fact)}; their fields are ${listed(this.names)}`;
      throw new InputError({ file: place.file }, problem);
    }
    if (this.areFound || !this.wholeTable) return;
    const problem = this.missing.has("text")
      ? `has no column ${this.named("text")}`
      : "is not read as records until --text-field names its column of text";
    throw new InputError(this.wholeTable.place, `${problem}; its columns are ${listed(this.wholeTable.columns)}`);
  }

  private named(fact: Fact): string {
    return `"${this.fields[fact]}", which --${fact}-field names`;
  }

  private note(record: JsonObject, facts: Fact[], place: Place): void {
    for (const fact of facts) {
      if (hasField(record, this.fields[fact])) this.missing.delete(fact);
      else if (!this.firstWithout.has(fact)) this.firstWithout.set(fact, place);
    }
    if (this.areFound || this.names.size > MAX_NAMES) return;
    for (const name of Object.keys(record)) this.names.add(name);
  }
}
