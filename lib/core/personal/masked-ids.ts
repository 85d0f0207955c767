import type { WorkspaceKey } from "../key.ts";
import { PERSONAL_MARKER } from "./types.ts";

const ID_TAG_LENGTH = 16;
const TAG = new RegExp(String.raw`(?<=${PERSONAL_MARKER.source}-)[\da-f]{${ID_TAG_LENGTH}}`);

/** In running text a number between these is part of a path, and no finding. */
const PATH_SIGN = /[/\\]|\.(?=[a-z]{2,5}$)(?<=\d\.)|(?<=[a-z])[_-](?=\d{4})/gi;
/** Zendesk's ids have this length, and one in ten that start with 30 or 36 passes for a Diners Club card. */
export const SERIAL_NUMBER = String.raw`\d{13,14}`;
const SERIAL_NUMBERS = new RegExp(String.raw`\b${SERIAL_NUMBER}\b`, "g");

/** An id or a path as running text of the same length, in which the finders see its numbers. */
export function asRunningText(path: string): string {
  return path.replace(PATH_SIGN, " ").replace(SERIAL_NUMBERS, ({ length }) => " ".repeat(length));
}

/** The keyed hash that stands for an id as it was written. */
export function idTag(id: string, key: WorkspaceKey | undefined, length = ID_TAG_LENGTH): string {
  return "".padEnd(length, key?.digest("personal-id", id) ?? "");
}

/** The tag of a masked id. */
export function tagIn(id: string): string | undefined {
  return id.includes("]-") ? TAG.exec(id)?.[0] : undefined;
}
