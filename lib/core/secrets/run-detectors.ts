import { rememberLast } from "../remember-last.ts";
import type { Detector, Finder, Match } from "./detector.ts";
import { compileKeywords } from "./keywords.ts";

/** Compiling takes some milliseconds, and a sync makes several scanners with the same keywords for each source. */
const compileOnce = rememberLast((json) =>
  compileKeywords(
    (JSON.parse(json) as string[][]).flatMap((keywords, rank) =>
      keywords.map((keyword): [string, number] => [keyword, rank]),
    ),
  ),
);

/** Joins detectors behind one keyword pass. Matches are listed in the order of their detectors. */
export function runDetectors(detectors: readonly Detector[]): Finder {
  const search = compileOnce(JSON.stringify(detectors.map(({ keywords }) => keywords)));
  let read = 0;
  const resumeAt = new Float64Array(detectors.length);
  return (text) => {
    // Texts are counted as one long text, so that nothing needs clearing between them.
    const origin = (read += text.length + 1) - text.length;
    let found: Match[][] | undefined;
    let pending: Match[] = [];
    search(text, (rank, start) => {
      if (origin + start < (resumeAt[rank] as number)) return;
      resumeAt[rank] = origin + Math.min(text.length, (detectors[rank] as Detector).detect(text, start, pending));
      if (pending.length === 0) return;
      const own = ((found ??= [])[rank] ??= []);
      for (const match of pending) own.push(match);
      pending = [];
    });
    return found?.flat() ?? [];
  };
}
