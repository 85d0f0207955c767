import type { JsonObject } from "../document.ts";
import { sha256 } from "../key.ts";
import { DEFAULT_FIELDS, type MetadataFields, nameOf, valueAt } from "./metadata-fields.ts";

const PARENT_IDS = ["relationships.1.node_id", "relationships.source.node_id", "relationships.1", "ref_doc_id"];
/** What LlamaIndex writes into a stored node's `doc_id` if it came from no document. */
const NO_PARENT = "None";

const FILE_NAME = /\.[a-z][a-z\d]{0,7}$/i;
/** An address, a path or a file's name. */
const LOCATION = /^(?:[a-z][\w+.-]*:)?[/\\]|^[^\s/\\]{2,}[/\\]|\.[a-z][a-z\d]{0,7}$/i;
const CONFLUENCE_PAGE = /^https?:\/\/.*?(?:(?:\/pages\/|[?&]pageId=)(\d+)|\/display\/[^/]+\/)/;
/** Notion's newer ids are UUIDs of version 8, which no splitter makes. */
const NOTION_ID = /^[\da-f]{8}-[\da-f]{4}-8[\da-f]{3}-[\da-f]{4}-[\da-f]{12}$/;

export function* idsAt(object: JsonObject, paths: string[]): Generator<string, undefined> {
  for (const path of paths) {
    const name = nameOf(valueAt(object, path));
    if (name !== undefined && name !== NO_PARENT) yield name;
  }
}

/**
 * The ids that a LangChain or LlamaIndex chunk gives for its document, the best first. `check` takes the first, and the
 * chunks in a store are matched by the same list. `node` is the object around the metadata.
 */
export function* documentIds(
  metadata: JsonObject,
  node: JsonObject,
  fields: MetadataFields,
): Generator<string, undefined> {
  // `--id-field` has no fallback: under another id, a chunk would be decided apart from the rest of its document.
  if (fields.id !== undefined) return yield* idsAt(metadata, [fields.id]);
  // The field that names the source cannot name a document too.
  const at = (...paths: string[]): Generator<string, undefined> =>
    idsAt(
      metadata,
      paths.filter((path) => path !== fields.source),
    );
  yield* at(...DEFAULT_FIELDS.id);
  const [[id], [path], [source]] = [at("id"), at("path"), at("source")];
  // Obsidian's loader has only the file's name in `source`, and GitHub's an API address.
  if (path !== undefined && FILE_NAME.test(path)) yield path;
  const locates = source !== undefined && LOCATION.test(source);
  const isPageId = id !== undefined && namesPage(id, locates ? source : at("url").next().value);
  if (isPageId) yield id;
  if (locates) yield source;
  yield* at("file_path", "url");
  // LlamaIndex's Obsidian reader gives a note's path in two parts.
  const [folder, name] = at("folder_name", "file_name");
  if (folder !== undefined && name !== undefined) yield folder === "." ? name : `${folder}/${name}`;
  // Any other `source` may be a label that many pages share, such as a column of a Notion database.
  if (source !== undefined && !locates) {
    // An id such as `handbook-3` numbers the chunks of `handbook`.
    if (id !== undefined && !id.includes(source)) yield id;
    yield source;
  }
  yield* idsAt(node, PARENT_IDS);
  if (id !== undefined) yield id;
}

/** Beside an address, `id` is often the chunk's own. Confluence's and Notion's name the page, and outlast a new title. */
function namesPage(id: string, address = ""): boolean {
  const confluence = CONFLUENCE_PAGE.exec(address);
  return NOTION_ID.test(id) || (confluence !== null && /^\d+$/.test(id) && (confluence[1] ?? id) === id);
}

/** The id of a chunk that names no document and has no id of its own. */
export const idOfText = (text: string): string => `sha256:${sha256(text)}`;
