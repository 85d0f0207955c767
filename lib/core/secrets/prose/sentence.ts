import type { Match, Span } from "../detector.ts";
import { isIllustration } from "./illustration.ts";
import type { Tie } from "./judge-value.ts";
import { type SecretTerm, textBefore } from "./term.ts";
import { type ContextFinder, judgeFor, type CandidateValue, valuesIn } from "./value.ts";
import { BACK_LINK, LINK, NAMES_A_THING, OTHER_SUBJECT } from "./vocabulary.ts";

const RULE = "stated-secret";
const REACH_AFTER = 120;
const REACH_BEFORE = 100;
/** How a next sentence goes on about the same secret. */
const SAME_SUBJECT = String.raw`(?:It(?:'s|’s| is)|(?:The n|N)ew one|(?:I|We)(?:'ve| have)? \w{3,10} it)\b`;
/** A sentence may be wrapped once, but does not go on into a list, a table, a tag or a setting. */
const REST = new RegExp(
  String.raw`(?:[^\n.?。|<]|[.?](?! |\r?\n)|\.(?= ${SAME_SUBJECT})|\|(?=\w)|<(?=/?(?:code|b|strong|em|i|tt|span)\b)|(?<= [a-z]{1,12}\r?)\n(?=[\x60"A-Za-z](?![\w.-]{0,40} ?[:=]))){0,${REACH_AFTER}}`,
  "y",
);
const SENTENCE_BREAK = /^[^]*(?:[\n。|]|[.?] |<\/(?:p|li|t[dh]|h\d)>)/;
/** A quick test for something that any password has and most sentences lack. */
const PASSWORD_HINT = /[\d"'`“„«「!@#$%&]|[a-z][A-Z]|[a-z]-[a-z]+-[a-z]|[b-df-hj-np-tv-xz]{4}/;
const TOKEN_HINT = /\d[A-Za-z][\w+/-]{0,12}\d|[a-z][A-Z]{2}[a-z][A-Z]|[A-Za-z][!#$@]\d|\d[!#$@]/;
/** Most often these are verbs, so only "the pass is X" and the like count. */
const VERB = /^(?:pass|pin|bearer)$/i;

/** What one is told to do with a secret. */
const TYPED = /\b(?:enter|type|use|try|paste|gib|saisissez|entrez|introduce|введите) [`"'*]*$/i;
/** The steps of a form: "enter X in the Password field" and "in the Password field, enter X". */
const FIELD = "(?:field|box|text ?box|prompt)";
const INTO = /^ (?:in|into|at) (?:the )?[`"'*“_]{0,2}(?:[\w-]{1,20} ){0,2}$/;
const IS_FIELD = new RegExp(String.raw`^[\x60"'*”_:]{0,3}(?: ${FIELD}|\.?\r?$|\. )`);
const FIELD_THEN_TYPE = new RegExp(`^ ${FIELD},? (?:and )?(?:enter|type|paste|put)(?: in)?:? $`);

function tieAfter(text: string, term: SecretTerm, value: CandidateValue): Tie | undefined {
  const between = text
    .slice(term.end, value.start)
    .replace(/<[^>]*>|[`"*“„‘«「『]|['_]$/g, "")
    .replace(/\r?\n/, " ");
  if (FIELD_THEN_TYPE.test(between)) return "stated";
  const isAdjacent = between.trim() === "";
  if (VERB.test(text.slice(term.start, term.end))) {
    if (/^ (?:to|in|a|the) /.test(between))
      return /^ to $/.test(between) && /chang|set/.test(textBefore(text, term.start, 30)) ? "stated" : undefined;
    if (isAdjacent) return /^\d+$/.test(text.slice(value.start, value.end)) ? "stated" : "near";
  }
  if (isAdjacent) return term.plural || term.kind === "key" ? "near" : "stated";
  const isLinked = LINK.test(between) && !/ (?:in|a|en|na|to) $/.test(between.replace(CHANGE, ""));
  if (!isLinked && NAMES_A_THING.test(between)) return undefined;
  if (OTHER_SUBJECT.test(between.replace(OWNER, ""))) return undefined;
  if (!isLinked || term.plural) return "near";
  return value.quoted && / (?:is|was|ist|lautet|est|es|é|è)(?: now| still)?:? $/.test(between) ? "quoted" : "stated";
}
/** "For the file server" says whose secret it is, whatever its words. */
const OWNER = /^ (?:for|to|of|on) .*(?= is:? (?:now )?$| (?:set|changed|reset) to $)|^.*\. /;
/** "In" and "to" also lead to places, so they link only where little or a verb of change precedes them. */
const CHANGE =
  /^ (?:to|a|en|na) $|^ (?:for|of|on|de|du|del|do) .* (?:to|a|en|na) $|(?:chang|set|rotat|updat|zmieni|back).* (?:to|na) $|(?:cambi|chang|défini|impost)[aéoi]\S* (?:a|en|in) $/i;

function isOnlyShown(text: string, term: SecretTerm, value: CandidateValue): boolean {
  const first = Math.min(term.start, value.start);
  const lead = textBefore(text, first, 30).replace(SENTENCE_BREAK, "");
  return isIllustration(lead + text.slice(first, term.start), lead + text.slice(first, value.start));
}

/** Whether the noun's script puts spaces between words. */
const isSpaced = (noun: string): boolean => noun < "\u0600";
const asWord = (noun: string): string => (isSpaced(noun) ? ` ${noun} ` : noun);

/**
 * The noun is a key in JSON, and further members follow its value. Their values are only near the noun, unless the next
 * member holds the noun's value, as in `"isSecret": true, "value": …`.
 */
const JSON_MEMBER = /^(\\?" ?: ?)(?:\\?"[^"]*"|[^\s,"{[]+)(?=, ?\\?"(?!\w{0,20}(?:value|data|text|content)\\?"))/i;

function afterTerm(text: string, term: SecretTerm, hint: RegExp): Match | undefined {
  REST.lastIndex = term.end;
  const sentence = REST.exec(text)?.[0] ?? "";
  // The next occurrence of the noun is examined separately.
  const nextUse = sentence.indexOf(asWord(text.slice(term.start, term.end)));
  const rest = nextUse < 0 ? sentence : sentence.slice(0, nextUse);
  if (!hint.test(rest)) return undefined;
  const [own = rest, colon = ""] = JSON_MEMBER.exec(rest) ?? [];
  const [start, ownEnd, end] = [term.end + colon.length, term.end + own.length, term.end + rest.length];
  return (
    inRest(text, term, { start, end: ownEnd }, hint) ??
    (ownEnd < end ? inRest(text, term, { start: ownEnd, end }, hint, "near") : undefined)
  );
}

function inRest(text: string, term: SecretTerm, span: Span, hint: RegExp, loosened?: Tie): Match | undefined {
  for (const value of valuesIn(text, span)) {
    if (value.start === term.end && isSpaced(text.slice(term.start, term.end))) continue;
    if (!value.quoted && !hint.test(text.slice(value.start, value.end))) continue;
    const tie = tieAfter(text, term, value);
    const match = tie && judgeFor(text, term, value, loosened ?? tie, RULE);
    if (match) return isOnlyShown(text, term, value) ? undefined : match;
  }
  return undefined;
}

function beforeTerm(text: string, term: SecretTerm, hint: RegExp): Match | undefined {
  const reach = textBefore(text, term.start, REACH_BEFORE);
  const line = reach.slice(reach.lastIndexOf("\n") + 1);
  return hint.test(line) ? inLineBefore(text, term, line, hint) : undefined;
}

function inLineBefore(text: string, term: SecretTerm, line: string, hint: RegExp): Match | undefined {
  // The first word within reach may be the end of a longer one.
  const lead = (line.length === REACH_BEFORE ? line.replace(/^[!-~]*/, "") : line).replace(SENTENCE_BREAK, "");
  const noun = text.slice(term.start, term.end);
  const sinceLastUse = lead.split(asWord(noun)).at(-1) ?? "";
  for (const value of valuesIn(text, { start: term.start - sinceLastUse.length, end: term.start }).reverse()) {
    if (value.after > term.start) continue;
    const written = text.slice(value.start, value.end);
    if (!hint.test(written)) continue;
    const between = text.slice(value.after, term.start).replace(/<[^>]*>/g, "");
    const isLinked = BACK_LINK.test(between) && between.split(" ").length <= 8;
    const before = textBefore(text, value.start, 16);
    if (
      TYPED.test(before) &&
      INTO.test(between) &&
      IS_FIELD.test(text.slice(term.end, term.end + 14).split("\n")[0] ?? "")
    ) {
      return isOnlyShown(text, term, value) ? undefined : judgeFor(text, term, value, "stated", RULE);
    }
    if (!isLinked && !TYPED.test(before) && !/^ ?[(—–-] ?[\w -]{0,24}$/.test(between)) continue;
    if (
      OTHER_SUBJECT.test(
        between +
          text
            .slice(term.start, term.end + 12)
            .split(" ", 2)
            .join(" "),
      )
    )
      return undefined;
    if (NAMES_A_THING.test(before)) return undefined;
    const isStated =
      isLinked && !/ (?:with|without|for|a|an|by|and) /.test(between) && (!VERB.test(noun) || noun === "PIN");
    const match = judgeFor(text, term, value, isStated ? "stated" : "near", RULE);
    return match && !isOnlyShown(text, term, value) ? match : undefined;
  }
  return undefined;
}

/** A sentence that gives the secret away, after its noun or before it. */
export const inSentence: ContextFinder = (text, term) => {
  const hint = term.kind === "password" || term.kind === "pin" ? PASSWORD_HINT : TOKEN_HINT;
  return afterTerm(text, term, hint) ?? (term.plural ? undefined : beforeTerm(text, term, hint));
};
