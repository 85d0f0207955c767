import fc from "fast-check";

/** The very cases that `fc.assert` will try under these seeded settings. `fc.sample` gives others, for the most part. */
export function casesOf(arbitraries, settings) {
  const cases = [];
  fc.assert(
    fc.property(...arbitraries, (...values) => void cases.push(values)),
    settings,
  );
  return cases;
}
