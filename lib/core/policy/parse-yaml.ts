import { Composer, CST, type Document, Lexer, type LineCounter, Parser } from "yaml";

/** Keys, values, punctuation and line ends. Each takes the parser hundreds of bytes. */
export const MAX_POLICY_TOKENS = 2_000_000;
const MAX_POLICY_DEPTH = 32;
const LEXEMES_BEFORE_COUNTING = 50_000;

type Fail = (offset: number, problem: string) => never;

const UNCOUNTED = new Set(["space", "scalar"]);

/** Counting is three times as quick as parsing, so a long text is counted before the rest of it is parsed. */
function requireFewTokens(source: string, fail: Fail): void {
  let [count, offset] = [0, 0];
  for (const lexeme of new Lexer().lex(source)) {
    // The lexer also gives marks of its own, which are not in the text.
    if (source.startsWith(lexeme, offset)) offset += lexeme.length;
    if (!UNCOUNTED.has(CST.tokenType(lexeme) ?? "") && ++count > MAX_POLICY_TOKENS) {
      fail(offset, `holds more than the limit of ${MAX_POLICY_TOKENS} keys, values and signs`);
    }
  }
}

function* boundedTokens(source: string, lines: LineCounter, fail: Fail): Generator<CST.Token> {
  lines.addNewLine(0);
  for (const { index } of source.matchAll(/\n/g)) lines.addNewLine(index + 1);
  const parser = new Parser();
  let read = 0;
  for (const lexeme of new Lexer().lex(source)) {
    if (++read === LEXEMES_BEFORE_COUNTING) requireFewTokens(source, fail);
    yield* parser.next(lexeme);
    // The document and the innermost value are on the stack too.
    if (parser.stack.length > MAX_POLICY_DEPTH + 2) {
      fail(parser.offset, `nests deeper than the limit of ${MAX_POLICY_DEPTH} levels`);
    }
  }
  yield* parser.end();
}

/** The library's `parseDocument`, stopped at the limits. Every scalar is text, and syntax errors are in the result. */
export function parseYaml(source: string, lines: LineCounter, fail: Fail): Document {
  const composer = new Composer({
    schema: "failsafe",
    customTags: ["null"],
    stringKeys: true,
    // The library compares every key with every other; `repeatedKey` does it in one pass.
    uniqueKeys: false,
  });
  const { stackTraceLimit } = Error;
  // The library goes on after an error, and the stack traces of a million take gigabytes.
  Error.stackTraceLimit = 0;
  try {
    const [first, second] = composer.compose(boundedTokens(source, lines, fail), true, source.length);
    if (second && first?.errors.length === 0) fail(second.range[0], "is not valid YAML or JSON (multiple docs)");
    return first as Document;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}
