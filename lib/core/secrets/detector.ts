import type { Span } from "../span.ts";
import type { Confidence } from "./types.ts";

export type { Span };

/** A secret in a text. The span is what masking replaces. A match holds the value, so it never leaves the scanner. */
export interface Match extends Span {
  rule: string;
  confidence: Confidence;
  /** Free of escapes and markup: what the fingerprint is made from. */
  value: string;
  /** Other strings that would give the value away. */
  aliases: string[];
  /** The span is a whole run of base64, which may hold other secrets too. */
  encoded?: boolean;
}

/**
 * One way of finding secrets. It is given plain text, with escapes and markup already seen through, and only at
 * its keywords. It may look around in `text`, but only for a bounded distance: that keeps a scan linear.
 */
export interface Detector {
  /** Compared without regard to case. */
  keywords: readonly string[];
  /** Adds what it finds at the keyword to `matches`. Returns the offset before which it need not be called again. */
  detect(text: string, keywordStart: number, matches: Match[]): number;
}

/** Finds matches in a text as it is written. */
export type Finder = (text: string) => Match[];
