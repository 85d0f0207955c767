import type { LinkResolver } from "../../attachments/attachment.ts";
import type { ArchiveFile } from "../archive/archive.ts";
import { toAttachment } from "../archive/attachment.ts";

/** `own` are the page's files by name, which count whether or not it links them. `find` looks for any other. */
export function pageAttachments(
  own: Map<string, ArchiveFile | undefined>,
  find: (name: string) => ArchiveFile | undefined,
): LinkResolver {
  const resolve: LinkResolver = ({ path }) => toAttachment(path, own.get(path) ?? find(path));
  resolve.attached = [...own].map(([name, file]) => toAttachment(name, file));
  return resolve;
}
