import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import type { AuditEntry } from "../db/generated/client.ts";
import { defineQuery } from "../operation/define.ts";
import { Download } from "../operation/download.ts";
import { auditFilterSchema, auditWhere, matchesSearch } from "./audit-filter.ts";
import { describeEntry } from "./describe-entry.ts";
import { readBatches, readHead } from "./read-entries.ts";
import { entriesShownTo, type ShownEntry } from "./shown-entries.ts";

const MEDIA_TYPES = { csv: "text/csv", json: "application/json" };
const LAST_ENTRY_HEADER = "corpusgate-last-entry";
const COLUMNS = ["sequence", "at", "actor", "action", "subject", "description", "details", "hash"];
const CSV = { columns: COLUMNS, record_delimiter: "windows", quoted_string: true, escape_formulas: true } as const;

export const exportAudit = defineQuery({
  permission: "audit:read",
  api: {
    route: "GET /audit",
    summary: "The audit log, oldest first. `corpusgate audit verify` checks an unfiltered JSON export.",
    files: Object.values(MEDIA_TYPES),
  },
  input: auditFilterSchema.extend({ format: z.enum(["csv", "json"]).default("json") }),
  async run({ db, actor, input: { format, q, ...filter } }) {
    const head = await readHead(db);
    const last = head?.sequence ?? 0;
    async function* matching(): AsyncGenerator<ShownEntry> {
      for await (const batch of readBatches(db, { ...auditWhere(filter), sequence: { lte: last } })) {
        yield* (await entriesShownTo(db, actor, batch)).filter((entry) => matchesSearch(entry, q));
      }
    }
    const entries = matching();
    const text =
      format === "csv"
        ? asCsv(entries)
        : asJson({ format: 1, filter: { ...filter, ...(q && { search: true }) }, head }, entries);
    const body = Readable.toWeb(Readable.from(text, { objectMode: false })) as ReadableStream<Uint8Array>;
    return new Download(`corpusgate-audit.${format}`, `${MEDIA_TYPES[format]}; charset=utf-8`, body, {
      [LAST_ENTRY_HEADER]: String(last),
    });
  },
  audit({ input: { format, person, q, ...filter }, result }) {
    const isWhole = ![person, q, ...Object.values(filter)].some(Boolean);
    const head = isWhole && format === "json" && { head: Number(result.headers[LAST_ENTRY_HEADER]) };
    // The person and the search are typed text, which the log must not keep.
    const subject = isWhole ? "audit log" : "part of the audit log";
    return { action: "audit.export", subject, details: { format, ...filter, ...head } };
  },
});

async function* asCsv(entries: AsyncIterable<AuditEntry>): AsyncGenerator<string> {
  yield stringify([], { ...CSV, header: true, bom: true });
  for await (const entry of entries) {
    yield stringify([{ ...entry, at: entry.at.toISOString(), description: describeEntry(entry) }], CSV);
  }
}

async function* asJson(heading: object, entries: AsyncIterable<AuditEntry>): AsyncGenerator<string> {
  yield `${JSON.stringify(heading).slice(0, -1)},"entries":[`;
  let separator = "";
  for await (const entry of entries) {
    yield `${separator}\n${JSON.stringify(entry)}`;
    separator = ",";
  }
  yield "\n]}\n";
}
