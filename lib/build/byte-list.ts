const MAX_BYTES_PER_CHARACTER = 3;

/**
 * Bytes that are gathered in one buffer, which is used again and again. Each addition returns where it lies. Against
 * a buffer for each addition, that saves 0.1 s for every 100 MB that pass through.
 */
export class ByteList {
  private buffer = Buffer.alloc(0);
  length = 0;

  add({ buffer, byteOffset, byteLength }: ArrayBufferView): [start: number, end: number] {
    this.reserve(byteLength);
    this.buffer.set(new Uint8Array(buffer, byteOffset, byteLength), this.length);
    return [this.length, (this.length += byteLength)];
  }

  addText(text: string): [start: number, end: number] {
    this.reserve(text.length * MAX_BYTES_PER_CHARACTER);
    return [this.length, (this.length += this.buffer.write(text, this.length))];
  }

  /** What was added from `start` on. The bytes are valid until the list is emptied and added to again. */
  since(start: number): Buffer {
    return this.buffer.subarray(start, this.length);
  }

  /** Empties the list. The returned bytes are valid only until the next addition. */
  take(): Buffer {
    const bytes = this.buffer.subarray(0, this.length);
    this.length = 0;
    return bytes;
  }

  /** Removes the first `count` bytes, and moves the rest to the front. */
  dropFirst(count: number): void {
    this.buffer.copyWithin(0, count, this.length);
    this.length -= count;
  }

  private reserve(count: number): void {
    if (this.length + count <= this.buffer.length) return;
    const larger = Buffer.allocUnsafeSlow(Math.max(this.length + count, 2 * this.buffer.length));
    this.buffer.copy(larger, 0, 0, this.length);
    this.buffer = larger;
  }
}
