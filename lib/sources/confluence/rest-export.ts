import { noLinkedFiles } from "../archive/attachment.ts";
import { TemporaryFile } from "../temporary-file.ts";
import type { JsonObject } from "../../core/document.ts";
import { InputError, type Place } from "../../core/errors.ts";
import { textOf } from "../archive/archive.ts";
import { CAUSES } from "../gap-causes.ts";
import { type JsonRecord, RecordSplitter } from "../json-records.ts";
import type { Input, Reading, ReadOptions } from "../reader.ts";
import { JSON_FILE } from "../records.ts";
import {
  accessOf,
  containersOf,
  contentsOf,
  listAt,
  markupOf,
  restrictedBy,
  spaceKeyOf,
  spacesOf,
  firstTextAt,
  typeOf,
} from "./rest-content.ts";
import { documentOf, factsOf } from "./rest-document.ts";
import { besideUnsavedPages, type ConfluenceListPage, listPagesOf } from "./rest-lists.ts";
import { inheritedAccess, type AncestryLink, sourceOf, strictestAccess } from "./status.ts";

/** A page may be in several replies. The newest version wins, and among equals the one with a body. */
interface Saved {
  record: number;
  rank: number;
  place: Place;
  /** The site's address, which a list gives once for all its pages. */
  site?: string;
}

class Replies {
  readonly pages = new Map<string, Saved>();
  readonly links = new Map<string, AncestryLink>();
  readonly comments = new Map<string, number[]>();
  /** Pages whose place in the tree some reply gives. */
  readonly placed = new Set<string>();

  /** Version 2 names a page's space by its id. The key is in a list of spaces, or in the address of another page. */
  readonly spaceKeys = new Map<string, string>();
  readonly archivedSpaces = new Set<string>();
  readonly lists: ConfluenceListPage[] = [];
  count = 0;

  constructor(private readonly spool: TemporaryFile) {}

  addReply(reply: JsonObject, place: Place): void {
    const restricted = restrictedBy(reply);
    for (const content of restricted) this.link(content, undefined);
    if (restricted.length > 0) return;
    const contents = contentsOf(reply);
    const isReply = contents.length > 0 || "_links" in reply || "results" in reply;
    if (!isReply) throw new InputError(place, "is not a reply of Confluence's REST API, as the others are");
    this.count++;
    this.lists.push(...listPagesOf(reply, place.file));
    for (const { id, key, isArchived } of spacesOf(reply)) {
      this.spaceKeys.set(id, key);
      if (isArchived) this.archivedSpaces.add(key);
    }
    for (const container of containersOf(reply)) this.place(container);
    for (const content of contents) this.add(content, place, firstTextAt(reply, "_links.base"));
  }

  private add(content: JsonObject, place: Place, site?: string): void {
    if (typeOf(content) === "comment") {
      return this.addComment(content, firstTextAt(content, "container.id", "pageId", "blogPostId"));
    }
    if (content.status === "historical") return;
    const id = firstTextAt(content, "id") ?? "";
    const [spaceId, key] = [firstTextAt(content, "spaceId"), spaceKeyOf(content)];
    if (spaceId && key && !this.spaceKeys.has(spaceId)) this.spaceKeys.set(spaceId, key);
    this.place(content);
    for (const path of ["children.comment", "descendants.comment"]) {
      for (const comment of listAt(content, path) ?? []) this.addComment(comment, id);
    }
    const rank = 2 * (Number(firstTextAt(content, "version.number")) || 0) + Number(markupOf(content) !== undefined);
    const saved = this.pages.get(id);
    const isStricter = rank === saved?.rank && (content.status ?? "current") !== "current";
    if (saved && rank <= saved.rank && !isStricter) return;
    this.pages.set(id, { record: this.spool.append(Buffer.from(JSON.stringify(content))), rank, place, site });
  }

  private place(content: JsonObject): void {
    const ancestors = listAt(content, "ancestors");
    let parent = firstTextAt(content, "parentId");
    for (const page of [...(ancestors ?? []), content]) parent = this.link(page, parent);
    if (ancestors || "parentId" in content || typeOf(content) === "blogpost") {
      for (const page of [...(ancestors ?? []), content]) this.placed.add(firstTextAt(page, "id") ?? "");
    }
  }

  linkOf(id: string): AncestryLink | undefined {
    const link = this.links.get(id);
    return link && { ...link, access: strictestAccess(link.access, this.placed.has(id) ? "open" : "unknown") };
  }

  private link(page: JsonObject, parent: string | undefined): string {
    const id = firstTextAt(page, "id") ?? "";
    const [known, own] = [this.links.get(id), accessOf(page)];
    const access = known && known.access !== "unknown" && own !== "restricted" ? known.access : own;
    this.links.set(id, { access, parent: parent ?? known?.parent });
    return id;
  }

  private addComment(comment: JsonObject, page = ""): void {
    const comments = this.comments.get(page) ?? [];
    comments.push(this.spool.append(Buffer.from(markupOf(comment) ?? "")));
    this.comments.set(page, comments);
  }
}

function* recordsOf(text: string, file: string): Generator<JsonRecord> {
  const splitter = new RecordSplitter(file);
  yield* splitter.push(text);
  splitter.end();
}

/** The spaces whose lists are empty, and what the replies leave unlisted. */
function* listingOf(input: Input, { lists, spaceKeys, count }: Replies): Generator<Reading> {
  const sourceAskedFor = ({ space, start }: ConfluenceListPage): string | undefined => {
    // Version 2, which gives no `start`, asks for a space by its id.
    const key = space !== undefined && start === undefined && /^\d+$/.test(space) ? spaceKeys.get(space) : space;
    return key && sourceOf(key);
  };
  for (const list of lists) {
    const source = list.spaces.length === 0 && sourceAskedFor(list);
    if (source) yield { kind: "source", source };
  }
  for (const source of new Set(besideUnsavedPages(lists).map(sourceAskedFor))) {
    yield { kind: "gap", source, cause: CAUSES.unsavedPages };
  }
  if (input.kind === "file" && count === 1 && lists.length === 0) yield { kind: "gap", cause: CAUSES.oneDocument };
  if (input.archive().unlisted.some(({ path, mayBeFolder }) => mayBeFolder || JSON_FILE.test(path))) {
    yield { kind: "gap", cause: CAUSES.unlisted };
  }
}

export async function* readRestExport(input: Input, options: ReadOptions): AsyncGenerator<Reading> {
  const archive = input.archive();
  const spool = new TemporaryFile();
  try {
    const replies = new Replies(spool);
    for (const file of archive.files.values()) {
      options.onBytes?.(file.storedSize);
      if (archive.files.size > 1 && !JSON_FILE.test(file.path)) continue;
      for (const { value, line } of recordsOf(textOf(file), file.place))
        replies.addReply(value, { file: file.place, line });
    }
    yield* listingOf(input, replies);
    const inherited = inheritedAccess((id) => replies.linkOf(id));
    for (const [id, saved] of replies.pages) {
      const content = JSON.parse(spool.read(saved.record).toString()) as JsonObject;
      const key = replies.spaceKeys.get(firstTextAt(content, "spaceId") ?? "") ?? spaceKeyOf(content);
      const isArchived = firstTextAt(content, "space.status") === "archived" || replies.archivedSpaces.has(key ?? "");
      const facts = factsOf(content, key ? sourceOf(key) : (options.source ?? archive.name), inherited(id), isArchived);
      const comments = (replies.comments.get(id) ?? []).map((comment) => ({ markup: spool.read(comment).toString() }));
      const document = await documentOf(content, facts, { site: saved.site, comments, needsText: options.needsText });
      yield { kind: "document", document, place: saved.place, resolveLink: noLinkedFiles };
    }
  } finally {
    spool.close();
  }
}
