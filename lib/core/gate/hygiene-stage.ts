import type { Document } from "../document.ts";
import { createStripper, type Stripper } from "../hygiene/boilerplate.ts";
import type { DocumentHygiene, Measures } from "../hygiene/contract.ts";
import { countWords, measure } from "../hygiene/measures.ts";
import { createQualityJudge, THRESHOLDS } from "../hygiene/quality.ts";
import { perSource } from "../hygiene/settings.ts";
import type { Policy } from "../policy/schema.ts";
import type { Scanner } from "../secrets/types.ts";
import { isMirroredThread } from "../trust/mirror-file.ts";
import { isTrusted } from "../trust/types.ts";
import { allFields } from "./fields.ts";
import type { Verdict } from "./verdict.ts";
import { maskedPosts } from "./verdicts.ts";

type Passed = Extract<Verdict, { hold?: undefined }>;
type Judge = (document: Document) => Verdict;

/** Strips, measures and judges a document that `judge` has passed. */
export function createHygieneStage(
  policy: Policy,
  scanner: Scanner,
  judge: Judge,
): (document: Document, passed: Passed) => Verdict {
  const stagesOf = perSource(policy, ({ boilerplate, quality }) => ({
    strip: boilerplate?.length ? createStripper(boilerplate) : undefined,
    quality,
    qualityJudge: createQualityJudge(quality),
  }));
  return (document, passed) => {
    const { strip, quality, qualityJudge } = stagesOf(document.source);
    // A mirror's sync has stripped what its receipt covers.
    const isDone = !strip || passed.disclosure.mirror === "verified";
    const verdict = isDone ? passed : stripped(document, passed, strip, judge);
    const { admitted } = verdict;
    const isThread = document.posts !== undefined || isMirroredThread(document);
    if (quality && isThread && !isTrusted(admitted.authorTrust ?? "unclassified")) verdict.isStrangersThread = true;
    const hygiene = hygieneOf(admitted.text, isThread, verdict.strippedBlocks);
    const failed = quality && qualityJudge.failed(document.id, hygiene.measures);
    if (!failed) return Object.assign(verdict, { hygiene });

    const { admitted: dropped, ...rest } = verdict;
    const { fault, measure: name } = THRESHOLDS[failed];
    const detail = `this page ${fault} (${hygiene.measures[name]}, and ${failed} is ${quality[failed]})`;
    const posts = rest.disclosure.posts ?? maskedPosts(document, scanner.scan(allFields(document)));
    return { ...rest, hygiene, hold: { reason: "low_quality", detail }, disclosure: { ...rest.disclosure, posts } };
  };
}

/** Measuring costs as much as the secret scan, and only quality and a console ask for it. */
function hygieneOf(text: string, isThread: boolean, strippedBlocks: string[] | undefined): DocumentHygiene {
  let measures: Measures | undefined;
  return {
    get measures() {
      return (measures ??= isThread ? threadMeasures(text) : measure(text));
    },
    ...(strippedBlocks && { stripped: strippedBlocks.length }),
  };
}

/**
 * What is left is decided anew, so a link or a name that comes together is projected like any other. If a secret would
 * come together, or lose the words that gave it away, the document stays as it was.
 */
function stripped(document: Document, passed: Passed, strip: Stripper, judge: Judge): Passed {
  const { document: shorter, blocks } = strip(document);
  if (blocks.length === 0) return passed;
  const again = judge(shorter);
  if (!again.admitted || secretsOf(again) !== secretsOf(passed)) return passed;
  const { contentTrust } = passed.admitted;
  return { ...passed, admitted: { ...again.admitted, ...(contentTrust && { contentTrust }) }, strippedBlocks: blocks };
}

function secretsOf({ findings }: Verdict): string {
  return JSON.stringify(findings.map(({ at, fingerprint }) => [at, fingerprint]));
}

/** Any stranger could raise a thread's shares with a comment, and so remove it. A comment cannot make it shorter. */
function threadMeasures(text: string): Measures {
  return { words: countWords(text), symbol_share: 0, repeated_lines: 0, link_share: 0 };
}
