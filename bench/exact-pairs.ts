const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}`;
const WORD = new RegExp(String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+|[${UNSPACED}]`, "gu");

/** Written apart from the gate's own, so that each checks the other. */
function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKC").toLowerCase();
  return plain.match(WORD) ?? plain.match(/\S/gu) ?? [];
}

/** Every pair of texts, the earlier first, that reaches the floor. It compares the 5-grams themselves, unhashed. */
export function exactPairs(texts: string[], floor: number): [number, number][] {
  const holders = new Map<string, number[]>();
  const sizes: number[] = [];
  return texts.flatMap((text, later) => {
    const words = wordsOf(text);
    const grams = new Set(
      words.slice(0, Math.max(1, words.length - 4)).map((_, at) => words.slice(at, at + 5).join(" ")),
    );
    const shared = new Int32Array(later);
    for (const gram of grams) {
      const earlier = holders.get(gram);
      for (const other of earlier ?? []) shared[other] = (shared[other] ?? 0) + 1;
      if (earlier) earlier.push(later);
      else holders.set(gram, [later]);
    }
    sizes.push(grams.size);
    const pairs: [number, number][] = [];
    shared.forEach((count, earlier) => {
      if (count / (grams.size + (sizes[earlier] ?? 0) - count) >= floor) pairs.push([earlier, later]);
    });
    return pairs;
  });
}
