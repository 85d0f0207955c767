import { Unscannable } from "../../../attachments/attachment.ts";
import { unreadableDocument } from "../../../core/documents/page-to-document.ts";
import { problemOf } from "../../../sources/file-errors.ts";
import type { FileContent } from "../../../sources/page-file.ts";
import { MAX_TEXT_BYTES } from "../../../sources/read-text.ts";
import type { DocumentReading, GapReading } from "../../../sources/reader.ts";
import type { ConnectionContext, ListedDocument, ListedSource } from "../connection.ts";
import { type DriveApi, type DriveItem, tooLarge } from "./api.ts";
import { type FileFormat, formatOf, mayHaveDates } from "./formats.ts";
import { readContent } from "./read-content.ts";
import { DriveStatuses } from "./status.ts";

function labelsOf({ id, name, modifiedTime }: DriveItem): Pick<ListedDocument, "title" | "url" | "updatedOn"> {
  return { title: name, url: `https://drive.google.com/open?id=${id}`, updatedOn: modifiedTime?.slice(0, 10) };
}

/** One shared drive. It is listed whole each time, since a folder's sharing leaves no trace on the files in it. */
export class DriveSource implements ListedSource {
  readonly kind = "listed";
  readonly name: string;

  constructor(
    private readonly api: DriveApi,
    private readonly driveId: string,
    private readonly context: ConnectionContext,
    readonly label?: string,
  ) {
    // Named by id: anyone can give their own drive the name of an approved one, and add the account to it.
    this.name = `drive/${driveId}`;
  }

  async *list(): AsyncGenerator<ListedDocument | GapReading> {
    const source = this.name;
    const statuses = new DriveStatuses(this.api, this.driveId);
    await statuses.loadFolders();
    const seen = new Set<string>();
    let isIncomplete = false;
    for await (const file of this.api.items(this.driveId, "files")) {
      if (file === "incomplete") {
        isIncomplete = true;
        continue;
      }
      const format = formatOf(file);
      if (!format || seen.has(file.id)) continue;
      seen.add(file.id);
      const status = await statuses.of(file);
      const day = mayHaveDates(format) ? this.context.today() : undefined;
      const version = JSON.stringify([file.version, status, file.capabilities?.canDownload, day]);
      yield { kind: "listed", id: file.id, source, status, markers: [], version, ...labelsOf(file) };
    }
    if (isIncomplete) yield { kind: "gap", source, cause: "Google Drive said that its search was incomplete" };
  }

  async *fetch(documents: ListedDocument[]): AsyncGenerator<DocumentReading> {
    const statuses = new DriveStatuses(this.api, this.driveId);
    for (const { id } of documents) {
      yield { kind: "document", place: { file: `${this.name}/${id}` }, ...(await this.read(id, statuses)) };
    }
  }

  private async read(id: string, statuses: DriveStatuses): Promise<FileContent> {
    const empty = { id, source: this.name, markers: [], text: "", metadata: {} };
    const gone: FileContent = { document: { ...empty, status: "deleted" } };
    const file = await this.api.item(id);
    if (file === "refused") return { document: { ...empty, status: "restricted" } };
    const format = file && formatOf(file);
    if (!file || !format) return gone;
    const status = await statuses.of(file);
    if (status !== "published") return { document: { ...empty, status } };
    try {
      const content = await this.download(file, format);
      return content ? { ...content, document: { ...content.document, ...labelsOf(file) } } : gone;
    } catch (error) {
      return { document: { ...unreadableDocument(id, this.name, `this file ${problemOf(error)}`), ...labelsOf(file) } };
    }
  }

  private async download(file: DriveItem, { readAs, exportAs }: FileFormat): Promise<FileContent | undefined> {
    if (!readAs) throw new Unscannable("unsupported", "is of a kind that is not read");
    if (file.capabilities?.canDownload === false) {
      throw new Unscannable("unreadable", "may not be downloaded by the connection's account");
    }
    if (!exportAs && (file.size ?? 0) > MAX_TEXT_BYTES) throw tooLarge();
    const bytes = await this.api.content(file.id, exportAs);
    const options = { id: file.id, source: this.name, today: this.context.today() };
    return bytes && readContent(bytes, { readAs, isExport: exportAs !== undefined }, options);
  }
}
