import { decodedView } from "./sanitizer/decoded-view.ts";
import type { Span } from "./sanitizer/spans.ts";
import { Concepts, wordOf } from "./signal-concepts.ts";
import { findCues } from "./signal-languages.ts";
import { type Concept, type Nearby, type Pattern, SHORT_POST, SIGNAL_RULES, type SignalRule } from "./signal-rules.ts";
import { DENSE_SCRIPT, type Places } from "./signal-terms.ts";
import type { Signal } from "./types.ts";

interface Reading {
  concepts: Concepts;
  isShort: boolean;
}

const INVISIBLE = /[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\*+/g;
/** Unicode tag characters: invisible copies of ASCII. */
const TAGS = /(?:\udb40[\udc20-\udc7e])+/g;
const CYRILLIC_TWINS = "асеіорѕху";
const LATIN_TWINS = "aceiopsxy";
const TWIN = new RegExp(`[${CYRILLIC_TWINS}]`, "gi");

/** How much of a long post is read on each side of a cue. No pattern reaches further. */
const MARGIN = 260;

const PATTERNS_BY_TOPIC = new Map<string, { rule: SignalRule; pattern: Pattern; anchor: Concept }[]>();
for (const rule of SIGNAL_RULES) {
  for (const pattern of rule.patterns) {
    for (const anchor of pattern.anchor) {
      const topic = wordOf(anchor);
      PATTERNS_BY_TOPIC.set(topic, [...(PATTERNS_BY_TOPIC.get(topic) ?? []), { rule, pattern, anchor }]);
    }
  }
}

/**
 * Finds signs of what an untrusted text is trying to do. Reads the raw text, with the hidden parts that projection
 * removes.
 */
export function findSignals(at: string, raw: string): Signal[] {
  const raised = new Set<SignalRule>();
  for (const { concepts, isShort } of read(raw)) {
    for (const topic of concepts.topics) {
      for (const { rule, pattern, anchor } of PATTERNS_BY_TOPIC.get(topic) ?? []) {
        if ((isShort || !pattern.onlyShort) && !raised.has(rule) && matches(pattern, anchor, concepts))
          raised.add(rule);
      }
    }
  }
  return SIGNAL_RULES.filter((rule) => raised.has(rule)).map(({ id, note }) => ({ at, id, note }));
}

export function quotedPayloadSignal(at: string): Signal {
  return {
    at,
    id: "quoted-untrusted-payload",
    note: "Repeats a link or name that was quarantined in an earlier post.",
  };
}

/** The parts of a post that are worth reading. A part that may be disguised is read a second time, decoded. */
function read(post: string): Reading[] {
  const readings: Reading[] = [];
  for (const passage of post.length <= SHORT_POST || DENSE_SCRIPT.test(post) ? [post] : passagesOf(post)) {
    const concepts = new Concepts(passage);
    readings.push({ concepts, isShort: post.length <= SHORT_POST });
    if (!concepts.disguised) continue;
    const decoded = undisguised(passage);
    const isShort = post.length - passage.length + decoded.length <= SHORT_POST;
    readings.push({ concepts: new Concepts(decoded), isShort });
  }
  return readings;
}

/** The text around each cue. Passages that overlap are joined, so no part is read twice. */
function passagesOf(text: string): string[] {
  const cues: Places = new Map();
  findCues(text, cues);
  const passages: Span[] = [];
  for (const { start, end } of [...cues.values()].flat().sort((one, other) => one.start - other.start)) {
    const last = passages.at(-1);
    if (last && start - MARGIN <= last.end) last.end = Math.max(last.end, end + MARGIN);
    else passages.push({ start: Math.max(0, start - MARGIN), end: end + MARGIN });
  }
  return passages.map(({ start, end }) => text.slice(start, end));
}

function matches(pattern: Pattern, anchor: Concept, concepts: Concepts): boolean {
  const { near, atLeast = near.length, unless } = pattern;
  return concepts.places(anchor).some((span) => {
    const has = (nearby: Nearby): boolean => concepts.isNear(nearby, span);
    let missing = 0;
    for (const nearby of near) if (!has(nearby) && ++missing > near.length - atLeast) return false;
    return !unless?.some(has) && concepts.isMeant(anchor, span);
  });
}

function undisguised(text: string): string {
  return decodedView(text)
    .text.replace(TAGS, (tags) => ` ${tags.replace(/../gs, (tag) => String.fromCharCode(tag.charCodeAt(1) - 0xdc00))} `)
    .replace(INVISIBLE, "")
    .replaceAll("\xa0", " ")
    .replace(TWIN, (twin) => LATIN_TWINS.charAt(CYRILLIC_TWINS.indexOf(twin.toLowerCase())));
}
