import { Unscannable } from "../../attachments/attachment.ts";
import { MAX_PDF_PAGES } from "../../attachments/limits.ts";
import { notesOf, openPdf, type Pdf } from "../../attachments/pdf.ts";
import type { Field } from "../../core/secrets/types.ts";
import type { Converted } from "./converted.ts";
import { type Line, linesOf, linesToMarkdown } from "./pdf-layout.ts";

async function propertiesOf(pdf: Pdf): Promise<string> {
  const { info, metadata } = await pdf.getMetadata();
  const { Custom: custom, ...standard } = info as { Custom?: object };
  const properties = [...Object.entries(standard), ...Object.entries(custom ?? {}), ...(metadata ?? [])];
  return properties.map(([name, value]) => `${name}: ${String(value)}`).join("\n");
}

async function readPages(pdf: Pdf): Promise<{ text: string; unseen: Field[] }> {
  if (pdf.numPages > MAX_PDF_PAGES) {
    throw new Unscannable("over_limit", `has more than the limit of ${MAX_PDF_PAGES} pages`);
  }
  const pages: Line[][] = [];
  const unseen = [{ at: "properties", text: await propertiesOf(pdf) }];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { items, styles } = await page.getTextContent();
    const runs = items.filter((item) => "str" in item);
    pages.push(linesOf(runs.map((run) => ({ ...run, isCode: styles[run.fontName]?.fontFamily === "monospace" }))));
    unseen.push({ at: `notes on page ${number}`, text: await notesOf(page) });
    page.cleanup();
  }
  return { text: linesToMarkdown(pages), unseen };
}

export async function convertPdf(bytes: Buffer): Promise<Converted> {
  const pdf = await openPdf(bytes).catch((error: Error) => {
    if (error.name !== "PasswordException") throw error;
    throw new Unscannable("unsupported", "is encrypted; save it without a password");
  });
  try {
    const { text, unseen } = await readPages(pdf);
    if (text === "")
      throw new Unscannable("unsupported", "has no text layer, as with a scan; add one with an OCR tool");
    return { text, unseen, mayHoldImages: true };
  } finally {
    await pdf.destroy();
  }
}
