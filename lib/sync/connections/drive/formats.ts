import { MEDIA_FILE } from "../../../core/attachments/links.ts";
import { isNoDocument } from "../../../sources/other-files.ts";
import { isPage } from "../../../sources/pages.ts";
import { isHiddenPath } from "../../../sources/walk-content.ts";
import type { DriveItem } from "./api.ts";

const GOOGLE = "application/vnd.google-apps.";
const OFFICE = "application/vnd.openxmlformats-officedocument.";
const DOCX = `${OFFICE}wordprocessingml.document`;
const XLSX = `${OFFICE}spreadsheetml.sheet`;
const PPTX = `${OFFICE}presentationml.presentation`;

/**
 * Google files are exported as Office files, which mark hidden text, suggestions, comments and notes. Text and CSV
 * exports do not.
 */
const EXPORTS = new Map([
  [`${GOOGLE}document`, DOCX],
  [`${GOOGLE}spreadsheet`, XLSX],
  [`${GOOGLE}presentation`, PPTX],
]);

/** The extension for each media type, since a name in Drive need not have one. */
const EXTENSIONS = new Map([
  [DOCX, "docx"],
  [XLSX, "xlsx"],
  [PPTX, "pptx"],
  ["application/pdf", "pdf"],
  ["text/markdown", "md"],
  ["text/html", "html"],
  ["text/csv", "csv"],
]);

export interface FileFormat {
  /** A file name whose extension chooses the reader. A kind that no reader takes has none. */
  readAs?: string;
  /** The media type to export it in. */
  exportAs?: string;
}

/** Undefined for what is no document: shortcuts, forms, drawings, media, code and hidden files. */
export function formatOf({ name, mimeType }: DriveItem): FileFormat | undefined {
  const exportAs = EXPORTS.get(mimeType);
  if (exportAs) return { exportAs, readAs: `file.${EXTENSIONS.get(exportAs)}` };
  if (mimeType.startsWith(GOOGLE) || isHiddenPath(name)) return undefined;
  if (isPage(name)) return { readAs: name };
  if (EXTENSIONS.has(mimeType)) return { readAs: `${name}.${EXTENSIONS.get(mimeType)}` };
  const isMedia = MEDIA_FILE.test(name) || /^(?:image|audio|video|font)\//.test(mimeType);
  return isMedia || isNoDocument(name) ? undefined : {};
}

/**
 * Whether the format can have front matter, in which a date of publication or expiry changes its status as days pass.
 */
export function mayHaveDates({ readAs }: FileFormat): boolean {
  return readAs !== undefined && !/\.(?:pdf|[ct]sv|doc[xm]|ppt[xm]|ppsx|xls[xm]|od[tsp]|rtf)$/i.test(readAs);
}
