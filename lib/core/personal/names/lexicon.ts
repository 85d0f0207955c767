// eslint-disable-next-line no-restricted-imports -- `import()` would make the gate asynchronous.
import { createRequire } from "node:module";
import { BRANDS, CALENDAR, NATIONALITIES, ORGANIZATIONS, ROLES, TITLES } from "./vocabulary.ts";
import type packedLists from "./word-lists.json";

/** The lists of word-lists.json, which `npm run word-lists` writes. */
export interface WordLists {
  /** An article, pronoun, preposition or the like, in a major European language. */
  grammar: boolean;
  /** A word in daily use, such as "bill" and "mark". */
  everyday: boolean;
  /** Any word of the dictionary, such as "mason" and "peter". */
  word: boolean;
  /** A given name that is frequent in some country. */
  popular: boolean;
  /** Any given name. */
  given: boolean;
  family: boolean;
  /** Any other given name or surname. Many of these are also words. */
  rare: boolean;
  place: boolean;
}

export interface LexiconEntry extends WordLists {
  /** A title, a role or a word such as "Inc". */
  role: boolean;
  brand: boolean;
  calendar: boolean;
}

const LISTS = ["grammar", "everyday", "word", "popular", "given", "family", "rare", "place"] as const;
const BITS = [...LISTS, "role", "brand", "calendar"] as const;

const require = createRequire(import.meta.url);

let bitsByWord: Map<string, number> | undefined;
const entries: LexiconEntry[] = [];

/** What the lists say of a folded word. They are over a megabyte, so they are loaded at the first call. */
export function lookUp(word: string): LexiconEntry {
  bitsByWord ??= unpack();
  const bits = bitsByWord.get(word) ?? 0;
  const has = (list: keyof LexiconEntry): boolean => (bits & bitOf(list)) !== 0;
  return (entries[bits] ??= {
    grammar: has("grammar"),
    everyday: has("everyday") || has("grammar"),
    word: has("word") || has("everyday") || has("grammar"),
    popular: has("popular"),
    given: has("given") || has("popular"),
    family: has("family"),
    rare: has("rare"),
    place: has("place"),
    role: has("role"),
    brand: has("brand"),
    calendar: has("calendar"),
  });
}

function bitOf(list: keyof LexiconEntry): number {
  return 1 << BITS.indexOf(list);
}

function unpack(): Map<string, number> {
  const packed = require("./word-lists.json") as typeof packedLists;
  const unpacked = new Map<string, number>();
  const add = (list: keyof LexiconEntry, words: Iterable<string>): void => {
    const bit = bitOf(list);
    for (const word of words) unpacked.set(word, (unpacked.get(word) ?? 0) | bit);
  };
  for (const list of LISTS) add(list, wordsOf(packed[list]));
  add("role", [...ROLES, ...TITLES, ...ORGANIZATIONS]);
  add("brand", BRANDS);
  add("calendar", CALENDAR);
  add("place", NATIONALITIES);
  return unpacked;
}

/** A digit says how many letters a word shares with the one before: "0anna3e" is "anna" and "anne". */
function wordsOf(list: string): string[] {
  let word = "";
  return (list.match(/\d\D+/g) ?? []).map((entry) => (word = word.slice(0, Number(entry[0])) + entry.slice(1)));
}
