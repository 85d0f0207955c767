import { statSync } from "node:fs";
import type { RecordSpan } from "./record-spans.ts";

/** A part of the input that has been found but not read, as plain data, so that any process can read it. */
export type Deferred = {
  kind: "deferred";
  /** Absolute, to open. */
  path: string;
  /** As the user gave it, for messages. */
  name: string;
  stamp: string;
  /** How many bytes it is. */
  size: number;
} & (
  { span: Required<RecordSpan>; fileSize: number; onlyThreads: boolean } | { root: string; id: string; source: string }
);

export type DeferredPage = Extract<Deferred, { root: string }>;

/**
 * A stamp of size and time that tells a file from a later version of it, and from another file that a worker has at the
 * same path.
 */
export function fileStampOf(path: string): Pick<Deferred, "stamp" | "size"> | undefined {
  try {
    const { size, mtimeMs } = statSync(path);
    // Whole seconds only: different mounts of one volume give the time with different precision.
    return { size, stamp: `${size} ${Math.floor(mtimeMs / 1000)}` };
  } catch {
    return undefined;
  }
}
