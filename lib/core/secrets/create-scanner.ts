import type { Day } from "../dates.ts";
import type { WorkspaceKey } from "../key.ts";
import type { Policy, SecretRule } from "../policy/schema.ts";
import type { Detector, Finder, Match } from "./detector.ts";
import { readings } from "./disguises.ts";
import { findKnownValues } from "./known-values.ts";
import { createPieceMask } from "./list-items.ts";
import { createMask } from "./mask.ts";
import { policyDetectors } from "./policy-rules.ts";
import { possibleValues } from "./possible-values.ts";
import { presignedRule } from "./presigned.ts";
import { withAnswer } from "./prose/chat.ts";
import { PROSE_DETECTORS } from "./prose/index.ts";
import { ruleDetector } from "./rule.ts";
import { RULES } from "./rules/index.ts";
import { runDetectors } from "./run-detectors.ts";
import { seeThrough } from "./see-through.ts";
import { shapeOf } from "./shape.ts";
import type { Field, Finding, Scan, Scanner } from "./types.ts";
import { withWholeValue } from "./whole-value.ts";
import { acrossLines } from "./wrapped.ts";

export interface ScannerOptions {
  key: WorkspaceKey;
  /** Run after the built-in rules, in the same keyword pass. */
  detectors?: Detector[];
  /** A policy's own rules. */
  rules?: SecretRule[];
  /** Tells whether a presigned address has expired. Without it, none has. */
  today?: Day;
}

interface Found {
  field: Field;
  matches: Match[];
}

const FINGERPRINT_LENGTH = 32;
/** A shorter piece gives little away, and would be masked in every word that holds it. */
const MIN_PIECE_LENGTH = 4;

/** Returns a function that gives the line of each offset, for offsets in rising order. */
function lineCounter(text: string): (offset: number) => number {
  const lineBreaks = /\r\n?|\n/g;
  let line = 1;
  let next = lineBreaks.exec(text);
  return (offset) => {
    for (; next && next.index < offset; next = lineBreaks.exec(text)) line++;
    return line;
  };
}

export function fingerprintOf(value: string, key: WorkspaceKey): string {
  return key.digest("secret", value).slice(0, FINGERPRINT_LENGTH);
}

function except(find: Finder, waived: ReadonlySet<string> | undefined, key: WorkspaceKey): Finder {
  return waived ? (text) => find(text).filter(({ value }) => !waived.has(fingerprintOf(value, key))) : find;
}

/** One finding for each value on each line. */
function toFindings({ at, text }: Field, matches: Match[], key: WorkspaceKey): Finding[] {
  const lineOf = lineCounter(text);
  const lastLines = new Map<string, number>();
  return matches.flatMap(({ rule, confidence, value, start }) => {
    const line = lineOf(start);
    if (lastLines.get(value) === line) return [];
    lastLines.set(value, line);
    return { rule, confidence, fingerprint: fingerprintOf(value, key), shape: shapeOf(value), at, line };
  });
}

function withPieces(match: Match, { text, cuts = [] }: Field): Match {
  const inner = cuts.filter((cut) => cut > match.start && cut < match.end);
  if (inner.length === 0) return match;
  const pieces = [match.start, ...inner].map((start, index) => text.slice(start, inner[index] ?? match.end).trim());
  return { ...match, aliases: [...match.aliases, ...pieces.filter(({ length }) => length >= MIN_PIECE_LENGTH)] };
}

/** A finding keeps only a fingerprint of its value, so each word of the right shape is hashed to find that again. */
function repeatedValues({ text, mayRepeat }: Field, waived: Scan["waived"], key: WorkspaceKey): Match[] {
  if (!mayRepeat) return [];
  const wanted = new Map(mayRepeat.map((finding) => [finding.fingerprint, finding]));
  const shapes = new Set(mayRepeat.map(({ shape }) => shape));
  return [...new Set(text.split("\n"))].flatMap((line) =>
    [...possibleValues([line, ...readings(line)])].flatMap((value) => {
      const finding = shapes.has(shapeOf(value)) && wanted.get(fingerprintOf(value, key));
      if (!finding || waived?.has(finding.fingerprint)) return [];
      const start = line.indexOf(value);
      const { rule, confidence } = finding;
      const match = { rule, confidence, value, aliases: [], start, end: start + value.length };
      return start < 0 ? match : withWholeValue(line, match);
    }),
  );
}

const unchanged = (text: string): string => text;

/** Shared by all scanners, so that each pattern is compiled once. The console makes a scanner for most requests. */
let builtIn: Detector[] | undefined;

export function createScanner({ key, detectors = [], rules = [], today }: ScannerOptions): Scanner {
  builtIn ??= RULES.map((rule) => (rule.mayWrap ? acrossLines(ruleDetector(rule)) : ruleDetector(rule)));
  const findWritten = runDetectors([
    ...builtIn,
    ruleDetector(presignedRule(today)),
    ...policyDetectors(rules),
    ...detectors,
    ...PROSE_DETECTORS,
  ]);
  let encodedRuns = 0;
  const find = seeThrough(findWritten, () => encodedRuns++);
  const findWhole: Finder = (text) => findWritten(text).map((match) => withWholeValue(text, match));

  function report(found: Found[], repeated: Match[], waived: Scan["waived"]): Scan {
    const own = found.flatMap(({ field, matches }) =>
      matches.map((match) => withPieces(withWholeValue(field.text, match), field)),
    );
    const known = [...repeated, ...own];
    let mask: Scan["mask"] | undefined;
    let maskPiece: Scan["maskPiece"];
    return {
      findings: found.flatMap(({ field, matches }) => toFindings(field, matches, key)),
      waived,
      mask: (text) => (mask ??= createMask(known, except(findWhole, waived, key)))(text),
      maskPiece: (item) => (maskPiece ??= createPieceMask(known))(item),
      locate(text) {
        const findKnown = findKnownValues(known);
        const matches = seeThrough((part) => [...findWritten(part), ...findKnown(part)])(text);
        return toFindings({ at: "", text }, matches, key);
      },
    };
  }

  return {
    scan(fields, waived): Scan {
      const found: Found[] = [];
      encodedRuns = 0;
      fields.forEach((field, index) => {
        const findHere: Finder = (text) => withAnswer(find(text), fields, index);
        const matches = except(findHere, waived, key)(field.text);
        if (matches.length > 0) found.push({ field, matches });
      });
      const repeated = fields.flatMap((field) => repeatedValues(field, waived, key));
      if (found.length > 0 || repeated.length > 0) return report(found, repeated, waived);
      return { findings: [], waived, mask: unchanged, lacksBase64: encodedRuns === 0 };
    },
  };
}

/** The scanner that a run uses: the built-in rules and the policy's own. */
export function createPolicyScanner({
  policy,
  key,
  today,
}: {
  policy: Policy;
  key: WorkspaceKey;
  today: Day;
}): Scanner {
  return createScanner({ key, rules: policy.secret_rules, today });
}
