// A terminal, a mail client or a PDF breaks a long token where the line ends.
import { matchAt } from "../trust/sanitizer/spans.ts";
import type { Detector, Match } from "./detector.ts";
import { MIN_LENGTH } from "./known-values.ts";
import { isWorded } from "./placeholders.ts";

/** One line's part of a token. */
interface Piece {
  text: string;
  start: number;
}

const CHARACTER = String.raw`(?:[\w.+/~$!:@-]|=(?![\r\n]))`;
/** With a shell's backslash or quoted-printable's `=` before it, and an indent or a mail's `>` after it. */
const LINE_BREAK = String.raw`(?:[\\=]| {0,2})\r?\n[ \t>]{0,40}`;
const FIRST_PIECE = new RegExp(String.raw`(?<![A-Za-z\d])${CHARACTER}{3,300}(?=${LINE_BREAK}${CHARACTER})`, "y");
const NEXT_PIECE = new RegExp(`${LINE_BREAK}(${CHARACTER}{1,300})`, "y");
/** A shorter piece is the last, since it did not fill its line. */
const FULL_LINE = 20;
const MAX_PIECES = 40;
/** How much of the text around the pieces a rule is shown. */
const CONTEXT = 300;
/** What follows a match that ends inside a name or a setting, and so is no token's end. */
const GOES_ON = /[\w-]*[A-Za-z\d]|=[^\s=]/y;
/** The name of the next setting or header. */
const LABEL = /^[A-Za-z][a-z_-]{3,}:$/;
const BARE_PREFIX = /^.{0,4}$|^[A-Za-z_-]*[_-]$/;

const endOf = ({ text, start }: Piece): number => start + text.length;

/** A word, a name such as `sha256` or `us-east-1`, or a number, as may begin any line. */
function isPlain(piece: string): boolean {
  return /^(?:[A-Z]?[a-z]*|[A-Z_]*|\d*|(?:[a-z]+[_-])*[A-Z]?[a-z]{3,}[_-]?\d+)\W*$/.test(piece) || isWorded(piece);
}

function piecesFrom(text: string, first: Piece): Piece[] {
  const pieces = [first];
  for (let last = first; pieces.length < MAX_PIECES && (last === first || last.text.length >= FULL_LINE);) {
    const piece = matchAt(NEXT_PIECE, text, endOf(last))?.[1];
    // In a list of tokens, each line begins alike.
    if (!piece || piece.startsWith(first.text.slice(0, 4)) || LABEL.test(piece)) break;
    pieces.push((last = { text: piece, start: NEXT_PIECE.lastIndex - piece.length }));
  }
  return pieces;
}

/** The secret that runs from the first piece into the last, with its place in `text` and each line's part as an alias. */
function joinedMatch(detector: Detector, text: string, pieces: Piece[]): Match | undefined {
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last || first === last) return undefined;
  const from = Math.max(0, first.start - CONTEXT);
  const head = text.slice(from, first.start) + pieces.slice(0, -1).reduce((all, piece) => all + piece.text, "");
  const joined = head + text.slice(last.start, endOf(last) + CONTEXT);
  const found: Match[] = [];
  detector.detect(joined, first.start - from, found);
  const [match] = found;
  if (!match || match.end <= head.length || matchAt(GOES_ON, joined, match.end)) return undefined;
  const [start, end] = [from + match.start, last.start + match.end - head.length];
  const parts = pieces.map((piece) => text.slice(piece.start, Math.min(end, endOf(piece))));
  return { ...match, start, end, aliases: parts };
}

/** A token that is whole on its first line keeps its value, and so its waivers. What may be its rest is masked too. */
function withRest(whole: Match, text: string, joined: Match): Match {
  const rest = joined.aliases.slice(1).filter((part) => !isPlain(part));
  // A short part is not looked for by itself.
  const isShort = rest.some(({ length }) => length < MIN_LENGTH);
  return { ...whole, aliases: [...whole.aliases, ...rest, ...(isShort ? [text.slice(whole.start, joined.end)] : [])] };
}

/** Whether the first line is shorter than the next line's part, and so did not end for lack of room. */
function endsEarly(text: string, { start, aliases: [first = "", second = ""] }: Match): boolean {
  const room = second.length - first.length;
  return room > start || (room > 0 && text.slice(start - room, start).includes("\n"));
}

/**
 * A prefix, or an example that was cut short, can be completed by the word or id that begins the next line. What may be
 * such a pair only holds the document.
 */
function withConfidence(text: string, joined: Match): Match {
  const [first = "", last = ""] = [joined.aliases[0], joined.aliases.at(-1)];
  const hasWord = /[_.-][a-z]{3,}$/.test(first) || (last.length > 2 && isPlain(last));
  // The first part may be little more than the prefix, which is no secret where it is repeated.
  const aliases = joined.aliases.filter((part) => /\d/.test(part) || !isPlain(part));
  const isDoubtful = hasWord || BARE_PREFIX.test(first) || endsEarly(text, joined);
  return { ...joined, aliases, confidence: isDoubtful ? "medium" : joined.confidence };
}

/** Makes a detector of prefixed tokens also find one that goes on in the next lines. */
export function acrossLines(detector: Detector): Detector {
  return {
    keywords: detector.keywords,
    detect(text, keywordStart, matches) {
      const count = matches.length;
      const end = detector.detect(text, keywordStart, matches);
      const first = matchAt(FIRST_PIECE, text, keywordStart)?.[0];
      if (!first) return end;
      const pieces = piecesFrom(text, { text: first, start: keywordStart });
      const shorter = pieces.slice(0, -1);
      // The token may end with a full line, and then the last piece only begins the next.
      const [likely, other] = isPlain(pieces.at(-1)?.text ?? "") ? [shorter, pieces] : [pieces, shorter];
      const joined = joinedMatch(detector, text, likely) ?? joinedMatch(detector, text, other);
      const whole = matches[count];
      if (joined) matches[count] = whole ? withRest(whole, text, joined) : withConfidence(text, joined);
      return end;
    },
  };
}
