import { maskError } from "../../build/mask-error.ts";
import { InputError } from "../../core/errors.ts";
import type { Db } from "../db/client.ts";
import { maskText } from "../uploads/mask-entry.ts";
import { loadScanning } from "../workspace/load-scanning.ts";

/** For names and errors that come out of an export: masks secrets, personal data and erased values. */
export async function loadMask(db: Db): Promise<(text: string) => string> {
  const { scanner, erase } = await loadScanning(db);
  return (text) => (maskError(new InputError({ file: erase(maskText(text, scanner)) }, "")) as InputError).place.file;
}
