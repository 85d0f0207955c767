// A strip, such as a dark bar with one line of light text, is too thin for the window that finds a picture's panels.
// It is found from its padding instead, which is a long run of one shade.

/** In pixels. A stroke of a letter is shorter than such a run, and a rule is thinner than a strip. */
const MIN_RUN = 48;
const MIN_STRIP_HEIGHT = 10;
const MAX_LINE_HEIGHT = 48;
/** Even through bold text, this share of a row shows the strip. */
const MIN_BARE_SHARE = 0.2;
/** In shades of grey, enough for a JPEG's noise. */
const SAME_SHADE = 24;

const isSame = (one = 0, other = 0): boolean => Math.abs(one - other) <= SAME_SHADE;

function* runsIn(row: Buffer): Generator<[start: number, end: number]> {
  for (let start = 0, end = 1; end <= row.length; end++) {
    if (end < row.length && isSame(row[end], row[start])) continue;
    if (end - start >= MIN_RUN) yield [start, end];
    start = end;
  }
}

/** Whether the row is this shade with at most text on it. */
function continuesStrip(row: Buffer, shade: number): boolean {
  for (const [start] of runsIn(row)) if (!isSame(row[start], shade)) return false;
  return row.filter((pixel) => isSame(pixel, shade)).length >= row.length * MIN_BARE_SHARE;
}

/** Writes the shade of each strip in `grey` into `background`, where that has another. */
export function addStrips(grey: Buffer, background: Buffer, width: number): void {
  const height = grey.length / width;
  for (let y = 0; y < height; y++) {
    for (const [start, end] of runsIn(grey.subarray(y * width, (y + 1) * width))) {
      const rowOf = (pixels: Buffer, at: number): Buffer => pixels.subarray(at * width + start, at * width + end);
      const shade = grey[y * width + ((start + end) >> 1)] ?? 0;
      if (rowOf(background, y).every((pixel) => isSame(pixel, shade))) continue;
      let [top, bottom] = [y, y];
      while (top > Math.max(0, y - MAX_LINE_HEIGHT) && continuesStrip(rowOf(grey, top - 1), shade)) top--;
      while (bottom < Math.min(height - 1, y + MAX_LINE_HEIGHT) && continuesStrip(rowOf(grey, bottom + 1), shade))
        bottom++;
      if (bottom - top < MIN_STRIP_HEIGHT) continue;
      for (let at = top; at <= bottom; at++) rowOf(background, at).fill(shade);
    }
  }
}
