// A rule guesses from punctuation where a value ends, but `||`, `;` or a quote can as well be part of a password.
// So a mask takes the rest of the word, and of a password's field, up to what the line shows to be syntax. The finding
// keeps the rule's value.
import type { Match, Span } from "./detector.ts";
import { readings } from "./disguises.ts";
import { withSurplusCells } from "./prose/surplus-cells.ts";
import { termsIn, textBefore } from "./prose/term.ts";
import { COMMAND_RULES } from "./rules/commands.ts";
import { CONNECTION_RULES } from "./rules/connections.ts";
import { FILE_RULES } from "./rules/credential-files.ts";

/** These rules pick a word out of a sentence, so they guess its start too. */
const IN_SENTENCE = new Set(["stated-secret", "chat-secret"]);
/** The rules for values that have no format of their own. */
const WITHOUT_FORMAT = new Set([
  ...[...COMMAND_RULES, ...CONNECTION_RULES, ...FILE_RULES].map(({ id }) => id),
  ...IN_SENTENCE,
  "labelled-secret",
  "table-secret",
]);
/** Outside a command or an address, a password can have spaces without being in quotes. */
const MAY_HAVE_SPACES = new Set([
  ...IN_SENTENCE,
  "assigned-secret",
  "connection-string",
  "labelled-secret",
  "login-secret",
]);

/** How far the line is read on either side of a value. */
const REACH = 400;

/** Ends at a space, or at a script without spaces. */
const CHARACTER = "[!-~¡-ª¬-º¼-ԯ€]";
const WORD = new RegExp(`^${CHARACTER}*`);
/** Not a remark, a separator, an option, a link or the next label. */
const NEXT_WORD = String.raw` (?![#|/\\&–-]+(?:\s|$)|[(<]|!?\[[^\]]*\][([]|["']?(?:https?://|data:)|--|\|\||[\w*"'-]+(?::\**(?:\s|$)| ?=))${CHARACTER}+`;
/** The next word has a digit, a symbol or a capital inside, as those of a sentence do not. */
const BEFORE_ODD_WORD = String.raw`(?= \S*(?:[\d!@#$%^&]\S|\S[\d@#$%^&]|[a-z][A-Z]))`;
const ODD_WORDS = new RegExp(`^${CHARACTER}*(?:${BEFORE_ODD_WORD}${NEXT_WORD})*`);
/** The words up to the end of a field, or of a clause in it. */
const REST_OF_FIELD = new RegExp(`^${CHARACTER}*(?:(?:(?<![.,;])|${BEFORE_ODD_WORD})${NEXT_WORD})*`);
/** What follows a label's noun, and then the first words of a value of which a later word was found. */
const AFTER_LABEL = /^(?: \([^()]*\))?[*_]{0,2}(?: ?[:：]| =|(=))[*_]{0,2} *(?:[\w@$!%-]+ ){0,3}$/;
const FIRST_WORDS = /(?<=[:：=][*_]{0,2} *)(?:[A-Za-z\d][\w@$!%-]* )+$/;
/** The setting begins its line or follows another's `;`. Any other, and `PGPASSWORD`, is part of a command. */
const OPENS_SETTING = /(?:^[\s-]*|; ?)(?!PG)[\w.]*$/;
const MARKUP =
  /<\/[a-z][\w:]*>|<(?:br|p|div|span|a|b|i|t[dhr]|li|code|pre|em|strong|sup|img)(?: ?\/?>| [\w-]+=)|\]\]>|&(?:quot|lt|gt|nbsp|apos|#3[49]|#x2[27]|#6[02]);|%(?:20|0A)|\[(?:SECRET|PERSONAL):/i;
/** The value is one of a list, as in an address, a form's body or `-o user=ops,password=`. */
const IN_PARAMETERS = /(?:[?&,"']|&amp;|&#38;)[\w.-]+=$/;
const NEXT_PARAMETER = /(?:[&,]|&amp;|&#38;)(?:[A-Za-z_][\w .-]{1,30}|[a-z])=/;
/** Elsewhere, `;name=` ends a value only if connections have a setting of such a name. */
const NEXT_SETTING =
  /(?:[;&,]|&amp;|&#38;) ?(?=[\w .-]{2,31}=)[\w .-]*?(?:server|host|port|user|uid|pwd|pass|data|db|catalog|schema|driver|provider|dsn|encrypt|trust|ssl|tls|secur|auth|time|pool|connect|application|charset|mode|multi|key|token|secret)/i;
/** A row without padding. In a padded one, a bar with no space beside it is part of its cell. */
const TIGHT_ROW = /^\s*\|+(?:[^\s|]|$)/;
const PAIRS = ["()", "[]", "{}", "<>"];
/** A line of an `.env` file has no sentence whose punctuation could follow the value. */
const WHOLE_LINE_SETTING = /^\s*(?:export )?[\w.]+=$/;

const count = (text: string, part: string): number => text.split(part).length - 1;

function isInQuotes(before: string, quote: string): boolean {
  const quotes = count(before.replace(/\\.|(?<=[a-z])'(?=[a-z])/g, ""), quote);
  // Where the line's start is out of reach, the quotes cannot be paired.
  return before.length >= REACH ? quotes > 0 : quotes % 2 === 1;
}

/** The marks that end a bare value, given what its line has opened before it. */
function syntaxAfter(before: string, rest: string, rule: string): RegExp[] {
  const marks = [MARKUP];
  if (/= ?$/.test(before)) marks.push(NEXT_SETTING);
  if (IN_PARAMETERS.test(before)) marks.push(NEXT_PARAMETER);
  if (TIGHT_ROW.test(before) || (rule === "table-secret" && /^$|\|[*_`"']*$/.test(before))) marks.push(/(?<!\\)\|/);
  if (rule === "table-secret" && !/[|│\t]|<t[dh]|\S {2}/i.test(before + rest)) marks.push(/[,;]/);
  if (/["']|\\n/.test(before)) marks.push(/\\[nrt"']/);
  if (count(before, "**") % 2 === 1) marks.push(/\*\*/);
  for (const quote of "\"'`") if (isInQuotes(before, quote)) marks.push(new RegExp(`${quote}(?![A-Za-z\\d])`));
  for (const [opener = "", closer = ""] of PAIRS) {
    if (count(before, opener) > count(before, closer)) marks.push(new RegExp(`\\${closer}(?![A-Za-z\\d])`));
  }
  return marks;
}

/** Whether the value stands in the field of a label such as `Password:`, all of which may be the password. */
function isInPasswordField(before: string): boolean {
  const term = termsIn(before).at(-1);
  const label = term?.kind === "password" && AFTER_LABEL.exec(before.slice(term.end));
  return !!label && (!label[1] || OPENS_SETTING.test(before.slice(0, term.start)));
}

function wordsAfter(before: string, rule: string): RegExp {
  if (!MAY_HAVE_SPACES.has(rule)) return WORD;
  if (isInPasswordField(before)) return REST_OF_FIELD;
  return /^(?:token|key)$/.test(termsIn(before).at(-1)?.kind ?? "") ? WORD : ODD_WORDS;
}

function restOfBare(before: string, rest: string, rule: string): string {
  const ends = syntaxAfter(before, rest, rule).map((mark) => rest.search(mark));
  const upToSyntax = rest.slice(0, Math.min(...ends.filter((end) => end >= 0)));
  const kept = wordsAfter(before, rule).exec(upToSyntax)?.[0].trimEnd() ?? "";
  if (kept === rest && WHOLE_LINE_SETTING.test(before)) return kept;
  return kept.replace(before.includes("|") ? /[.,;:?]?\|*$/ : /[.,;:?]$/, "");
}

/** Up to the quote that closes the value: not one that is escaped, doubled, or followed by more of the word. */
function restOfQuoted(value: string, rest: string, quote: string): string {
  const escaped = /(?<!\\)(?:\\\\)*\\$/.test(value) ? quote : "";
  const goesOn = String.raw`${quote}(?=[^\s${quote}A-Za-z\d]*[A-Za-z\d][^\s${quote}]*${quote}(?![A-Za-z\d]))`;
  const inner = String.raw`'\\''|'"'"'|\\.|${quote}${quote}(?=[^\s,;)${quote}])|${goesOn}|[^${quote}\\]`;
  const kept = new RegExp(`^${escaped}(?:${inner})*`).exec(rest)?.[0] ?? "";
  return rest[kept.length] === quote ? kept : "";
}

/** In `user:pass@word?@host`, the host is what follows the last `@`, unless an earlier part reads as one. */
const BEFORE_HOST =
  /^(?:@(?![\w-]+(?:(?:\.[\w-]+)*\.[a-z]{2,}|(?:\.\d+){3}|:\d+)(?![\w@-]))(?:(?!<\/)[^\s@"`])*)+(?=@[\w[])/;

function restOf(before: string, value: string, rest: string, rule: string): string {
  if (rest.startsWith("@") && /[:/]$/.test(before)) return BEFORE_HOST.exec(rest)?.[0] ?? "";
  // The quotes may hold a user's name too, as in `"user:pass word"`.
  const quote = /(?<!\\)(["'`])(?:[\w.@$-]+:)?$/.exec(before)?.[1];
  if (quote && rest.includes(quote)) return restOfQuoted(value, rest, quote);
  const emphasis = /(?:\*+|_+|\|\||\{\{)$/.exec(before)?.[0].replace("{{", "}}");
  return emphasis && rest.startsWith(emphasis) ? "" : restOfBare(before, rest, rule);
}

/** What belongs to the syntax around a word: a tag, an entity, a key in JSON, a link's text. */
const BEFORE_WORD = new RegExp(String.raw`^.*(?:<\/?[a-z][\w:]*\/?>|["'\]]>|&#?\w{2,6};|":|\]\(|%20|\[SECRET:)`, "i");

/** The part of the value's word that comes before it and after any label, as `ab|` does in `password=ab|!Xy7`. */
function startOfWord(before: string): string {
  let word = (/(?<![!-~])[!-~]*$/.exec(before)?.[0] ?? "").replace(BEFORE_WORD, "");
  if (TIGHT_ROW.test(before)) word = word.slice(word.lastIndexOf("|") + 1);
  return word.slice(termsIn(word).at(-1)?.end).replace(/^[^A-Za-z\d]+/, "");
}

function wholeSpan(text: string, { start, end, rule }: Match): Span {
  const before =
    textBefore(text, start, REACH)
      .split(/[\r\n]/)
      .at(-1) ?? "";
  const [rest = ""] = text.slice(end, end + REACH).split(/[\r\n]/, 1);
  // In "the password is ab/Xy7", what reads as a user's name may be the start of the password.
  const guessesStart =
    IN_SENTENCE.has(rule) || (rule === "login-secret" && termsIn(before).at(-1)?.kind === "password");
  const word = guessesStart ? startOfWord(before) : "";
  const upToWord = before.slice(0, before.length - word.length);
  const head = (guessesStart && isInPasswordField(upToWord) ? (FIRST_WORDS.exec(upToWord)?.[0] ?? "") : "") + word;
  const tail = rest && restOf(before.slice(0, before.length - head.length), text.slice(start, end), rest, rule);
  const span = { start: start - head.length, end: end + tail.length };
  if (rule === "table-secret") return withSurplusCells(text, span, "|,;");
  // In a line that does not begin as a table's row, a bar is a pipe or a separator.
  return /^\s*\|/.test(before) ? withSurplusCells(text, span, "|") : span;
}

/** The match as it is masked: with whatever else in `text` may be part of its value. */
export function withWholeValue(text: string, match: Match): Match {
  if (match.encoded || !WITHOUT_FORMAT.has(match.rule)) return match;
  const { start, end } = wholeSpan(text, match);
  if (start === match.start && end === match.end) return match;
  return { ...match, start, end, aliases: [...match.aliases, ...readings(text.slice(start, end))] };
}
