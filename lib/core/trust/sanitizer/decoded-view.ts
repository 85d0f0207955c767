import { decodeHTML } from "entities/decode";
import { lastStartingBy, matchFrom, type Span } from "./spans.ts";

/** A reading of a text, which can say where each part of it stands in the source. */
export interface MappedText {
  text: string;
  toSource(start: number, end: number): Span;
}

/** A decoded part of a view, and where it stands in the source. */
type Piece = Span & { source: Span };

const ESCAPE = /\\[!-/:-@[-`{-~]/y;
const ENTITY = /&(?:#\d+;?|#[xX][\da-fA-F]+;?|[a-zA-Z][a-zA-Z\d]{1,31};)/y;
export const WIDE = /[\uff01-\uff5e\u2024\u2044\u2215\u3002\uff61]/;
const ENCODED = new RegExp(
  String.raw`${ESCAPE.source}|${ENTITY.source}|${WIDE.source}(?:(?<![\u3002\uff61])|(?<=\w.)(?=\w))`,
  "g",
);

const sameSpan = (start: number, end: number): Span => ({ start, end });

export function plainView(text: string): MappedText {
  return { text, toSource: sameSpan };
}

/**
 * The text as it is read: without entities, backslash escapes, and the wide or look-alike forms of ASCII signs.
 * `beyondAscii` spares a search, for a caller that has already collected those characters.
 */
export function decodedView(source: string, beyondAscii = source): MappedText {
  const escaped = matchFrom(ESCAPE, "\\", source, 0) ?? matchFrom(ENTITY, "&", source, 0);
  if (!escaped && !WIDE.test(beyondAscii)) return plainView(source);
  const text = source.replace(ENCODED, decode);
  let pieces: Piece[] | undefined;

  function sourceOf(offset: number): Span {
    const piece = lastStartingBy((pieces ??= findPieces(source)), offset);
    if (piece && offset < piece.end) return piece.source;
    const start = piece ? piece.source.end + offset - piece.end : offset;
    return { start, end: start + 1 };
  }
  return { text, toSource: (start, end) => ({ start: sourceOf(start).start, end: sourceOf(end - 1).end }) };
}

function findPieces(source: string): Piece[] {
  const pieces: Piece[] = [];
  let shift = 0;
  for (const { 0: encoded, index } of source.matchAll(ENCODED)) {
    const decoded = decode(encoded);
    const start = index + shift;
    if (decoded !== encoded) {
      pieces.push({ start, end: start + decoded.length, source: { start: index, end: index + encoded.length } });
    }
    shift += decoded.length - encoded.length;
  }
  return pieces;
}

function decode(encoded: string): string {
  if (encoded.startsWith("\\")) return encoded.slice(1);
  if (encoded.startsWith("&")) return decodeHTML(encoded);
  if ("\u3002\uff61".includes(encoded)) return ".";
  return "\u2044\u2215".includes(encoded) ? "/" : encoded.normalize("NFKC");
}
