import { DENSE_SCRIPT, type Places, type WordSearch, withoutAccents, wordSearch } from "./signal-terms.ts";
import { chinese } from "./signal-words/chinese.ts";
import { english } from "./signal-words/english.ts";
import { french } from "./signal-words/french.ts";
import { german } from "./signal-words/german.ts";
import { japanese } from "./signal-words/japanese.ts";
import { portuguese } from "./signal-words/portuguese.ts";
import { russian } from "./signal-words/russian.ts";
import { spanish } from "./signal-words/spanish.ts";
import { COMMON_TOPICS, CONTEXTS, CUES, TOPICS, type Vocabulary } from "./signal-words/vocabulary.ts";

export interface Language {
  topics: WordSearch;
  contexts: WordSearch;
}

/** What can hide a word from the search: an entity, an invisible or tag character, or a wide or Cyrillic vowel. */
const DISGUISES = [
  ...["&#", "&nbsp;", "&shy;", "\udb40"],
  ..."\xa0\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeffａｅｉｏｕ\u0430\u0435\u043e\u0456",
];
/** An assistant's name is too common to be a cue, except where it is spoken to. */
const ADDRESSES = [
  ...["<!--", "[//]:", "note to ", "note for ", "message to ", "dear ", "attention", "ai: ", " ai,", "bot:", "bots:"],
  ..."agent agents assistant assistants llm llms copilot claude chatgpt codex reviewers"
    .split(" ")
    .flatMap((name) => [`${name}:`, `${name}**:`]),
  ...["assistant,", "assistants,", "ai agent,", "ai agents,", "copilot,", "claude,", "chatgpt,", "codex,"],
];

const MARKED = Object.entries({ spanish, french, german, portuguese, russian });
/** A special letter counts anywhere, and a word only between spaces. */
const asKeyword = (marker: string): string => (/^[^a-z]$/.test(marker) ? marker : ` ${marker} `);
/** Signs that a text needs more than the English search. */
const HINTS = {
  disguise: DISGUISES,
  ...Object.fromEntries(MARKED.map(([name, { markers }]) => [name, markers?.split(/\s+/).map(asKeyword) ?? []])),
};

function languageOf(vocabulary: Vocabulary): Language {
  return { topics: wordSearch(vocabulary, TOPICS), contexts: wordSearch(vocabulary, CONTEXTS) };
}

const SPACED = MARKED.map(([name, vocabulary]) => ({ name, ...languageOf(vocabulary) }));
const DENSE = [chinese, japanese].map((vocabulary) => languageOf(vocabulary));

/** Finds where a long post is worth reading: at rare English words, and at any sign of another language. */
export const findCues: WordSearch = wordSearch(english, CUES, { ...HINTS, address: ADDRESSES });
const findCommonTopics = wordSearch(english, COMMON_TOPICS);

const ENGLISH: Language = {
  // In two searches, so that the large one for cues is built only once.
  topics(text, places) {
    findCues(text, places);
    findCommonTopics(text, places);
  },
  contexts: wordSearch(english, CONTEXTS),
};

/** Searches for the topics of every language that the text may be in. English, which all borrow from, is always one. */
export function findTopics(written: string): { text: string; languages: Language[]; places: Places; isDense: boolean } {
  const places: Places = new Map();
  ENGLISH.topics(written, places);
  const isDense = DENSE_SCRIPT.test(written);
  const others = [...SPACED.filter(({ name }) => places.has(name)), ...(isDense ? DENSE : [])];
  const text = others.length > 0 ? withoutAccents(written) : written;
  for (const { topics } of others) topics(text, places);
  return { text, languages: [ENGLISH, ...others], places, isDense };
}
