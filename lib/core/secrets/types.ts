export const CONFIDENCES = ["high", "medium"] as const;
export type Confidence = (typeof CONFIDENCES)[number];

/** One piece of a document: `at` is `text`, `title`, `id`, `metadata`, a post's place, and so on. */
export interface Field {
  at: string;
  text: string;
  /** Offsets at which this text is cut in other fields, in rising order. A secret's pieces are masked too. */
  cuts?: number[];
  /** Secrets that were found elsewhere, as in an attachment. Where this text repeats one, it is masked. */
  mayRepeat?: Finding[];
}

/** A secret's place and kind. It never holds the value. */
export interface Finding {
  rule: string;
  confidence: Confidence;
  /** A keyed hash of the value: equal for equal values, however they were spelled. */
  fingerprint: string;
  /** Such as "24 characters: letters and digits". */
  shape: string;
  at: string;
  /** Counted within the field, or in the file for a page's text and front matter. */
  line: number;
}

export interface Scan {
  findings: Finding[];
  /** The fingerprints that this scan passed over, for another scan of the same document. */
  waived?: ReadonlySet<string>;
  /** The scan met no text in base64, so the search for personal data need not look for any. */
  lacksBase64?: boolean;
  /** Replaces each value that was found, wherever and however it is spelled in `text`, with a marker. */
  mask(text: string): string;
  /** Masks an item of a list that was split inside a secret. Absent if nothing was found. */
  maskPiece?: (item: string) => string;
  /** The secrets in another spelling of what was scanned, with their lines there. Absent if nothing was found. */
  locate?(text: string): Finding[];
}

export interface Scanner {
  /** Scans the fields of one document. A value whose fingerprint is `waived` is neither reported nor masked. */
  scan(fields: Field[], waived?: ReadonlySet<string>): Scan;
}

/** How much of the text the pattern of a policy's secret rule sees. */
export const PATTERN_WINDOW = 256;
