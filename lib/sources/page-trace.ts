import { type LinkResolver, Unscannable } from "../attachments/attachment.ts";
import type { FileLink } from "../core/attachments/links.ts";
import type { Status } from "../core/document.ts";
import { sha256 } from "../core/key.ts";

/** All that went into reading a page, noted as it is read, so that a later run can tell whether any of it changed. */
export interface PageTrace {
  /** Set if the reader finished the page. */
  isRead?: boolean;
  /** The hash of the file's bytes. */
  content?: string;
  /** The page's text, if it is the file's bytes from `start` on, read as UTF-8. */
  body?: { start: number; text: string };
  /** The status that the page inherits from its name, its folders and its site's settings. */
  inherited?: Status;
  /** Set if a date in the page will change its status on a later day. */
  isDated?: boolean;
  /** Each attachment or style sheet that was asked for, with its hash, or why it could not be opened. */
  links: [link: FileLink, outcome: string][];
}

const failureOf = (error: unknown): string => (error instanceof Unscannable ? error.reason : "unreadable");

export function tracingLinks(resolveLink: LinkResolver, { links }: PageTrace): LinkResolver {
  return (link) => {
    const attachment = resolveLink(link);
    return {
      ...attachment,
      async bytes() {
        try {
          const bytes = await attachment.bytes();
          links.push([link, sha256(bytes)]);
          return bytes;
        } catch (error) {
          links.push([link, failureOf(error)]);
          throw error;
        }
      },
    };
  };
}

export async function areLinksUnchanged(links: PageTrace["links"], resolveLink: LinkResolver): Promise<boolean> {
  for (const [link, outcome] of links) {
    try {
      if (sha256(await resolveLink(link).bytes()) !== outcome) return false;
    } catch (error) {
      if (failureOf(error) !== outcome) return false;
    }
  }
  return true;
}
