import { z } from "zod";
import { isObject } from "../../core/document.ts";
import { InputError } from "../../core/errors.ts";
import { readText } from "../../sources/read-text.ts";
import { type ChainVerdict, verifyChain } from "./verify-chain.ts";

export const MAX_AUDIT_EXPORT_BYTES = 400 * 1024 * 1024;

const entrySchema = z.strictObject({
  sequence: z.number(),
  at: z.iso.datetime({ precision: 3 }).transform((at) => new Date(at)),
  actorId: z.string().nullable(),
  actor: z.string(),
  action: z.string(),
  subject: z.string(),
  details: z.string(),
  hash: z.string(),
});

const exportSchema = z.object({
  format: z.literal(1),
  filter: z.record(z.string(), z.unknown()),
  head: z.object({ sequence: z.number(), hash: z.string() }).nullable(),
  entries: z.array(z.unknown()),
});

export async function verifyExport(file: string, notedHead?: string): Promise<ChainVerdict> {
  const { filter, head, entries } = readExport(file);
  if (Object.keys(filter).length > 0) {
    throw new InputError({ file }, "is a filtered export, which has gaps; export the log with no filter");
  }
  if (entries.some((entry) => isObject(entry) && entry.masked === true)) {
    throw new InputError(
      { file },
      "has entries in which a draft's id is hidden, so their hashes cannot be checked; ask a security engineer to export the log",
    );
  }
  const verdict = await verifyChain(
    entries.map((entry) => entrySchema.safeParse(entry).data),
    notedHead,
  );
  if (verdict.fault !== undefined || verdict.head === (head?.hash ?? "")) return verdict;
  const isShort = verdict.count < (head?.sequence ?? 0);
  return { fault: isShort ? `Entry ${verdict.count + 1} is missing.` : "The last entry is not the export's head." };
}

function readExport(file: string): z.output<typeof exportSchema> {
  const text = readText(file, MAX_AUDIT_EXPORT_BYTES);
  try {
    return exportSchema.parse(JSON.parse(text));
  } catch {
    throw new InputError({ file }, "is not a whole JSON export of the audit log; export it again from the Audit page");
  }
}
