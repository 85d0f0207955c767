import { type Day, dayOf, isDay, readingsOfDay } from "../dates.ts";
import type { Json, Status } from "../document.ts";

// What the fields of a record or of front matter mean, however people spell them.

/** What names are compared by: `publishDate`, `publish_date` and `Publish-Date` are one name. */
export function plainName(name: string): string {
  return /^[a-z]*$/.test(name) ? name : name.toLowerCase().replace(/[\s_-]/g, "");
}

const STATUS_WORDS: Record<Exclude<Status, "unknown">, string[]> = {
  published: ["published"],
  draft: ["draft", "unpublished", "wip", "inreview", "pending", "hidden", "unlisted"],
  archived: ["archived"],
  deleted: ["deleted", "trash", "trashed", "removed"],
  restricted: ["restricted", "private", "confidential"],
};
const STATUS_BY_WORD = new Map(
  Object.entries(STATUS_WORDS).flatMap(([status, words]) => words.map((word) => [word, status as Status] as const)),
);

export function statusOf(value: Json | undefined): Status | undefined {
  return typeof value === "string" ? STATUS_BY_WORD.get(plainName(value)) : undefined;
}

export function flagOf(value: Json | undefined): boolean | undefined {
  if (typeof value === "object" || value === undefined) return undefined;
  const word = String(value).trim();
  if (/^(true|yes|on)$/i.test(word)) return true;
  return /^(false|no|off|0)$/i.test(word) ? false : undefined;
}

/** From a list, or from text with commas, semicolons, bars or line breaks. */
export function wordsOf(value: Json | undefined): string[] {
  const items = typeof value === "string" ? value.split(/[,;|\n]/) : Array.isArray(value) ? value : [];
  return items.map((item) => (typeof item === "string" ? item.trim() : "")).filter(Boolean);
}

/** Every day that a date, a timestamp, or a Unix time in seconds or milliseconds can mean. */
export function daysOf(value: Json | undefined): Day[] {
  if (typeof value === "string") return readingsOfDay(value);
  if (typeof value !== "number") return [];
  if (value < 1e8) return readingsOfDay(String(value));
  const milliseconds = value < 1e11 ? value * 1000 : value;
  return milliseconds < 1e14 ? [dayOf(new Date(milliseconds))].filter(isDay) : [];
}
