import type { LinkResolver } from "../../attachments/attachment.ts";
import { TemporaryFile } from "../temporary-file.ts";
import { readingsOfDay } from "../../core/dates.ts";
import type { Document, DocumentFacts } from "../../core/document.ts";
import type { Archive, ArchiveFile } from "../archive/archive.ts";
import type { Reading, ReadOptions } from "../reader.ts";
import { pageAttachments } from "./attachments.ts";
import { pageLink } from "./page-link.ts";
import { type ConfluenceContent, readContent } from "./read-content.ts";
import { inheritedAccess, type AncestryLink, sourceOf, statusOf, strictestAccess } from "./status.ts";
import type { PageMarkup } from "./storage.ts";
import { ExportIndex, type ExportedPage } from "./xml-index.ts";
import { readObjects } from "./xml-objects.ts";

const STORAGE_FORMAT = "2";

function linkOf(index: ExportIndex, id: string): AncestryLink | undefined {
  const sets = index.permissionSetsOf.of(id).map((set) => index.restrictsView.get(set));
  const isKnown = index.pages.has(id) && !sets.includes(undefined);
  return { access: sets.includes(true) ? "restricted" : isKnown ? "open" : "unknown", parent: index.parentOf.get(id) };
}

/** A mention gives only its user's key. */
function withUsernames(markup: string, { usernames }: ExportIndex): string {
  return markup.replace(/<ri:user ri:userkey="(\w+)"/g, (mention, key: string) =>
    usernames.has(key) ? `${mention} ri:username="${usernames.get(key)}"` : mention,
  );
}

/** The body in storage format comes first. */
function bodiesOf(index: ExportIndex, spool: TemporaryFile, id: string): PageMarkup[] {
  return index.bodiesOf
    .of(id)
    .flatMap((body) => index.bodies.get(body) ?? [])
    .map(({ type = STORAGE_FORMAT, record }) => ({
      // An export breaks up the end of a CDATA section that lies inside its own.
      markup: withUsernames(spool.read(record).toString().replaceAll("]] >", "]]>"), index),
      isPlain: type !== STORAGE_FORMAT,
    }))
    .sort((a, b) => Number(a.isPlain) - Number(b.isPlain));
}

async function contentOf(
  index: ExportIndex,
  spool: TemporaryFile,
  id: string,
  page: ExportedPage,
): Promise<ConfluenceContent> {
  const [body] = bodiesOf(index, spool, id);
  if (!body && index.bodiesOf.of(id).length > 0) return { text: "", unreadable: "its body is not in the export" };
  const comments = index.commentsOf.of(id).filter((comment) => !index.outdated.has(comment));
  const said = comments.flatMap((comment) => bodiesOf(index, spool, comment).slice(0, 1));
  return readContent(body ?? { markup: "" }, said, page.versionComment);
}

/** A page's current files by name. They lie under `attachments/<page>/<attachment>/<version>`. */
function filesOf(index: ExportIndex, archive: Archive, page: string): Map<string, ArchiveFile | undefined> {
  const files = new Map<string, ArchiveFile | undefined>();
  for (const id of index.attachmentsOf.of(page)) {
    const attachment = index.attachments.get(id);
    if (!attachment || index.outdated.has(id)) continue;
    const folder = `attachments/${page}/${id}`;
    const file = archive.files.get(`${folder}/${attachment.version}`) ?? archive.files.get(folder);
    files.set(files.has(attachment.title) ? `${id}/${attachment.title}` : attachment.title, file);
  }
  return files;
}

/** A page may show another page's file. A name that several files have does not say which. */
function linkResolvers(index: ExportIndex, archive: Archive): (page: string) => LinkResolver {
  const byName = new Map<string, ArchiveFile | undefined>();
  for (const [page, { type }] of index.pages) {
    if (type === "container") continue;
    for (const [name, file] of filesOf(index, archive, page)) byName.set(name, byName.has(name) ? undefined : file);
  }
  return (page) => pageAttachments(filesOf(index, archive, page), (name) => byName.get(name));
}

function factsReader(index: ExportIndex, unnamedSource: string): (id: string, page: ExportedPage) => DocumentFacts {
  const accessOf = inheritedAccess((id) => linkOf(index, id));
  const [onlySpace] = index.spaces.size === 1 ? index.spaces.values() : [];
  return (id, page) => {
    const space = page.space ? index.spaces.get(page.space) : onlySpace;
    const access = strictestAccess(accessOf(id), page.space && space ? "open" : "unknown");
    const labels = index.labellingsOf.of(id).map((labelling) => index.labels.get(index.labelOf.get(labelling) ?? ""));
    return {
      id,
      source: space ? sourceOf(space.key) : unnamedSource,
      status: statusOf(page.status, access, space?.isArchived ?? false),
      markers: [...new Set(labels.flatMap((label) => label || []))].sort(),
      updatedOn: readingsOfDay(page.modified?.slice(0, 10) ?? "")[0],
    };
  };
}

export async function* readXmlExport(
  archive: Archive,
  entities: ArchiveFile,
  { source, needsText, onBytes }: ReadOptions,
): AsyncGenerator<Reading> {
  const spool = new TemporaryFile();
  try {
    const index = new ExportIndex(spool);
    // The progress bar gives half to reading the XML, and half to converting its pages.
    for await (const object of readObjects(entities, (count) => onBytes?.(count / 2))) index.add(object);
    for (const { key } of index.spaces.values()) yield { kind: "source", source: sourceOf(key) };
    const factsOf = factsReader(index, source ?? archive.name);
    const resolverOf = linkResolvers(index, archive);
    const pages = [...index.pages].filter(([id, { type }]) => type !== "container" && !index.outdated.has(id));
    const bytes = [...archive.files.values()].reduce((sum, file) => sum + file.storedSize, -entities.storedSize / 2);
    for (const [id, page] of pages) {
      const facts = factsOf(id, page);
      const content = needsText?.(facts) === false ? { text: "" } : await contentOf(index, spool, id, page);
      const document: Document = { ...facts, title: page.title, metadata: { type: page.type }, ...content };
      document.derivedUrl = pageLink(index.site, id);
      onBytes?.(bytes / pages.length);
      yield {
        kind: "document",
        document,
        place: { file: entities.place, line: page.line },
        resolveLink: resolverOf(id),
      };
    }
  } finally {
    spool.close();
  }
}
