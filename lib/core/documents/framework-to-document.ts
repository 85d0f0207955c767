import type { Day } from "../dates.ts";
import { type Chunk, type Document, isObject, type Json, type JsonObject } from "../document.ts";
import { InputError, type Place } from "../errors.ts";
import { namesMarkdown } from "../markdown/unprinted.ts";
import { sourceNameSchema } from "../policy/schema.ts";
import { documentIds, idOfText } from "./document-ids.ts";
import { daysOf, statusOf, wordsOf } from "./fields.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { labelsOf, markersOf, spacedTagsOf, withNoted } from "./markers.ts";
import { DEFAULT_FIELDS, firstValue, type MetadataFields, nameOf, valueAt } from "./metadata-fields.ts";
import type { NamedFields } from "./named-fields.ts";
import { pageStatus, strictest } from "./page-status.ts";
import { MAX_ID_CHARACTERS } from "./record-to-document.ts";

export interface FrameworkOptions {
  today: Day;
  /** Names the source where the metadata does not. */
  source?: string;
  fields?: MetadataFields;
  namedFields?: Pick<NamedFields, "noteRecord" | "noteMetadata">;
}

type Fail = (key: string, problem: string) => never;

const SIGNS = ["page_content", "pageContent", "text_resource", "id_", "extra_info", "__data__"];
const FRONT_MATTER = /^\s*(?:---|\+\+\+)\w*[ \t]*\r?\n([^]*?)(?:\n(?:---|\+\+\+)|$)/;
const FILE_FIELDS = ["source", "file_path", "file_name", "path"];
const NOTION_FILE = / [\da-f]{32}\.md$/;
const UNDER_TITLE = /^\s*# .*[\r\n]+([^]*?)(?:\n\r?\n|$)/;

/** Whether a JSON object is a LangChain document, or a LlamaIndex document or node. */
export function isFrameworkDocument(value: JsonObject): boolean {
  if ("source_space" in value && "text" in value) return false;
  return SIGNS.some((key) => key in value) || ("lc" in value && isObject(value.kwargs));
}

/**
 * Turns one such object into a Document of one chunk, or throws an InputError. Those that share a source and an id are
 * one document, which `mergeChunks` makes.
 */
export function frameworkToDocument(
  value: JsonObject,
  options: FrameworkOptions,
  place: Place = { file: "document" },
): Document {
  const fail: Fail = (key, problem) => {
    throw new InputError({ ...place, key }, problem);
  };
  const saved = unwrap(value, fail);
  const chunk = chunkOf(saved, fail);
  const { metadata, text } = chunk;
  options.namedFields?.noteMetadata(metadata, place);
  const paths = (fact: keyof typeof DEFAULT_FIELDS): string[] => {
    const given = options.fields?.[fact];
    return given === undefined ? DEFAULT_FIELDS[fact] : [given];
  };

  const source = sourceNameSchema.safeParse(nameOf(firstValue(metadata, paths("source")) ?? options.source)).data;
  const days = daysOf(firstValue(metadata, paths("date")));
  const addresses = paths("url").map((path) => nameOf(valueAt(metadata, path)));
  const url = addresses.find((address) => /^https?:\/\//i.test(address ?? ""));
  const isMarkdown = FILE_FIELDS.some((path) => namesMarkdown(nameOf(valueAt(metadata, path)) ?? "")) || undefined;
  const [status, marks] = [firstValue(metadata, paths("status")), marksIn(text, metadata)];
  const readLabels = options.fields?.markers === undefined ? wordsOf : labelsOf;
  const labels = [...new Set(paths("markers").flatMap((path) => readLabels(valueAt(metadata, path))))];
  const noted = [...labelsOf(status), ...paths("markers").flatMap((path) => spacedTagsOf(valueAt(metadata, path)))];
  // Only a file has front matter. In a post from the web, a stranger could have typed the same lines.
  const frontMatter = isMarkdown || !url ? marks : {};
  return {
    id: documentId(saved, chunk, options.fields ?? {}, fail),
    source: source ?? fail("metadata", "names no usable source; give its field with --source-field, or use --source"),
    status: strictest([
      statusOf(status) ?? "unknown",
      pageStatus({ status: labelsOf(status) }, options.today),
      pageStatus(metadata, options.today),
      pageStatus(propertiesOf(metadata), options.today),
      pageStatus(marks, options.today),
    ]),
    markers: markersOf({ markers: withNoted(labels, noted), metadata: frontMatter }),
    isMarkdown,
    updatedOn: days.length === 1 ? days[0] : undefined,
    title: nameOf(firstValue(metadata, paths("title"))),
    url,
    text,
    metadata,
    chunks: [chunk],
  };
}

/** Notion's loaders nest a row's properties, as text or as the API gives them. A row's `Date` is no publish date. */
function propertiesOf(metadata: JsonObject): JsonObject {
  const properties = valueAt(metadata, "properties");
  const entries = Object.entries(isObject(properties) ? properties : {}).filter(([name]) => !/^date$/i.test(name));
  const plain = (value: Json): Json =>
    isObject(value) ? (firstValue(value, ["status.name", "select.name", "name", "checkbox"]) ?? null) : value;
  return Object.fromEntries(entries.map(([name, value]) => [name, plain(value)]));
}

/** A loader of plain files leaves front matter in the text, and a Notion row's properties under its title. */
function marksIn(text: string, metadata: JsonObject): JsonObject {
  const fenced = FRONT_MATTER.exec(text);
  if (fenced) {
    const parsed = splitFrontMatter(text);
    // A splitter may have cut the front matter short. The status marks in what remains still count.
    return "fields" in parsed ? parsed.fields : fieldsOfLines(fenced[1] ?? "");
  }
  const isNotionPage = NOTION_FILE.test(nameOf(firstValue(metadata, ["source", "file_path"])) ?? "");
  return isNotionPage ? propertiesOf({ properties: fieldsOfLines(UNDER_TITLE.exec(text)?.[1] ?? "") }) : {};
}

function fieldsOfLines(lines: string): JsonObject {
  const fields = lines.matchAll(/^(\w+) ?[:=] *["']?([^"'#\r\n]*)/gm);
  return Object.fromEntries(Array.from(fields, ([, name = "", value = ""]) => [name, value.trim()]));
}

/** LangChain's constructor form and a docstore's entry each wrap the fields. Some stores keep them as JSON text. */
function unwrap(value: JsonObject, fail: Fail): JsonObject {
  let inner: unknown = ("lc" in value ? value.kwargs : value.__data__) ?? value;
  try {
    if (typeof inner === "string") inner = JSON.parse(inner);
  } catch {
    fail("__data__", "is not valid JSON");
  }
  return isObject(inner) ? inner : fail("__data__", "must be an object");
}

function chunkOf(saved: JsonObject, fail: Fail): Chunk {
  const texts = [saved.page_content, saved.pageContent, valueAt(saved, "text_resource.text"), saved.text];
  const text = texts.find((given) => given !== undefined && given !== null) ?? (saved.id_ === undefined ? null : "");
  if (typeof text !== "string") return fail("text", "is required, as page_content, pageContent or text");
  const metadata = saved.metadata ?? saved.extra_info ?? {};
  if (!isObject(metadata)) return fail("metadata", "must be an object");
  const id = nameOf(saved.id_ ?? saved.id ?? saved.doc_id) ?? null;
  const start = valueAt(saved, "start_char_idx") ?? metadata.start_index;
  return { id, text, metadata, ...(typeof start === "number" && start >= 0 && { start }) };
}

function documentId(saved: JsonObject, chunk: Chunk, fields: MetadataFields, fail: Fail): string {
  const [named] = documentIds(chunk.metadata, saved, fields);
  if (named === undefined && fields.id !== undefined) fail("metadata", "has no id in the field that --id-field names");
  const id = (named ?? chunk.id ?? idOfText(chunk.text)).toWellFormed();
  return id.length <= MAX_ID_CHARACTERS ? id : fail("id", `must be at most ${MAX_ID_CHARACTERS} characters`);
}
