import { posix } from "node:path";
import { unescape } from "node:querystring";
import type { LinkResolver } from "../../attachments/attachment.ts";
import { MEDIA_FILE } from "../../core/attachments/links.ts";
import { unreadableDocument } from "../../core/documents/page-to-document.ts";
import type { Archive, ArchiveFile } from "../archive/archive.ts";
import { toAttachment } from "../archive/attachment.ts";
import type { Reader } from "../reader.ts";
import { notionGaps } from "./gaps.ts";
import { layoutOf } from "./layout.ts";
import { notionName } from "./names.ts";

const LINK_TARGET = /\]\(<?(\S{1,2000}?)>?\)(?![\w.%])/g;
const STRAY = "this file lies in a Notion export and is no part of it; give it as an input of its own";

function linksOf({ files }: Archive, page: ArchiveFile): LinkResolver {
  return ({ path }) => toAttachment(path, files.get(posix.join(posix.dirname(page.path), path).normalize("NFC")));
}

export const notionReader: Reader = {
  description: "a Notion export, as Markdown or HTML",
  recognizes: async (input) => (await layoutOf(input.archive())).isExport,
  async *read(input, options) {
    const archive = input.archive();
    const { named, index, workspace, strays } = await layoutOf(archive);
    const source = options.source ?? workspace ?? "notion";
    yield { kind: "source", source };
    yield* notionGaps(input, source, new Set(named.map(({ id }) => id)), index);
    const linked = new Set<string>();
    const { readPages } = await import("./read-pages.ts");
    for await (const { document, file } of readPages(named, source, options.today)) {
      for (const [, path = ""] of strays.length > 0 ? document.text.matchAll(LINK_TARGET) : []) {
        linked.add(posix.join(posix.dirname(file.path), unescape(path)).normalize("NFC"));
      }
      options.onBytes?.(file.storedSize);
      yield { kind: "document", document, place: { file: file.place }, resolveLink: linksOf(archive, file) };
    }
    for (const file of archive.files.values()) {
      if (!/^(?:md|html)$/.test(notionName(file.path)?.kind ?? "")) options.onBytes?.(file.storedSize);
      if (MEDIA_FILE.test(file.path)) yield { kind: "media" };
    }
    for (const { path, place } of strays.filter(({ path }) => !linked.has(path))) {
      yield { kind: "document", document: unreadableDocument(path, source, STRAY), place: { file: place } };
    }
  },
};
