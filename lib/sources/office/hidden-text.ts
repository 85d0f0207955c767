import type { Field } from "../../core/secrets/types.ts";

/** Gathers what a file hides. Pieces with nothing visible between them make one passage. */
export class HiddenText {
  private readonly passages: Field[] = [];
  private open?: Field;
  private isMarked = false;

  add(at: string, text: string): void {
    if (this.open?.at === at) this.open.text += text;
    else this.passages.push((this.open = { at, text }));
  }

  /** Whether to write a marker for text that may be hidden. Pieces in a row of one paragraph share the first's. */
  takeMarker(): boolean {
    const { isMarked } = this;
    this.isMarked = true;
    return !isMarked;
  }

  /** Call between paragraphs or cells. */
  separate(): void {
    this.isMarked = false;
    if (this.open && !this.open.text.endsWith("\n")) this.open.text += "\n";
  }

  /** Call at visible text, which ends the current passage. A mere space keeps the last marker in force. */
  end(isSpace = false): void {
    this.isMarked &&= isSpace;
    this.open = undefined;
  }

  /** Adds a complete passage. */
  addWhole(at: string, text: string): void {
    this.passages.push({ at, text });
    this.end();
  }

  get fields(): Field[] {
    return this.passages.map(({ at, text }) => ({ at, text: text.trim() })).filter(({ text }) => text);
  }
}
