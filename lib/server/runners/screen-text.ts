import type { Db } from "../db/client.ts";
import { maskText } from "../uploads/mask-entry.ts";
import { loadScanning } from "../workspace/load-scanning.ts";
import { maskTypedValues } from "../workspace/typed-personal-data.ts";

/** Masks a runner's text again: secrets, erased values, and the personal data that is masked everywhere. */
export async function loadTextScreen(db: Db): Promise<(text: string) => string> {
  const { scanner, erase } = await loadScanning(db);
  return (text) => maskTypedValues(erase(maskText(text, scanner)));
}
