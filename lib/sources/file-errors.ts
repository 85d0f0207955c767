import { getSystemErrorMap } from "node:util";
import { Unscannable } from "../attachments/attachment.ts";
import { InputError } from "../core/errors.ts";

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Says why a file could not be read or written. Anything but a file system or decoding error is returned as it is. */
export function fileError(file: string, error: unknown, action = "read"): unknown {
  if (errorCode(error) === "ERR_ENCODING_INVALID_ENCODED_DATA") {
    return new InputError({ file }, "is not UTF-8 or UTF-16 text, or is cut short; save it as UTF-8");
  }
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException | undefined)?.errno ?? 0)?.[1];
  return cause ? new InputError({ file }, `cannot be ${action}: ${cause}`) : error;
}

/** Why a file cannot be read as a document, to follow "this file". An error that is not the file's fault is thrown. */
export function problemOf(error: unknown): string {
  if (error instanceof InputError) return error.problem;
  if (error instanceof Unscannable) return error.message;
  throw error;
}
