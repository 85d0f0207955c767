import { z } from "zod";
import { fieldLabel } from "../../core/policy/labels.ts";
import type { Db } from "../db/client.ts";
import { secretRefusal } from "../workspace/keep-secrets-out.ts";
import { findFingerprintedValues, KNOWN_VALUE } from "../workspace/known-values.ts";
import { loadScanning } from "../workspace/load-scanning.ts";
import { maskTypedValues } from "../workspace/typed-personal-data.ts";
import { parseInput } from "./parse-input.ts";
import { screenings } from "./screening.ts";

interface InputField {
  /** The nearest key, which names the field in a refusal. */
  field: string;
  isProse: boolean;
}

type Change = (text: string, place: InputField) => string;

/**
 * Parses input that may be stored. A secret is masked in a field marked `prose`, and refused elsewhere. In input that a
 * person typed, a value with a known fingerprint counts as a secret too. That does not apply to a pipeline's input, or
 * a weak password that spells its index's name would stop its uploads. Erased values, card numbers and national ids are
 * masked in prose.
 */
export async function screenInput<Schema extends z.ZodType>(
  db: Db,
  schema: Schema,
  input: unknown,
  { isTyped } = { isTyped: true },
): Promise<z.output<Schema>> {
  const parsed = parseInput(schema, input);
  if (screenings.get(schema)?.screening === "unscreened") return parsed;

  const { scan, erase, key, policy } = await loadScanning(db);
  const root = { field: "input", isProse: false };
  const typed: string[] = [];
  changeTexts(input, schema, root, (text) => {
    if (isTyped) typed.push(text);
    return text;
  });
  const known = await findFingerprintedValues(db, { key, policy }, typed);
  let isMasked = false;
  // The input is scanned as it came: parsing puts an address in lower case, which would hide a key in it.
  const masked = changeTexts(input, schema, root, (text, { field, isProse }) => {
    const {
      findings: [finding],
      mask,
    } = scan(text);
    if (!isProse) {
      if (finding || known.refuses(text)) throw secretRefusal(fieldLabel(field), finding ?? KNOWN_VALUE);
      return text;
    }
    const safe = maskTypedValues(erase(known.mask(mask(text))));
    isMasked ||= safe !== text;
    return safe;
  });
  return isMasked ? parseInput(schema, masked) : parsed;
}

/**
 * Enums, literals and UUIDs are not scanned: nobody types them, and a secret rule that matched one would block the
 * command for good.
 */
function isChosen(schema: unknown): boolean {
  return schema instanceof z.ZodEnum || schema instanceof z.ZodLiteral || schema instanceof z.ZodUUID;
}

/**
 * Applies `change` to each text in a value. Inside a schema that is not traversed, such as a union, every text and key
 * is included, and `prose` and `unscreened` are ignored.
 */
function changeTexts(value: unknown, schema: z.core.$ZodType | undefined, outer: InputField, change: Change): unknown {
  const screening = schema && screenings.get(schema)?.screening;
  if (screening === "unscreened" || isChosen(schema)) return value;
  const place = screening === "prose" ? { ...outer, isProse: true } : outer;

  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault) {
    return changeTexts(value, schema.unwrap(), place, change);
  }
  if (schema instanceof z.ZodPipe) return changeTexts(value, schema.in, place, change);
  if (typeof value === "string") return change(value, place);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const element = schema instanceof z.ZodArray ? schema.element : undefined;
    return value.map((item) => changeTexts(item, element, place, change));
  }
  const entries = Object.entries(value).map(([field, item]) => {
    if (!(schema instanceof z.ZodObject)) {
      return [change(field, place), changeTexts(item, undefined, { ...place, field }, change)];
    }
    const itemSchema = Object.hasOwn(schema.shape, field) ? schema.shape[field] : schema.def.catchall;
    // Parsing drops a key that the schema does not have.
    return [field, itemSchema ? changeTexts(item, itemSchema, { ...place, field }, change) : item];
  });
  return Object.fromEntries(entries);
}
