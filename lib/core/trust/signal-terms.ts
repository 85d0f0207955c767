import { compileKeywords, type KeywordSearch } from "../secrets/keywords.ts";
import type { Span } from "./sanitizer/spans.ts";
import type { Vocabulary, SignalWord } from "./signal-words/vocabulary.ts";

export type Places = Map<string, Span[]>;
export type WordSearch = (text: string, places: Places) => void;

interface Term {
  word: string;
  keyword: string;
  /** How much of the keyword is noted as the word's place. */
  length: number;
  startsWord: boolean;
  endsWord: boolean;
}

/**
 * The automaton knows only the first characters of each term, and the rest is compared where it finds those. With whole
 * terms, the automata of all languages take about 35 MB more in each thread. With shorter heads, the search is slower.
 * Chinese and Japanese have far more distinct characters, and so need shorter heads.
 */
const HEAD_LENGTH = 10;
const DENSE_HEAD_LENGTH = 2;
/** Chinese or Japanese. */
export const DENSE_SCRIPT = /[\u3041-\u30fa\u4e00-\u9fff]/;

const CHOICE = /\(([^()]*\|[^()]*)\)/;

/** Whether a character can be part of a word in a script with spaces: Latin or Cyrillic. */
function isLetter(unit: number): boolean {
  const lower = unit | 0x20;
  return (lower >= 0x61 && lower <= 0x7a) || (unit >= 0xc0 && unit <= 0x52f);
}

/** `(a|b) c` gives `a c` and `b c`. */
function expand(term: string): string[] {
  const choice = CHOICE.exec(term);
  if (!choice) return [term];
  const before = term.slice(0, choice.index);
  const endings = expand(term.slice(choice.index + choice[0].length));
  return (choice[1] as string).split("|").flatMap((one) => endings.map((ending) => before + one + ending));
}

/** Removes accents without changing the length, so that offsets stay valid. */
export function withoutAccents(text: string): string {
  return text.replace(/[À-ÿёЁ]/g, (letter) => letter.normalize("NFD").charAt(0));
}

function termsOf(word: string, list: string): Term[] {
  const terms = withoutAccents(list).split(/,\s+/).filter(Boolean).flatMap(expand);
  const curly = terms.filter((term) => term.includes("'")).map((term) => term.replaceAll("'", "’"));
  return [...new Set([...terms, ...curly])].map((term) => {
    const keyword = term.replace(/\*$/, "").toLowerCase();
    const [startsWord, endsWord] = [isLetter(term.charCodeAt(0)), isLetter(term.charCodeAt(term.length - 1))];
    return { word, keyword, length: keyword.length, startsWord, endsWord };
  });
}

/** The terms that start with one head, the shortest first. */
interface TermGroup {
  head: string;
  terms: Term[];
}

function compileHeads(terms: Term[]): KeywordSearch<TermGroup> {
  const byHead = new Map<string, TermGroup>();
  for (const term of terms.toSorted((one, other) => one.keyword.length - other.keyword.length)) {
    const head = term.keyword.slice(0, DENSE_SCRIPT.test(term.keyword) ? DENSE_HEAD_LENGTH : HEAD_LENGTH);
    const group = byHead.get(head);
    if (group) group.terms.push(term);
    else byHead.set(head, { head, terms: [term] });
  }
  return compileKeywords([...byHead]);
}

/**
 * A search that adds to `places` where these words of a language stand. It is built when it is first used.
 * `hints` are found even inside a word, and only their first character is noted.
 */
export function wordSearch(
  { words }: Vocabulary,
  names: readonly SignalWord[],
  hints: Record<string, string[]> = {},
): WordSearch {
  let search: KeywordSearch<TermGroup> | undefined;
  return (text, places) => {
    search ??= compileHeads([
      ...names.flatMap((name) => termsOf(name, words[name] ?? "")),
      ...Object.entries(hints).flatMap(([word, keywords]) =>
        keywords.map((keyword) => ({ word, keyword, length: 1, startsWord: false, endsWord: false })),
      ),
    ]);
    search(text, ({ head, terms }, start) => {
      const isInWord = start > 0 && isLetter(text.charCodeAt(start - 1));
      let written: string | undefined;
      for (const { word, keyword, length, startsWord, endsWord } of terms) {
        const end = start + length;
        if ((startsWord && isInWord) || (endsWord && end < text.length && isLetter(text.charCodeAt(end)))) continue;
        if (keyword.length > head.length) {
          written ??= text.slice(start, start + (terms.at(-1) as Term).keyword.length).toLowerCase();
          if (!written.startsWith(keyword)) continue;
        }
        const spans = places.get(word);
        if (spans) spans.push({ start, end });
        else places.set(word, [{ start, end }]);
      }
    });
  };
}
