import { isObject, type JsonObject } from "../../core/document.ts";
import { contentsOf, listAt, spaceKeyOf, firstTextAt, typeOf } from "./rest-content.ts";

/** One saved page of a paginated list of pages or blog posts. */
export interface ConfluenceListPage {
  /** The space that its links ask for: a key, or in version 2 an id. */
  space?: string;
  /** The space of each result, by key and by id. */
  spaces: (string | undefined)[][];
  types: Set<string | undefined>;
  /** The file's name without its number, as `pages-.json`, and that number. */
  series: string;
  number?: number;
  /** The position of its first result, and of the first after it. Version 2 gives neither. */
  start?: number;
  end: number;
  /** How the rest is reached, if it says that there is more. */
  more?: "position" | "cursor";
  /** Whether the page has fewer results than its `size` says. */
  isShort: boolean;
}

const FILE_NUMBER = /(?<!\d)\d{1,4}(?=\.\w+$)/;
const SPACE_IN_LINK =
  /\/spaces?\/([^/?]+)\/(?:content|pages|blogposts)|[?&](?:spaceKey|space-id)=([^&,]+)(?:&|$)|\bspace(?:\.key)?[ +]*=[ +]*["']?([\w~]+)/;

function numberAt(list: JsonObject, key: string): number | undefined {
  const text = firstTextAt(list, key);
  return text === undefined ? undefined : Number(text);
}

function spaceInLinks(list: JsonObject): string | undefined {
  const links = ["next", "prev", "self"].map((name) => firstTextAt(list, `_links.${name}`) ?? "");
  const decoded = links.map((link) => link.replace(/%([2-7][\da-f])/gi, (code) => decodeURIComponent(code)));
  // A search may ask for this space or another.
  const single = decoded.filter((link) => !/[ +)]or[ +(]/i.test(link));
  return single.flatMap((link) => SPACE_IN_LINK.exec(link)?.slice(1) ?? []).find(Boolean);
}

/** The lists of pages or blog posts in a reply: the reply itself, or the two in a space's content. */
export function listPagesOf(reply: JsonObject, file: string): ConfluenceListPage[] {
  return [reply, reply.page, reply.blogpost].filter(isObject).flatMap((list): ConfluenceListPage[] => {
    const results = listAt(list, "results");
    if (!results) return [];
    const contents = results.flatMap((result) => contentsOf(result).slice(0, 1));
    const pages = contents.filter((content) => typeOf(content) !== "comment");
    const next = firstTextAt(list, "_links.next") ?? "";
    // A search also finds attachments and comments, which may fill a whole page of it.
    const isSearch = /\/search\b/.test(next + (firstTextAt(list, "_links.self") ?? ""));
    if (results.length > 0 && pages.length === 0 && !isSearch) return [];

    const start = numberAt(list, "start");
    const nextStart = /[?&]start=(\d+)/.exec(next)?.[1];
    const end = nextStart === undefined ? (start ?? 0) + results.length : Number(nextStart);
    const isFull = !("_links" in list) && results.length >= (numberAt(list, "limit") ?? Infinity);
    const hasMore = next !== "" || isFull || (start !== undefined && end < (numberAt(list, "totalSize") ?? 0));
    const byCursor = start === undefined || (nextStart === undefined && /[?&]cursor=/.test(next));
    const number = FILE_NUMBER.exec(file)?.[0];
    return [
      {
        space: spaceInLinks(list),
        spaces: pages.map((page) => [spaceKeyOf(page), firstTextAt(page, "spaceId")]),
        types: new Set(isSearch ? [] : pages.map(typeOf)),
        series: file.replace(FILE_NUMBER, ""),
        number: number === undefined ? undefined : Number(number),
        start,
        end,
        more: hasMore ? (byCursor ? "cursor" : "position") : undefined,
        isShort: results.length < (numberAt(list, "size") ?? 0),
      },
    ];
  });
}

function fitsSpace({ space, spaces }: ConfluenceListPage, wanted: string | undefined): boolean {
  if (wanted === undefined) return true;
  if (space !== undefined) return space === wanted;
  return spaces.every((names) => names.includes(wanted) || !names.some(Boolean));
}

/** Replies do not repeat the request, so two belong together unless their spaces or their kinds of content differ. */
function mayBeOneList(a: ConfluenceListPage, b: ConfluenceListPage): boolean {
  const sharesType = a.types.size === 0 || b.types.size === 0 || [...a.types].some((type) => b.types.has(type));
  return sharesType && fitsSpace(a, b.space) && fitsSpace(b, a.space);
}

function follows(later: ConfluenceListPage, earlier: ConfluenceListPage): boolean {
  if (later.start === undefined || earlier.start === undefined) return false;
  return later.start > earlier.start && later.start <= earlier.end && mayBeOneList(earlier, later);
}

/** A cursor is opaque, so only the numbers of the files can show that a page in the middle is missing. */
function reachesEnd(page: ConfluenceListPage, all: ConfluenceListPage[]): boolean {
  const others = all.filter((other) => other !== page && mayBeOneList(page, other));
  const { number = Infinity, series } = page;
  const numbers = others.flatMap((other) => (other.series === series ? (other.number ?? []) : []));
  const step = Math.min(...numbers.filter((other) => other > number)) - number;
  if (Number.isFinite(step) && step !== 1 && step !== page.spaces.length) return false;
  return others.some((other) => !other.more && (other.spaces.length > 0 || other.series === series));
}

/** The saved pages whose list has a page that was not saved: before, between or after them. */
export function besideUnsavedPages(all: ConfluenceListPage[]): ConfluenceListPage[] {
  return all.filter((page) => {
    if (page.isShort) return true;
    if (page.start && !all.some((other) => follows(page, other))) return true;
    if (page.more === "cursor") return !reachesEnd(page, all);
    return page.more === "position" && !all.some((other) => follows(other, page));
  });
}
