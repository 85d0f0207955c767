import { isObject, type Json, type JsonObject } from "../../core/document.ts";
import type { Access } from "./status.ts";

function at(value: Json | undefined, path: string): Json | undefined {
  return path.split(".").reduce<Json | undefined>((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
}

/** The first of the paths that holds a string or a number. */
export function firstTextAt(value: Json | undefined, ...paths: string[]): string | undefined {
  const found = paths.map((path) => at(value, path)).find((it) => typeof it === "string" || typeof it === "number");
  return found?.toString();
}

/** A list, bare or paged. One that the reply left out is undefined, which is not the same as empty. */
export function listAt(value: Json | undefined, path: string): JsonObject[] | undefined {
  return [at(value, path), at(value, `${path}.results`)].find((it) => Array.isArray(it))?.filter(isObject);
}

/** The pages, blog posts and comments of a reply: one alone, a list, a search or a space's content. */
export function contentsOf(reply: JsonObject): JsonObject[] {
  const lists = ["results", "page", "blogpost", "children.page"].flatMap((path) => listAt(reply, path) ?? []);
  const inner = isObject(reply.content) ? [reply.content] : lists;
  return [...(typeOf(reply) ? [reply] : []), ...inner.flatMap(contentsOf)];
}

/** What a reply holds that is no document and can stand above pages, such as a folder. */
export function containersOf(reply: JsonObject): JsonObject[] {
  const all = [reply, ...(listAt(reply, "results") ?? [])].map((one) => (isObject(one.content) ? one.content : one));
  return all.filter((one) => /^(?:folder|whiteboard|database|embed)$/.test(firstTextAt(one, "type") ?? ""));
}

/** Version 2 of the API gives no type. A page has a `parentId`, except in a list of another's children. */
export function typeOf(content: JsonObject): string | undefined {
  if (firstTextAt(content, "id") === undefined) return undefined;
  const type = firstTextAt(content, "type");
  if (type) return /^(?:page|blogpost|comment)$/.test(type) ? type : undefined;
  if ("spaceId" in content) return "parentId" in content || "childPosition" in content ? "page" : "blogpost";
  return "body" in content && firstTextAt(content, "pageId", "blogPostId") ? "comment" : undefined;
}

export function spaceKeyOf(content: JsonObject): string | undefined {
  const address = firstTextAt(content, "_expandable.space", "_links.webui") ?? "";
  return (
    firstTextAt(content, "space.key") ?? /\/(?:spaces?|display)\/([^/?]+)/.exec(address)?.[1]?.replace(/^%7e/i, "~")
  );
}

/** The spaces that a reply describes, alone or in a list. */
export function spacesOf(reply: JsonObject): { id: string; key: string; isArchived: boolean }[] {
  return [reply, ...(listAt(reply, "results") ?? [])].flatMap((space) => {
    const [id, key] = [firstTextAt(space, "id"), firstTextAt(space, "key")];
    return id && key && "name" in space ? { id, key, isArchived: space.status === "archived" } : [];
  });
}

export function accessOf(content: JsonObject): Access {
  const lists = ["user", "group"].map((kind) => listAt(content, `restrictions.read.restrictions.${kind}`));
  const sizes = ["user", "group"].map((kind) => Number(at(content, `restrictions.read.restrictions.${kind}.size`)));
  if (lists.some((list) => list?.length) || sizes.some((size) => size > 0)) return "restricted";
  return lists.includes(undefined) ? "unknown" : "open";
}

/** A reply of `content/{id}/restriction`, with or without `/byOperation`, as the content that it is about. */
export function restrictedBy(reply: JsonObject): JsonObject[] {
  return [reply, reply.read, ...(listAt(reply, "results") ?? [])].filter(isObject).flatMap((read) => {
    if (read.operation !== "read") return [];
    const address = firstTextAt(read, "_expandable.content", "_links.self") ?? firstTextAt(reply, "_links.self") ?? "";
    const id = firstTextAt(read, "content.id") ?? /\/content\/(\d+)/.exec(address)?.[1];
    return id ? [{ id, restrictions: { read } }] : [];
  });
}

export function labelsOf(content: JsonObject): string[] {
  const labels = listAt(content, "metadata.labels") ?? listAt(content, "labels") ?? [];
  return labels.filter(({ prefix }) => prefix === "global").flatMap((label) => firstTextAt(label, "name") ?? []);
}

export function markupOf(content: JsonObject): string | undefined {
  return firstTextAt(content, "body.storage.value", "body.export_view.value", "body.view.value");
}
