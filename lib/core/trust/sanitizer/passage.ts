import { createCodeHint, findCode } from "./code-spans.ts";
import { decodedView, plainView, type MappedText, WIDE } from "./decoded-view.ts";
import { findLandmarks, type Landmarks } from "./landmarks.ts";
import { isInSpans, type Span } from "./spans.ts";

/** A text being sanitized. Costly facts about it are computed on first use and cached. */
export class Passage {
  #code?: Span[];
  #mayBeCode?: (offset: number) => boolean;

  readonly landmarks: Landmarks;
  readonly decoded: MappedText;
  readonly decodedLandmarks: Landmarks;

  constructor(readonly text: string) {
    const { escapes, beyondAscii } = (this.landmarks = findLandmarks(text));
    const encoded = escapes || (beyondAscii !== "" && WIDE.test(beyondAscii));
    this.decoded = encoded ? decodedView(text, beyondAscii) : plainView(text);
    this.decodedLandmarks = this.decoded.text === text ? this.landmarks : findLandmarks(this.decoded.text);
  }

  /** True only where every renderer shows the text as code. */
  isCode(offset: number): boolean {
    if (!this.#code && !(this.#mayBeCode ??= createCodeHint(this.text))(offset)) return false;
    return isInSpans((this.#code ??= findCode(this.text)), offset);
  }
}
