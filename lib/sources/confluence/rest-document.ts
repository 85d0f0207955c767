import { readingsOfDay } from "../../core/dates.ts";
import type { Document, DocumentFacts, JsonObject } from "../../core/document.ts";
import type { ReadOptions } from "../reader.ts";
import { pageLink } from "./page-link.ts";
import { readContent } from "./read-content.ts";
import { labelsOf, markupOf, firstTextAt, typeOf } from "./rest-content.ts";
import { type Access, statusOf } from "./status.ts";
import type { PageMarkup } from "./storage.ts";

const NO_BODY = "the reply has no body: ask for it with expand=body.storage or body-format=storage";

export function linksOf(content: JsonObject, listsSite?: string): Pick<Document, "url" | "derivedUrl"> {
  const [base] = firstTextAt(content, "_links.self")?.split("/rest/api/") ?? [];
  const [site, path] = [firstTextAt(content, "_links.base") ?? base ?? listsSite, firstTextAt(content, "_links.webui")];
  if (site && path && /^https?:\/\//.test(site)) return { url: site + path };
  return { derivedUrl: pageLink(site, firstTextAt(content, "id") ?? "") };
}

/** `access` includes the restrictions inherited from the page's ancestors. */
export function factsOf(content: JsonObject, source: string, access: Access, isSpaceArchived: boolean): DocumentFacts {
  return {
    id: firstTextAt(content, "id") ?? "",
    source,
    status: statusOf(firstTextAt(content, "status"), access, isSpaceArchived),
    markers: labelsOf(content),
    updatedOn: readingsOfDay(firstTextAt(content, "version.when", "version.createdAt")?.slice(0, 10) ?? "")[0],
  };
}

/** A page or blog post of a REST reply, saved or live, as a document. */
export async function documentOf(
  content: JsonObject,
  facts: DocumentFacts,
  { site, comments, needsText }: { site?: string; comments?: PageMarkup[] } & Pick<ReadOptions, "needsText">,
): Promise<Document> {
  const markup = markupOf(content);
  const body =
    markup === undefined
      ? { text: "", unreadable: NO_BODY }
      : needsText?.(facts) === false
        ? { text: "" }
        : await readContent({ markup }, comments, firstTextAt(content, "version.message"));
  const metadata = { type: typeOf(content) ?? "" };
  return { ...facts, title: firstTextAt(content, "title"), ...linksOf(content, site), metadata, ...body };
}
